#include "routing/route_query.hpp"

#include <string>

#include "base/error.hpp"
#include "network/geometry/polyline.hpp"
#include "routing/router.hpp"

namespace boulevard {
namespace {

/// Adds the stretch of a path between two distances, in either order.
void trace_path(const Network& network, const Path& path, float from_m, float to_m, Polyline& line) {
  const Span<const PathPoint> points = network.line(path);
  extend(line, to_vec2(sample(points, from_m).at));
  for (uint32_t k = 0; k < points.size(); ++k) {
    const PathPoint& point = points[from_m <= to_m ? k : points.size() - 1 - k];
    if ((point.along_m - from_m) * (to_m - point.along_m) > 0) extend(line, to_vec2(point.at));
  }
  extend(line, to_vec2(sample(points, to_m).at));
}

/// Adds the inside of the shortest turn between two roads. Its ends lie in lanes, beside the roads' own
/// lines.
void trace_turn(const Network& network, RoadId from, RoadId to, Polyline& line) {
  const Turn* shortest = nullptr;
  for (const LaneId lane : network.roads[from].lanes) {
    for (const TurnId id : network.lanes[lane].turns) {
      const Turn& turn = network.turns[id];
      if (network.lanes[turn.to].road != to || (turn.modes & kCar) == 0) continue;
      if (shortest == nullptr || turn.path.length_m < shortest->path.length_m) shortest = &turn;
    }
  }
  if (shortest == nullptr) return;
  const Span<const PathPoint> points = network.line(shortest->path);
  for (uint32_t k = 1; k + 1 < points.size(); ++k) extend(line, to_vec2(points[k].at));
}

Polyline trace_route(const Network& network, const Route& route, bool walking) {
  Polyline line;
  for (size_t k = 0; k < route.steps.size(); ++k) {
    const Traversal step = route.steps[k];
    const Path& path = walking ? network.walkways[step.walkway()].path : network.roads[step.road()].path;
    const float entry_m = step.backward() ? path.length_m : 0;
    const bool last = k + 1 == route.steps.size();
    trace_path(network, path, k == 0 ? route.start_m : entry_m, last ? route.end_m : path.length_m - entry_m,
               line);
    if (!walking && !last) trace_turn(network, step.road(), route.steps[k + 1].road(), line);
  }
  if (line.size() == 1) line.push_back(line.front());
  return line;
}

}  // namespace

std::vector<LonLat> geometry_of(const Network& network, const Projection& projection, const Route& route,
                                bool walking) {
  std::vector<LonLat> geometry;
  for (const Vec2 point : trace_route(network, route, walking))
    geometry.push_back(projection.to_lon_lat(point));
  return geometry;
}

DrawnRoute find_route(const Network& network, const Projection& projection, TravelMode mode, LonLat from,
                      LonLat to) {
  if (mode == TravelMode::kTransit) throw InputError(std::string("no route: ") + kNoTimetable);
  const bool walking = mode == TravelMode::kWalk;
  Router router(network, mode);
  const RouteEnds ends = router.snap(projection.to_plane(from), projection.to_plane(to),
                                     walking ? AgentKind::kPerson : AgentKind::kCar);
  DrawnRoute drawn = {router.plan(ends), {}};
  if (drawn.route.steps.empty()) throw InputError(std::string("no route: ") + why_no_route(ends));
  drawn.geometry = geometry_of(network, projection, drawn.route, walking);
  return drawn;
}

}  // namespace boulevard
