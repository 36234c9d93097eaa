#include "io/zones/matrix_header.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/text/csv_table.hpp"

namespace boulevard {
namespace {

constexpr uint32_t kMostLinesAboveMatrix = 200;

/// Folded, with each field's own name first.
const std::array<Words, kMatrixFields>& matrix_field_names() {
  static const std::array<Words, kMatrixFields> names = {
      Words{"origin", "from", "o", "orig", "originzone", "originid", "fromzone", "fromid", "ozone", "otaz",
            "fromtaz"},
      Words{"destination", "to", "d", "dest", "destinationzone", "destinationid", "destzone", "tozone",
            "toid", "dzone", "dtaz", "totaz"},
      Words{"mode", "travelmode"},
      Words{"vehicle", "vehicletype"},
      Words{"period", "timeperiod", "hour", "time", "interval"},
      Words{"start", "begin", "starttime", "fromtime", "periodstart"},
      Words{"end", "until", "endtime", "totime", "periodend"}};
  return names;
}

/// A unit in brackets, as in "Trips (per hour)", is no part of the name.
bool heading_is_one_of(std::string_view heading, const Words& names) {
  const std::string folded = fold_name(heading.substr(0, heading.find_first_of("([")));
  return std::find(names.begin(), names.end(), folded) != names.end();
}

bool heads_trips(std::string_view heading) {
  return heading_is_one_of(heading,
                           {"trips", "count", "flow", "volume", "demand", "value", "n", "tripcount"});
}

/// `kMatrixFields` if it is none.
MatrixField field_headed(std::string_view heading) {
  size_t field = 0;
  while (field < kMatrixFields && !heading_is_one_of(heading, matrix_field_names().at(field))) ++field;
  return static_cast<MatrixField>(field);
}

std::optional<ModeAndVehicle> try_matrix_mode(std::string_view text) {
  if (heading_is_one_of(text, {"car", "cars", "auto", "drive", "cardriver"}))
    return {{TravelMode::kCar, AgentKind::kCar}};
  if (heading_is_one_of(text, {"van", "vans", "lgv"})) return {{TravelMode::kCar, AgentKind::kVan}};
  if (heading_is_one_of(text, {"lorry", "lorries", "truck", "trucks", "hgv"}))
    return {{TravelMode::kCar, AgentKind::kLorry}};
  if (heading_is_one_of(text, {"walk", "walking", "foot", "onfoot"}))
    return {{TravelMode::kWalk, AgentKind::kCar}};
  if (heading_is_one_of(text, {"transit", "pt", "publictransport"}))
    return {{TravelMode::kTransit, AgentKind::kCar}};
  return std::nullopt;
}

enum class MatrixForm : uint8_t { kNone, kLong, kSquare };

MatrixForm form_headed_by(const std::vector<std::string>& cells, const ZoneIndex& zones) {
  size_t zone_names = 0;
  size_t long_names = 0;
  size_t others = 0;
  for (size_t k = 0; k < cells.size(); ++k) {
    const MatrixField field = field_headed(cells[k]);
    if (zones.find(cells[k])) {
      ++zone_names;
    } else if (field == kOriginField || field == kDestinationField || heads_trips(cells[k])) {
      ++long_names;
    } else if (k > 0 && field == kMatrixFields && !cells[k].empty() && !names_a_total(cells[k])) {
      ++others;
    }
  }
  if (long_names >= 2 && zone_names < 2) return MatrixForm::kLong;
  return cells.size() >= 2 && zone_names > 0 && zone_names >= others ? MatrixForm::kSquare
                                                                     : MatrixForm::kNone;
}

class MatrixHeaderReader {
 public:
  MatrixHeaderReader(const CsvReader& at_header, const std::string& file_name, const ZoneIndex& zones)
      : place_(fmt::format("{}:{}:", file_name, at_header.line())), zones_(zones) {
    header_.cells = at_header.cells();
    header_.width = header_.cells.size();
    header_.fields.fill(SIZE_MAX);
    header_.rows = at_header;
  }

  MatrixHeader read_long(const Warn& warn) {
    const std::vector<std::string>& cells = header_.cells;
    // Where each mode has a column, one of trips is their sum.
    const bool by_mode =
        std::any_of(cells.begin(), cells.end(), [](const auto& cell) { return try_matrix_mode(cell); });
    Words ignored;
    for (size_t k = 0; k < cells.size(); ++k) {
      if (set_field(k, k)) continue;
      if (by_mode ? try_matrix_mode(cells[k]).has_value() : heads_trips(cells[k])) {
        header_.counts.push_back({k, by_mode ? printable(cells[k]) : "trips", {}, try_matrix_mode(cells[k])});
      } else if (!cells[k].empty()) {
        ignored.emplace_back(cells[k]);
      }
    }
    if (!header_.has(kOriginField)) refuse_missing("origin", ignored);
    if (!header_.has(kDestinationField)) refuse_missing("destination", ignored);
    if (header_.counts.empty()) refuse_missing("trips", ignored);
    if (!by_mode && header_.counts.size() > 1) refuse_repeated("trips");
    ignored.resize(std::min<size_t>(ignored.size(), 10));
    for (const std::string_view heading : ignored) {
      warn(fmt::format("{} column {} is ignored{}", place_, in_quotes(heading),
                       did_you_mean(heading, {"mode", "vehicle", "period", "start", "end"})));
    }
    return finish();
  }

