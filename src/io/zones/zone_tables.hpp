#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/text/csv_table.hpp"
#include "io/zones/zone_index.hpp"

/// Tables of numbers by zone. Each reader takes decoded text, and throws an `InputError` that names the line.
namespace boulevard {

/// The count of each zone, which is 0 for one that is not listed.
std::vector<double> parse_residents(std::string_view text, const std::string& file_name,
                                    const ZoneIndex& zones, const Warn& warn);

struct MatrixTable {
  std::vector<MatrixCell> cells;  ///< None empty or alike, and in an order that is not the file's.
  bool has_modes = false;         ///< Each row gave its own.
  bool has_periods = false;
};

/// In long or square form. `usual` has the mode and period of rows that give none.
MatrixTable parse_matrix(std::string_view text, const std::string& file_name, const ZoneIndex& zones,
                         const MatrixCell& usual, const Warn& warn);

}  // namespace boulevard
