#include "cli/commands.hpp"
#include "huge_pages.hpp"
#include "io/results/route_report.hpp"
#include "io/scenario/load.hpp"
#include "io/scenario/map_extent.hpp"
#include "io/scenario/read_trips.hpp"
#include "io/text/values.hpp"
#include "network/compile.hpp"

namespace boulevard::cli {
namespace {

int route(const Arguments& arguments) {
  forgo_huge_pages();
  const Scenario scenario = scenario_of(arguments);
  const auto read = [&](const char* flag, auto parse) {
    return in_context([flag] { return flag; }, [&] { return parse(arguments.values.at(flag)); });
  };
  const TravelMode mode = read("--mode", parse_mode);
  LonLat from = read("--from", parse_lon_lat);
  LonLat to = read("--to", parse_lon_lat);

  const StreetPlan plan = load_plan(scenario.map, scenario.run.threads);
  const MapExtent extent(plan);
  from = unswapped(from, extent, "--from", print_warning);
  to = unswapped(to, extent, "--to", print_warning);
  const Network network = compile(plan, Driver(scenario.run.threads));
  const DrawnRoute found = in_context([&] { return name_of(scenario.map) + ":"; },
                                      [&] { return find_route(network, plan.projection, mode, from, to); });
  print_result(arguments.has("--json") ? to_json(found) : to_text(found, mode, plan, network));
  return 0;
}

}  // namespace

Command route_command() {
  return {"route",
          "Find the route of a trip between two places",
          "  boulevard route monaco.osm.pbf --mode car --from 7.4210,43.7350 --to 7.4290,43.7420\n"
          "  boulevard route london.osm.pbf --mode walk --from -0.1,51.513 --to -0.09,51.515 --json",
          true,
          with_common_flags({{"--mode", "car|walk", "How to travel (required)", "", true},
                             {"--from", "LON,LAT", "Where to start (required)", "", true},
                             {"--to", "LON,LAT", "Where to end (required)", "", true}}),
          route};
}

}  // namespace boulevard::cli