  MatrixHeader read_square() {
    const std::vector<std::string>& cells = header_.cells;
    // R writes a matrix with no heading above the names of its rows.
    const size_t shift = zones_.find(cells[0]) ? 1 : 0;
    if (CsvReader first = header_.rows;
        shift == 1 && !(first.next() && first.cells().size() == cells.size() + 1)) {
      throw InputError(place_ +
                       " there is no header above this row; name the columns origin, destination, trips, "
                       "or give a square matrix its zones along the top and down the side");
    }
    header_.width += shift;
    std::vector<bool> seen(zones_.zones().size());
    for (size_t k = 0; k < cells.size(); ++k) {
      if (!zones_.find(cells[k]) && is_no_destination(k, k + shift)) continue;
      const uint32_t zone =
          in_context([&] { return place_ + " destination"; }, [&] { return zones_.require(cells[k]); });
      if (seen[zone]) refuse_repeated(cells[k]);
      seen[zone] = true;
      header_.counts.push_back({k + shift, "trips to " + in_quotes(cells[k]), zone, {}});
    }
    if (!header_.has(kOriginField)) header_.fields[kOriginField] = first_free_position();
    return finish();
  }

 private:
  bool set_field(size_t heading, size_t position) {
    const MatrixField field = field_headed(header_.cells[heading]);
    if (field == kMatrixFields) return false;
    if (header_.has(field)) refuse_repeated(name_of(field));
    header_.fields.at(field) = position;
    return true;
  }

  /// The corner of a square may say anything.
  bool is_no_destination(size_t heading, size_t position) {
    const std::string& text = header_.cells[heading];
    if (field_headed(text) == kDestinationField) {
      throw InputError(
          fmt::format("{} {} is above the names of the rows, but a square matrix has its origins there; "
                      "transpose it, or write origin",
                      place_, in_quotes(text)));
    }
    return set_field(heading, position) || heading == 0 || text.empty() || names_a_total(text);
  }

  size_t first_free_position() const {
    size_t position = 0;
    while (std::find(header_.fields.begin(), header_.fields.end(), position) != header_.fields.end())
      ++position;
    if (position >= header_.counts[0].position) refuse_missing("origin", {});
    return position;
  }

  MatrixHeader finish() const {
    if (header_.has(kEndField) && !header_.has(kStartField)) refuse_missing("start", {});
    return header_;
  }

  [[noreturn]] void refuse_missing(std::string_view name, const Words& unused) const {
    const std::string_view nearest = nearest_word(name, unused);
    throw InputError(fmt::format("{} there is no column \"{}\"{}", place_, name,
                                 nearest.empty() ? "" : "; is " + in_quotes(nearest) + " meant to be it?"));
  }

  [[noreturn]] void refuse_repeated(std::string_view name) const {
    throw InputError(fmt::format("{} more than one column stands for {}; keep one", place_, in_quotes(name)));
  }

  std::string place_;
  const ZoneIndex& zones_;
  MatrixHeader header_;
};

}  // namespace

std::string_view name_of(MatrixField field) { return matrix_field_names().at(field)[0]; }

ModeAndVehicle parse_matrix_mode(std::string_view text) {
  const auto known = try_matrix_mode(text);
  return known ? *known : ModeAndVehicle(parse_mode(text), AgentKind::kCar);
}

MatrixHeader find_matrix_header(std::string_view text, const std::string& file_name, const ZoneIndex& zones,
                                const Warn& warn) {
  for (uint32_t number = 1; number <= kMostLinesAboveMatrix && !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    for (const char delimiter : std::string_view(",;\t| ")) {
      // A title may name zones or columns too, so spaces count only if the rows below have nothing else.
      if (delimiter == ' ' && text.find_first_of(",;\t|") != std::string_view::npos) break;
      CsvReader reader(text, delimiter, number);
      reader.next();
      const MatrixForm form = form_headed_by(reader.cells(), zones);
      if (form == MatrixForm::kNone) continue;
      MatrixHeaderReader header(reader, file_name, zones);
      return form == MatrixForm::kLong ? header.read_long(warn) : header.read_square();
    }
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  throw InputError(fmt::format(
      "{}: has no header row that names the columns origin, destination, trips, or zones such as {}",
      file_name, in_quotes(zones.zones().at(0).name)));
}

}  // namespace boulevard
