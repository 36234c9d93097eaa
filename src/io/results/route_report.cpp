#include "io/results/route_report.hpp"

#include <fmt/core.h>

#include "io/formats.hpp"
#include "io/results/segment_names.hpp"
#include "io/text/geojson_writer.hpp"
#include "io/text/times.hpp"
#include "io/text/words.hpp"

namespace boulevard {

std::string to_json(const DrawnRoute& route) {
  std::string text;
  JsonWriter json(text, 1);
  json.object().key("format").integer(kResultFormat).key("length_m").decimal(route.route.length_m, 1);
  json.key("duration_s").decimal(route.route.duration_s, 1);
  json.key("geometry").object().key("type").text("LineString").key("coordinates").array();
  for (const LonLat place : route.geometry) write_lon_lat(json, place);
  json.end().end().end();
  return text;
}

std::string to_text(const DrawnRoute& route, TravelMode mode, const StreetPlan& plan,
                    const Network& network) {
  std::string text = fmt::format("{:.0f} m, {} {} on empty streets\n", route.route.length_m,
                                 format_duration(ticks_of(std::round(route.route.duration_s))),
                                 mode == TravelMode::kCar ? "by car" : "on foot");
  std::string_view last_name;
  for (const Traversal step : route.route.steps) {
    const WayId way = mode == TravelMode::kCar ? network.streets[network.roads[step.road()].street].way
                                               : way_of(network, network.walkways[step.walkway()]);
    if (!way || plan.ways[way].name.empty() || plan.ways[way].name == last_name) continue;
    last_name = plan.ways[way].name;
    text += fmt::format("  {}\n", printable(last_name));
  }
  return text;
}

}  // namespace boulevard
