#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/scenario/read_trips.hpp"
#include "io/text/csv_reader.hpp"
#include "io/zones/zone_index.hpp"

namespace boulevard {

/// What a matrix's row may say beside its counts.
enum MatrixField : size_t {
  kOriginField,
  kDestinationField,
  kModeField,
  kVehicleField,
  kPeriodField,
  kStartField,
  kEndField,
  kMatrixFields
};
std::string_view name_of(MatrixField field);

using ModeAndVehicle = std::pair<TravelMode, AgentKind>;
/// A mode or a kind of vehicle, by the names that transport models give them too.
ModeAndVehicle parse_matrix_mode(std::string_view text);

/// A column of trips: the one of a long table, or that of a mode, or of a destination in a square.
struct MatrixCount {
  size_t position = 0;
  std::string label;  ///< For messages.
  std::optional<uint32_t> destination;
  std::optional<ModeAndVehicle> mode;
};

struct MatrixHeader {
  bool has(MatrixField field) const { return fields.at(field) != SIZE_MAX; }
  bool is_square() const { return !has(kDestinationField); }

  std::vector<std::string> cells;  ///< As the file has them.
  size_t width = 0;                ///< Of a row. It is one more if the header leaves out a square's corner.
  std::array<size_t, kMatrixFields> fields = {};  ///< Positions; `SIZE_MAX` for one that is absent.
  std::vector<MatrixCount> counts;                ///< At least one, from left to right.
  CsvReader rows{"", ','};                        ///< At the header.
};

/// Looks below any title for a row that names the columns of the long form, or the zones of the square form.
MatrixHeader find_matrix_header(std::string_view text, const std::string& file_name, const ZoneIndex& zones,
                                const Warn& warn);

}  // namespace boulevard
