#include "cli/commands.hpp"
#include "huge_pages.hpp"
#include "io/results/route_answer.hpp"
#include "io/scenario/load.hpp"
#include "io/scenario/load_city.hpp"
#include "io/scenario/load_timetable.hpp"
#include "io/scenario/map_extent.hpp"
#include "io/scenario/read_trips.hpp"
#include "io/text/values.hpp"

namespace boulevard::cli {
namespace {

constexpr double kUsualDepartureS = 8 * 3600;

int route(const Arguments& arguments) {
  forgo_huge_pages();
  Scenario scenario = scenario_of(arguments);
  const auto read = [&](const char* flag, auto parse) {
    return in_context([flag] { return flag; }, [&] { return parse(arguments.values.at(flag)); });
  };
  const TravelMode mode = read("--mode", parse_mode);
  LonLat from = read("--from", parse_lon_lat);
  LonLat to = read("--to", parse_lon_lat);

  check_feed(scenario.feed, scenario.map);
  StreetPlan unedited = load_plan(scenario.map, scenario.run.threads);
  const MapExtent extent(unedited);
  from = unswapped(from, extent, "--from", print_warning);
  to = unswapped(to, extent, "--to", print_warning);
  const bool rides = mode == TravelMode::kTransit;
  load_timetable(scenario.feed, scenario.map, scenario.run, rides, unedited, print_warning);
  const Driver driver(scenario.run.threads);
  const City city = city_at_start(std::move(unedited), scenario, driver, print_warning);
  const RouteQuestion question = {mode, from, to, scenario.run.start_s.value_or(kUsualDepartureS)};
  const auto answer = [&] {
    return answer_route(*city.plan, *city.network, question, driver, arguments.has("--json"));
  };
  print_result(in_context([&] { return name_of(scenario.map) + ":"; }, answer));
  return 0;
}

}  // namespace

Command route_command() {
  return {
      "route",
      "Find the route of a trip between two places",
      "  boulevard route monaco.osm.pbf --mode car --from 7.4210,43.7350 --to 7.4290,43.7420\n"
      "  boulevard route london.osm.pbf --mode walk --from -0.1,51.513 --to -0.09,51.515 --json\n"
      "  boulevard route milan.osm.pbf --gtfs milan.zip --mode transit --from 9.17,45.46 --to 9.20,45.48",
      true,
      with_city_flags({{"--mode", "car|walk|transit", "How to travel (required)", "", true},
                       {"--from", "LON,LAT", "Where to start (required)", "", true},
                       {"--to", "LON,LAT", "Where to end (required)", "", true},
                       {"--start", "HH:MM", "When a journey by transit sets off. Default: 08:00", "start"}}),
      route};
}

}  // namespace boulevard::cli
