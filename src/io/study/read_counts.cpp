#include "io/study/read_counts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "io/scenario/map_extent.hpp"
#include "io/text/csv_table.hpp"
#include "io/text/encoding.hpp"
#include "io/text/times.hpp"

namespace boulevard {
namespace {

constexpr size_t kMostCounts = 100'000;
constexpr double kMostCounted = 1e7;
constexpr double kCountDayS = 86'400;

enum CountColumn : size_t {
  kCountName,
  kCountPlace,
  kCountLon,
  kCountLat,
  kCountWay,
  kCountBearing,
  kCountPeriod,
  kCountStart,
  kCountEnd,
  kCountVehicles
};

std::vector<CsvColumn> count_columns() {
  return {{{"name", "id", "site"}, false},
          {{"place", "street", "at"}, false},
          {{"lon", "lng", "long", "longitude"}, false},
          {{"lat", "latitude"}, false},
          {{"way", "way_id"}, false},
          {{"bearing", "direction", "heading"}, false},
          {{"period", "time"}, false},
          {{"start", "from", "begin"}, false},
          {{"end", "to", "until"}, false},
          {{"count", "vehicles", "volume"}}};
}

/// Takes degrees, "NE", "north-east" and "northbound". Gives nothing for both directions.
std::optional<double> parse_count_bearing(std::string_view text) {
  const Words letters = {"n", "ne", "e", "se", "s", "sw", "w", "nw"};
  const Words words = {"north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"};
  if (text.ends_with("°")) text.remove_suffix(std::string_view("°").size());
  if (try_number(text)) return parse_number(text, -360, 360);
  std::string name = fold_name(text);
  if (name == "both" || name == "all") return std::nullopt;
  if (name.ends_with("bound")) name.resize(name.size() - 5);
  if (name.size() <= 3 && name.ends_with('b')) name.pop_back();
  for (size_t k = 0; k < letters.size(); ++k) {
    if (name == letters[k] || name == words[k]) return 45.0 * static_cast<double>(k);
  }
  throw InputError(in_quotes(text) +
                   " is not degrees clockwise from north, a compass point such as NE, or \"both\"");
}

std::pair<double, double> parse_count_period(std::string_view text) {
  for (const std::string_view dash : {"-", "–", "—", " to "}) {
    const size_t cut = text.find(dash);
    if (cut == std::string_view::npos) continue;
    return {seconds_of(parse_time_of_day(trim_spaces(text.substr(0, cut)))),
            seconds_of(parse_time_of_day(trim_spaces(text.substr(cut + dash.size()))))};
  }
  throw InputError(in_quotes(text) + " is not a start and an end, such as 08:00-09:00");
}

bool starts_like_a_point(std::string_view text) {
  return text.find_first_of(".,") != std::string_view::npos &&
         text.find_first_not_of("0123456789+-.,; ") == std::string_view::npos;
}

Locator read_count_place(const CsvTable& table) {
  Locator place;
  const auto has = [&](size_t column) { return !table.cell(column).empty(); };
  if (starts_like_a_point(table.cell(kCountPlace))) {
    place.at = table.read(kCountPlace, parse_lon_lat);
  } else {
    place.street = table.cell(kCountPlace);
  }
  if (has(kCountLon) || has(kCountLat))
    place.at = {table.read(kCountLon, parse_degrees), table.read(kCountLat, parse_degrees)};
  if (has(kCountWay)) {
    place.way = table.read(kCountWay, [](std::string_view text) {
      return parse_count(text, std::numeric_limits<int64_t>::min(), std::numeric_limits<int64_t>::max());
    });
  }
  if (!place.at && !place.way && place.street.empty())
    throw InputError(table.place() + " the count has no place; give lon and lat, a street's name or a way");
  if (has(kCountBearing)) place.bearing_deg = table.read(kCountBearing, parse_count_bearing);
  return place;
}

TrafficCount read_count(const CsvTable& table) {
  TrafficCount count = {std::string(table.cell(kCountName)), read_count_place(table)};
  if (table.heading(kCountStart).empty()) {
    std::tie(count.start_s, count.end_s) = table.read(kCountPeriod, parse_count_period);
  } else {
    count.start_s = seconds_of(table.read(kCountStart, parse_time_of_day));
    count.end_s = seconds_of(table.read(kCountEnd, parse_time_of_day));
  }
  if (count.end_s == count.start_s) throw InputError(table.place() + " the period ends when it starts");
  if (count.end_s < count.start_s) count.end_s += kCountDayS;
  if (count.end_s <= count.start_s) throw InputError(table.place() + " the period ends before it starts");
  count.vehicles = table.read(kCountVehicles, [](std::string_view text) {
    // A mean of several days has a fraction. Three digits after the mark are thousands, or else ambiguous.
    const size_t mark = text.find_last_of(".,");
    const bool fraction = mark != std::string_view::npos && text.size() - mark != 4;
    return fraction ? parse_number(text, 0, kMostCounted)
                    : static_cast<double>(parse_count(text, 0, static_cast<int64_t>(kMostCounted)));
  });
  count.line = table.line();
  return count;
}

}  // namespace

std::vector<TrafficCount> parse_counts(std::string bytes, const std::string& file_name, const Warn& warn) {
  const std::string text = decode_text(std::move(bytes), file_name);
  CsvTable table(text, file_name, count_columns());
  if (table.heading(kCountPeriod).empty() && table.heading(kCountStart).empty())
    throw InputError(file_name + ": has no column \"period\", nor \"start\" and \"end\"");
  table.require(table.heading(kCountPeriod).empty() ? kCountStart : kCountPeriod);
  std::vector<TrafficCount> counts;
  while (table.next()) {
    if (counts.size() == kMostCounts)
      throw InputError(
          fmt::format("{} there are more counts than the limit of {}", table.place(), kMostCounts));
    counts.push_back(read_count(table));
  }
  if (counts.empty()) throw InputError(file_name + ": has a header but no counts");
  for (const std::string& warning : table.warnings()) warn(warning);
  return counts;
}

void fit_counts_to_map(std::vector<TrafficCount>& counts, const StreetPlan& plan, const Network& network,
                       const std::string& file_name, const Warn& warn) {
  const MapExtent extent(plan);
  size_t swapped = 0;
  size_t astray = 0;
  std::string first_astray;
  for (TrafficCount& count : counts) {
    if (std::optional<LonLat>& at = count.place.at; at && extent.looks_swapped(*at)) {
      at = {at->lat, at->lon};
      ++swapped;
    }
    try {
      counted_roads(plan, network, count.place);
    } catch (const InputError& error) {
      if (astray++ == 0) first_astray = fmt::format("{}:{}: {}", file_name, count.line, error.what());
    }
  }
  if (astray == counts.size())
    throw InputError(first_astray + "; and no other count is on the map's streets");
  if (swapped > 0)
    warn(fmt::format("{}: longitude and latitude are swapped in {} counts, and were exchanged", file_name,
                     swapped));
  if (astray > 0)
    warn(
        fmt::format("{}; {} of {} counts are left out for their place", first_astray, astray, counts.size()));
}

}  // namespace boulevard
