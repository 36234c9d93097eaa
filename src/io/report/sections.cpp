#include "io/report/sections.hpp"

#include <algorithm>

#include "io/report/amounts.hpp"
#include "io/report/findings.hpp"
#include "io/text/times.hpp"
#include "life/population/population.hpp"
#include "measure/statistics.hpp"

namespace boulevard::report {
namespace {

std::string when_in_force(const EditRecord& edit) {
  if (!edit.start_s && !edit.end_s) return "Throughout";
  if (!edit.end_s) return "From " + clock_time(*edit.start_s);
  return (edit.start_s ? clock_time(*edit.start_s) + " to " : "Until ") + clock_time(*edit.end_s);
}

std::string skipped_text(const EditRecord& edit) {
  std::vector<std::string> calls;
  calls.reserve(edit.skipped_stops.size());
  for (const SkippedStop& skipped : edit.skipped_stops)
    calls.push_back(skipped.stop + " (line " + skipped.line + ")");
  return calls.empty() ? "" : " Buses skip " + listed(calls) + ".";
}

double geh_of(const CountCheck& check) {
  return check.modelled_per_hour ? geh(*check.modelled_per_hour, check.observed_per_hour()) : -1;
}

void add_count_row(DataTable& table, const CountCheck& check) {
  constexpr std::array kCompass = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
  const TrafficCount& count = check.count;
  const std::optional<double>& bearing = count.place.bearing_deg;
  const std::vector<std::string> names = {
      count.name.empty() ? fmt::format("Line {}", count.line) : count.name, check.street_name};
  const std::string unchecked = check.street ? "outside the run" : "off the map";
  const bool checked = check.modelled_per_hour.has_value();
  table.add_row(
      {names[0], names[1], bearing ? kCompass.at(static_cast<size_t>((*bearing + 382.5) / 45) % 8) : "both",
       clock_time(count.start_s) + " to " + clock_time(count.end_s), rounded(check.observed_per_hour()),
       checked ? rounded(*check.modelled_per_hour) : unchecked,
       checked ? fmt::format("{:.1f}", geh_of(check)) : ""},
      geh_of(check) >= 5 ? "poor" : (checked ? "" : "faint"));
}

std::string demand_of(const Scenario& scenario) {
  const Demand& demand = scenario.run.demand;
  std::vector<std::string> kinds;
  if (!scenario.trips_file.empty()) {
    kinds.push_back("the trips of " + scenario.trips_file.filename().string() +
                    (demand.scale == 1 ? "" : fmt::format(", times {}", demand.scale)));
  }
  if (residents_of(demand) > 0) kinds.push_back(rounded(residents_of(demand)) + " synthetic residents");
  if (!scenario.zoned.matrix_file.empty())
    kinds.push_back("the matrix of " + scenario.zoned.matrix_file.filename().string());
  if (!scenario.feed.file.empty())
    kinds.push_back("the timetable of " + scenario.feed.file.filename().string());
  if (!demand.events.empty()) kinds.push_back(fmt::format("crowds at events ({})", demand.events.size()));
  if (demand.wandering_cars + demand.wandering_people > 0) {
    kinds.push_back(fmt::format("{} cars and {} people who wander", rounded(demand.wandering_cars),
                                rounded(demand.wandering_people)));
  }
  return kinds.empty() ? "as its files give it" : listed(kinds);
}

}  // namespace

Html findings_section(const std::vector<std::string>& findings, const std::vector<std::string>& cautions) {
  Html body =
      html("<p class=\"lead\">{}</p>\n", findings.front()) + bullets({findings.begin() + 1, findings.end()});
  if (!cautions.empty())
    body += html("<div class=\"caution\"><h3>Read with care</h3>\n{}</div>\n", bullets(cautions));
  return section("Findings", body);
}

Html edits_table(const std::vector<EditRecord>& edits) {
  DataTable table({"Edit", "Streets that it matched", "When", "Length"}, 3);
  for (const EditRecord& edit : edits) {
    table.add_row({edit.description + "." + skipped_text(edit), listed(edit.streets), when_in_force(edit),
                   edit.length_m > 0 ? amount(edit.length_m, Unit::kMetres) : ""});
  }
  return table.finish();
}

Html counts_section(const ScenarioFacts& facts) {
  constexpr size_t kMostRows = 200;
  constexpr std::string_view kHeading = "Check against traffic counts";
  if (facts.counts.empty()) {
    return section(kHeading,
                   paragraph("No traffic counts were given, so nothing shows that the modelled traffic is "
                             "like the real one. Give some with the scenario's key \"counts\"."));
  }
  std::vector<CountCheck> checks = facts.counts;
  std::string note =
      "Flows are vehicles an hour. GEH weighs the gap between two flows against their size: under 5 is good, "
      "and over 10 is poor.";
  if (checks.size() > kMostRows) {
    std::stable_sort(checks.begin(), checks.end(),
                     [](const CountCheck& a, const CountCheck& b) { return geh_of(a) > geh_of(b); });
    checks.resize(kMostRows);
    note += fmt::format(" These are the worst {}; count_check.csv has them all.", kMostRows);
  }
  DataTable table({"Count", "Street", "Heading", "Period", "Observed", "Modelled", "GEH"}, 4);
  for (const CountCheck& check : checks) add_count_row(table, check);
  return section(kHeading, paragraph(count_finding(facts.counts)) + table.finish() +
                               html("<p class=\"note\">{}</p>\n", note));
}

Html inputs_table(const ScenarioFacts& facts) {
  const RunDefinition& run = facts.scenario.run;
  DataTable table({facts.name(), ""}, 2);
  table.add_row({"Map", name_of(facts.scenario.map)});
  table.add_row({"Demand", demand_of(facts.scenario)});
  table.add_row(
      {"Measured",
       clock_time(facts.from_s) + " to " + clock_time(facts.to_s) +
           (run.warmup_s > 0 ? ", after a warm-up of " + format_duration(ticks_of(run.warmup_s)) : "")});
  table.add_row({"Traffic", fmt::format("{} signals; {} of drivers hear of jams",
                                        run.fixed_time_signals ? "fixed-time" : "actuated",
                                        percent(run.informed_share))});
  for (const InputDigest& input : facts.inputs) table.add_row({input.name, input.digest}, "digest");
  return table.finish();
}

Html limits_section(const ScenarioFacts& facts, std::vector<std::string> own) {
  if (residents_of(facts.scenario.run.demand) > 0) {
    own.emplace_back(
        "The population and its trips are synthetic: made from the map and from national surveys, and not "
        "calibrated to this place.");
  }
  own.insert(own.end(),
             {"Streets, lanes and speed limits are as mapped, with defaults where the map is silent. Signal "
              "timings are worked out from each junction's shape, unless an edit sets them.",
              "Only the streets on the map are modelled. Traffic cannot leave it to go round a jam. There "
              "are no cyclists.",
              "Drivers and walkers keep the rules, so they never collide. Near misses show where paths come "
              "close. They are for comparing places and scenarios, and do not predict crashes.",
              "CO2 is from exhausts alone, by a 2006 regression for petrol and diesel engines in town. It "
              "ignores hills, cold starts and electric vehicles."});
  return section("Limits of the model", bullets(own));
}

std::string map_credit(const ScenarioFacts& facts) {
  return facts.scenario.map.file.empty() ? "" : " Map data © OpenStreetMap contributors.";
}

}  // namespace boulevard::report
