#include <algorithm>
#include <cmath>
#include <map>

#include "io/report/amounts.hpp"
#include "io/report/charts.hpp"
#include "io/report/findings.hpp"
#include "io/report/pages.hpp"
#include "io/report/sections.hpp"
#include "io/report/street_map.hpp"

namespace boulevard {
namespace report {
namespace {

constexpr size_t kTopStreets = 8;

Box box_of_use(const Outcome& outcome) {
  std::vector<const Polyline*> lines;
  for (const SegmentOutcome& segment : outcome.segments) {
    if (segment.result.cars + segment.result.walkers > 0) lines.push_back(&segment.line);
  }
  return box_round(lines);
}

double cars_on(const StreetResult& result) { return result.cars; }

Html flow_map(const Outcome& outcome) {
  constexpr double kWidestPx = 9;
  constexpr size_t kMostTips = 3000;
  constexpr std::array kDelayBoundsS = {10.0, 30.0, 60.0};
  const std::vector<KeyEntry> key = {{"#62a9d6", "delay under 10 s"},
                                     {"#f0c04a", "10 to 30 s"},
                                     {"#e07b20", "30 to 60 s"},
                                     {"#9c1f00", "over a minute"}};
  const auto rank_of = [&](const SegmentOutcome* segment) {
    return static_cast<size_t>(
        std::upper_bound(kDelayBoundsS.begin(), kDelayBoundsS.end(), segment->result.delay_s) -
        kDelayBoundsS.begin());
  };
  std::vector<const SegmentOutcome*> used;
  uint32_t most = 0;
  for (const SegmentOutcome& segment : outcome.segments) {
    if (segment.result.cars > 0) used.push_back(&segment);
    most = std::max(most, segment.result.cars);
  }
  if (used.empty()) return {};
  std::stable_sort(used.begin(), used.end(), [&](const SegmentOutcome* a, const SegmentOutcome* b) {
    return std::pair(rank_of(a), a->result.cars) < std::pair(rank_of(b), b->result.cars);
  });
  StreetMap map(box_of_use(outcome));
  for (size_t k = 0; k < used.size(); ++k) {
    const StreetResult& result = used[k]->result;
    map.add_line(used[k]->line, key[rank_of(used[k])].colour, 0.6 + kWidestPx * result.cars / most,
                 k + kMostTips < used.size()
                     ? ""
                     : fmt::format("{}: {} cars, each delayed {}", label_of(used[k]->name, used[k]->way),
                                   rounded(result.cars), amount(result.delay_s, Unit::kSeconds)));
  }
  map.add_edits(outcome.edits);
  for (const SegmentOutcome* street : top_streets(outcome, cars_on, kTopStreets)) {
    if (!street->name.empty()) map.add_label(street->line, street->name);
  }
  return map.finish("Map of cars and their delay") + key_of_colours(key);
}

Html run_traffic_section(const ScenarioFacts& facts, const Outcome& outcome) {
  DataTable table({"Worst segment of each street", "Cars", "Time to drive it", "Its deviation", "Delay",
                   "Longest queue", "CO2"},
                  1);
  const auto total_delay_s = [](const StreetResult& result) { return result.delay_s * result.cars; };
  for (const SegmentOutcome* street : top_streets(outcome, total_delay_s, kTopStreets)) {
    const StreetResult& result = street->result;
    table.add_row({label_of(street->name, street->way), rounded(result.cars),
                   amount(result.details.travel_time_s, Unit::kSeconds),
                   amount(result.details.travel_time_sd_s, Unit::kSeconds),
                   amount(result.delay_s, Unit::kSeconds), rounded(result.longest_queue),
                   amount(result.details.co2_kg, Unit::kKilograms)});
  }
  return section("Where the traffic went",
                 figure(flow_map(outcome),
                        "Width shows the number of cars, both directions together, and colour the "
                        "mean delay of one on that segment." +
                            map_credit(facts)) +
                     table.finish());
}

Html near_miss_map(const Outcome& outcome, const std::vector<NearMiss>& near_misses) {
  constexpr double kCellsAcross = 70;
  constexpr double kLargestPx = 13;
  struct Spot {
    Vec2 sum;
    uint32_t count = 0;
  };
  if (near_misses.empty()) return {};
  StreetMap map(box_of_use(outcome));
  const double cell_m = (map.box().high.x - map.box().low.x) / kCellsAcross;
  std::map<std::tuple<bool, int64_t, int64_t>, Spot> spots;
  uint32_t most = 0;
  for (const NearMiss& miss : near_misses) {
    const Vec2 at = to_vec2(miss.at);
    Spot& spot = spots[{miss.with_person, std::llround(at.x / cell_m), std::llround(at.y / cell_m)}];
    spot = {spot.sum + at, spot.count + 1};
    most = std::max(most, spot.count);
  }
  for (const auto& [cell, spot] : spots) {
    const bool with_person = std::get<0>(cell);
    map.add_dot(spot.sum / (1.0 * spot.count), kLargestPx * std::sqrt(1.0 * spot.count / most),
                with_person ? kMoreColour : kLessColour,
                fmt::format("{} {}", rounded(spot.count), with_person ? "with people" : "between vehicles"));
  }
  return map.finish("Map of near misses") +
         key_of_colours({{kMoreColour, "vehicle and person"}, {kLessColour, "two vehicles"}});
}

Html safety_section(const ScenarioFacts& facts, const Outcome& outcome,
                    const std::vector<NearMiss>& near_misses) {
  DataTable table(
      {"Where people waited most to cross", "People", "Mean wait", "Longest", "Near misses with people"}, 1);
  const auto total_wait_s = [](const StreetResult& result) {
    return result.details.crossing_wait_s * result.details.crossers;
  };
  for (const SegmentOutcome* street : top_streets(outcome, total_wait_s, kTopStreets)) {
    const StreetDetails& details = street->result.details;
    table.add_row({label_of(street->name, street->way), rounded(details.crossers),
                   amount(details.crossing_wait_s, Unit::kSeconds),
                   amount(details.longest_crossing_wait_s, Unit::kSeconds),
                   rounded(details.near_misses.with_people())});
  }
  return section(
      "Crossings and near misses",
      figure(near_miss_map(outcome, near_misses),
             "A near miss is a time to collision under 1.5 s, or two who cross one spot under 5 s apart. A "
             "dot's area shows their number." +
                 map_credit(facts)) +
          table.finish());
}

Html run_times_section(const Outcome& outcome) {
  constexpr std::array kModeColours = {kMoreColour, kLessColour, "#009e73"};
  const Timeline timeline = timeline_of(outcome, outcome.trips, period_for(outcome));
  std::vector<Series> departures;
  departures.reserve(kTravelModes);
  for (size_t mode = 0; mode < kTravelModes; ++mode)
    departures.push_back({{kModeColours.at(mode), kModeLabels.at(mode)}, {}});
  std::vector<Series> minutes = departures;
  Series queues = {{kPlainColour, "on the whole map"}, {}};
  for (size_t k = 0; k < timeline.periods.size(); ++k) {
    const Timeline::Period& period = timeline.periods[k];
    const double time_s = timeline.first_s + (static_cast<double>(k) + 0.5) * timeline.period_s;
    queues.points.push_back({time_s, period.mean_queue, 0});
    for (size_t mode = 0; mode < kTravelModes; ++mode) {
      departures[mode].points.push_back({time_s, 1.0 * period.trips.at(mode), 0});
      if (period.has_mean_trip(mode))
        minutes[mode].points.push_back({time_s, period.mean_trip_s.at(mode) / 60, 0});
    }
  }
  for (size_t mode = 0; mode < kTravelModes; ++mode) {
    const auto has_trips = [mode](const Timeline::Period& period) { return period.trips.at(mode) > 0; };
    if (std::none_of(timeline.periods.begin(), timeline.periods.end(), has_trips))
      departures[mode].points.clear();
  }
  const Html charts =
      time_chart(fmt::format("Trips begun in each {} minutes", timeline.period_s / 60), departures) +
      time_chart("Minutes a trip, by time of departure", minutes) +
      time_chart("Vehicles standing in queues", {queues});
  return charts.markup.empty()
             ? charts
             : section("By time of day", html("<div class=\"charts\">\n{}</div>\n", charts));
}

Html readings_section(const std::vector<Reading>& readings) {
  DataTable table({"Measure", "Value"}, 1);
  for (const Reading& reading : readings) {
    if (!reading.applies) continue;
    table.start_group(reading.group);
    table.add_row({std::string(reading.label), amount(reading.value, reading.unit)});
  }
  return section("All the measures", table.finish());
}

}  // namespace
}  // namespace report

std::string run_page(const ScenarioFacts& facts, const Outcome& outcome, const StreetPlan& plan,
                     const std::vector<NearMiss>& near_misses) {
  using namespace report;  // NOLINT(google-build-using-namespace)
  const std::vector<Reading> readings = readings_of(outcome, outcome.trips);
  const Html inputs = paragraph(fmt::format(
                          "Seed {}, state hash {:016x}. The scenario.toml beside this report runs it again.",
                          outcome.summary.seed, outcome.summary.state_hash)) +
                      inputs_table(facts);
  const Html limits =
      limits_section(facts, {"This is one run, and another seed gives somewhat other figures. To judge a "
                             "change, use boulevard compare, which gives intervals."});
  return page(facts.name(),
              fmt::format("A simulation of {}, {} to {}", name_of(facts.scenario.map),
                          clock_time(outcome.from_s), clock_time(outcome.to_s)),
              backdrop(plan) + findings_section(findings_of(outcome, readings), cautions_of(outcome, facts)) +
                  section("Edits to the map", edits_table(facts.edits)) +
                  run_traffic_section(facts, outcome) + safety_section(facts, outcome, near_misses) +
                  run_times_section(outcome) + readings_section(readings) + counts_section(facts) +
                  section("Inputs and seed", inputs) + limits);
}

}  // namespace boulevard
