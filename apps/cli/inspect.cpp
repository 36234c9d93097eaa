#include <fmt/core.h>

#include <limits>

#include "cli/commands.hpp"
#include "huge_pages.hpp"
#include "io/files/output_file.hpp"
#include "io/inspect/map_report.hpp"
#include "io/inspect/network_geojson.hpp"
#include "io/inspect/way_report.hpp"
#include "io/scenario/load.hpp"
#include "io/scenario/load_city.hpp"
#include "io/scenario/load_timetable.hpp"
#include "io/text/values.hpp"
#include "network/compile.hpp"

namespace boulevard::cli {
namespace {

/// Takes "12", "w12", "way/12" and the way's address on openstreetmap.org.
int64_t parse_way_id(std::string_view text) {
  text = text.substr(0, text.find('#'));
  if (const size_t at = text.rfind("way/"); at != std::string_view::npos) text.remove_prefix(at + 4);
  if (text.starts_with('w')) text.remove_prefix(1);
  return parse_count(text, std::numeric_limits<int64_t>::min(), std::numeric_limits<int64_t>::max());
}

void check_geojson_path(const std::filesystem::path& path, const Scenario& scenario) {
  std::vector<std::filesystem::path> inputs = scenario.files;
  inputs.insert(inputs.end(), {scenario.map.file, scenario.feed.file});
  for (const std::filesystem::path& input : inputs) {
    std::error_code missing;
    if (equivalent(input, path, missing))
      throw InputError(path.string() + ": is the input; give --geojson another file");
  }
  if (path.empty()) throw InputError("--geojson needs its FILE");
  if (path.has_parent_path() && !exists(path)) prepare_folder(path.parent_path());
}

std::string describe_way(const StreetPlan& plan, int64_t id, const Scenario& scenario, bool json) {
  const PlanWay* way = way_with_source_id(plan, id);
  if (way == nullptr) {
    throw InputError(fmt::format("{}: has no street, footway or track in use with the way id {}",
                                 name_of(scenario.map), id));
  }
  return json ? to_json(*way) : to_text(*way);
}

int inspect(const Arguments& arguments) {
  forgo_huge_pages();
  Scenario scenario = scenario_of(arguments);
  const bool json = arguments.has("--json");
  const bool one_way = arguments.has("--way");
  const bool draws = arguments.has("--geojson");
  const int64_t way =
      one_way ? in_context([] { return "--way"; }, [&] { return parse_way_id(arguments.values.at("--way")); })
              : 0;
  if (draws) check_geojson_path(arguments.values.at("--geojson"), scenario);
  const bool surveys = draws || (arguments.has("--places") && !one_way);

  check_feed(scenario.feed, scenario.map);
  StreetPlan unedited = load_plan(scenario.map, scenario.run.threads);
  if (surveys) fit_for_population(unedited);
  if (one_way && !draws && scenario.run.edits.empty()) {
    print_result(describe_way(unedited, way, scenario, json));
    return 0;
  }
  load_timetable(scenario.feed, scenario.map, scenario.run, has_riders(scenario.run.demand), unedited,
                 print_warning);
  const Driver driver(scenario.run.threads);
  const City city = city_at_start(std::move(unedited), scenario, driver, print_warning);
  const StreetPlan& plan = *city.plan;
  const Network& network = *city.network;
  std::string text = one_way ? describe_way(plan, way, scenario, json) : "";
  const PlacesSurvey survey = surveys ? survey_places(plan, network, driver) : PlacesSurvey();
  const MatchedLines lines = match_lines(plan, network, driver);
  if (draws) write_network_geojson(arguments.values.at("--geojson"), plan, network, survey, &lines);
  if (!one_way) {
    MapReport report = report_on_map(plan, network, surveys ? &survey : nullptr);
    report.lines = report_on_lines(plan, network, lines);
    const bool links = !scenario.map.file.empty();
    text = json ? to_json(report, links) : to_text(report, links);
  }
  print_result(text);
  return 0;
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "Say how a map was understood, and what was guessed or dropped",
          "  boulevard inspect monaco.osm.pbf\n"
          "  boulevard inspect monaco.osm.pbf --way 4227208\n"
          "  boulevard inspect milan.osm.pbf --gtfs milan.zip\n"
          "  boulevard inspect france.osm.pbf --bbox 2.25,48.81,2.42,48.91 --geojson paris.geojson",
          true,
          with_city_flags({{"--way", "ID", "Show this way's lanes, speed limit and cross-section", ""},
                           {"--places", "", "Also estimate the residents, jobs and parking spaces", ""},
                           {"--geojson", "FILE",
                            "Write lanes, sidewalks, buildings, doors and parking as polygons", ""}}),
          inspect};
}

}  // namespace boulevard::cli
