#include "io/scenario/read_trips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "io/text/csv_table.hpp"
#include "io/text/encoding.hpp"
#include "io/text/times.hpp"

namespace boulevard {
namespace {

enum TripColumn : size_t {
  kIdColumn,
  kDepartColumn,
  kModeColumn,
  kFromLonColumn,
  kFromLatColumn,
  kToLonColumn,
  kToLatColumn,
  kVehicleColumn
};

std::vector<CsvColumn> trip_columns() {
  return {{{"id", "trip_id"}, false},
          {{"depart", "depart_s", "departure", "depart_time", "departure_time"}},
          {{"mode"}},
          {{"from_lon", "from_lng", "from_long", "from_longitude"}},
          {{"from_lat", "from_latitude"}},
          {{"to_lon", "to_lng", "to_long", "to_longitude"}},
          {{"to_lat", "to_latitude"}},
          {{"vehicle"}, false}};
}

/// Reads the departures of one file, which must agree with each other.
class DepartureReader {
 public:
  explicit DepartureReader(bool in_seconds) : in_seconds_(in_seconds) {}

  double read(std::string_view text) {
    if (in_seconds_ && try_number(text)) return seconds_of(parse_duration(text));
    const std::string_view clock = without_date(text);
    if (try_number(clock) && first_number_.empty()) first_number_ = clock;
    return seconds_of(parse_time_of_day(clock));
  }

  /// The first departure that was a bare number, and so was taken for seconds since midnight.
  const std::string& first_number() const { return first_number_; }

 private:
  /// Spreadsheets and databases put a date before a time. One day's is of no consequence.
  std::string_view without_date(std::string_view text) {
    const size_t cut = text.find_first_of(" T");
    const std::string_view date = text.substr(0, cut);
    const auto marks =
        std::count_if(date.begin(), date.end(), [](char c) { return c == '-' || c == '/' || c == '.'; });
    if (cut == std::string_view::npos || marks != 2 || text.find(':', cut) == std::string_view::npos)
      return text;
    if (date_.empty()) date_ = date;
    if (date != date_) {
      throw InputError(
          fmt::format("{} is not on {}, the date of the rows above; leave dates out, and write 25:30 for "
                      "01:30 on the second day",
                      in_quotes(text), in_quotes(date_)));
    }
    return text.substr(cut + 1);
  }

  bool in_seconds_;
  std::string date_;
  std::string first_number_;
};

Trip read_trip(const CsvTable& table, DepartureReader& departures, size_t number) {
  Trip trip;
  trip.id = table.heading(kIdColumn).empty()
                ? std::to_string(number)
                : table.read(kIdColumn, [](std::string_view id) { return std::string(id); });
  trip.depart_s = table.read(kDepartColumn, [&](std::string_view text) { return departures.read(text); });
  trip.mode = table.read(kModeColumn, parse_mode);
  trip.from = {table.read(kFromLonColumn, parse_degrees), table.read(kFromLatColumn, parse_degrees)};
  trip.to = {table.read(kToLonColumn, parse_degrees), table.read(kToLatColumn, parse_degrees)};
  if (trip.mode == TravelMode::kCar && !table.cell(kVehicleColumn).empty()) {
    trip.vehicle = table.read(kVehicleColumn, parse_vehicle);
  }
  return trip;
}

void refuse_repeated_ids(const std::vector<Trip>& trips, const std::vector<uint32_t>& lines,
                         const std::string& file_name) {
  std::vector<uint32_t> order(trips.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](uint32_t a, uint32_t b) { return trips[a].id < trips[b].id; });
  const auto same = std::adjacent_find(order.begin(), order.end(),
                                       [&](uint32_t a, uint32_t b) { return trips[a].id == trips[b].id; });
  if (same == order.end()) return;
  throw InputError(fmt::format("{}:{}: id {} is also on line {}; give each trip its own", file_name,
                               lines[same[1]], in_quotes(trips[same[0]].id), lines[same[0]]));
}

}  // namespace

TravelMode parse_mode(std::string_view text) {
  constexpr std::array kModes = {TravelMode::kCar, TravelMode::kWalk, TravelMode::kTransit};
  return kModes.at(parse_choice(text, {"car", "walk", "transit"}));
}

AgentKind parse_vehicle(std::string_view text) {
  if (ascii_lower(text) == "truck") return AgentKind::kLorry;
  constexpr std::array kKinds = {AgentKind::kCar, AgentKind::kVan, AgentKind::kLorry};
  return kKinds.at(parse_choice(text, {"car", "van", "lorry"}));
}

std::vector<Trip> parse_trips(std::string bytes, const std::string& file_name, const Warn& warn) {
  const std::string text = decode_text(std::move(bytes), file_name);
  CsvTable table(text, file_name, trip_columns());
  DepartureReader departures(fold_name(table.heading(kDepartColumn)) == "departs");
  std::vector<Trip> trips;
  std::vector<uint32_t> lines;
  while (table.next()) {
    if (trips.size() == kMostAgents) {
      throw InputError(
          fmt::format("{} there are more trips than the limit of {}", table.place(), kMostAgents));
    }
    trips.push_back(read_trip(table, departures, trips.size() + 1));
    lines.push_back(table.line());
  }
  if (trips.empty()) throw InputError(file_name + ": has a header but no trips");
  refuse_repeated_ids(trips, lines, file_name);
  for (const std::string& warning : table.warnings()) warn(warning);
  if (table.heading(kIdColumn).empty())
    warn(file_name + ": has no column \"id\", so the trips are numbered from 1");
  if (const std::string& number = departures.first_number(); !number.empty()) {
    warn(fmt::format(
        "{}: depart {} was read as seconds since midnight, {}; name the column depart_s if that is right",
        file_name, in_quotes(number), format_time_of_day(parse_time_of_day(number))));
  }
  return trips;
}

}  // namespace boulevard
