#include "network/edits/locate_roads.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "network/geometry/box_grid.hpp"
#include "network/geometry/profile.hpp"

namespace boulevard {
namespace {

constexpr double kStreetOffPlanM = 7;  ///< As far as the compiler moves a street from where it was drawn.
constexpr double kLesserJunctionM = 15;

/// Appends the roads of a street that lies on a part, and runs as it was named.
void add_roads_on(const Network& network, const Street& street, const WayPart& part, const Polyline& line,
                  std::vector<RoadId>& roads) {
  const PathSample middle = sample(network.line(street.centre), street.centre.length_m / 2);
  const Nearest nearest = nearest_on(line, to_vec2(middle.at));
  const Vec2 course = place_along(line, nearest.along_m).direction;
  if (nearest.distance_m > kStreetOffPlanM || std::fabs(dot(course, to_vec2(middle.at) - nearest.at)) > 1)
    return;
  const bool along = dot(course, Vec2{middle.direction.x, middle.direction.y}) > 0;
  if (part.direction != Direction::kBackward) roads.push_back(along ? street.forward : street.backward);
  if (part.direction != Direction::kForward) roads.push_back(along ? street.backward : street.forward);
}

/// Whether a street was drawn through two nodes in a row of a way.
bool runs_along(Span<const NodeId> nodes, const PlanWay& way) {
  for (uint32_t k = 0; k + 1 < nodes.size(); ++k) {
    const auto is_piece = [&](NodeId a, NodeId b) {
      return (a == nodes[k] && b == nodes[k + 1]) || (b == nodes[k] && a == nodes[k + 1]);
    };
    if (std::adjacent_find(way.nodes.begin(), way.nodes.end(), is_piece) != way.nodes.end()) return true;
  }
  return false;
}

}  // namespace

std::vector<RoadId> locate_roads(const StreetPlan& plan, const Network& network, const Locator& place) {
  std::vector<RoadId> roads;
  for (const WayPart& part : locate(plan, place)) {
    const Polyline line = line_of(plan, part);
    const Box box = box_of(line).grown(part.to_m - part.from_m + kStreetOffPlanM);
    for (const Street& street : network.streets) {
      const Vec2 start = to_vec2(network.line(street.centre).front().at);
      if (box.grown(street.centre.length_m).meets(box_of(start, start)) &&
          runs_along(network.plan_nodes[street.nodes], plan.ways[part.way])) {
        add_roads_on(network, street, part, line, roads);
      }
    }
  }
  std::vector<std::pair<double, RoadId>> ranked;
  for (const RoadId road : roads) {
    if (!road) continue;
    const Polyline centre = polyline_of(network.line(network.streets[network.roads[road].street].centre));
    ranked.emplace_back(place.at ? nearest_on(centre, plan.projection.to_plane(*place.at)).distance_m : 0,
                        road);
  }
  std::sort(ranked.begin(), ranked.end());
  ranked.erase(std::unique(ranked.begin(), ranked.end()), ranked.end());
  roads.clear();
  for (const auto& [away_m, road] : ranked) roads.push_back(road);
  if (roads.empty())
    throw InputError("no traffic runs that way there, or the place lies wholly within a junction");
  return roads;
}

JunctionId locate_junction(const StreetPlan& plan, const Network& network, LonLat at) {
  const Vec2 point = plan.projection.to_plane(at);
  JunctionId nearest;
  double least_m = kFarthestPlaceM + kLesserJunctionM;
  for (const JunctionId id : IdRange<JunctionId>{0, network.junctions.count()}) {
    const Junction& junction = network.junctions[id];
    const double away_m = distance(to_vec2(junction.centre), point);
    const bool is_lesser = junction.arms.count < 3 && away_m > 2;
    const double score_m = away_m + (is_lesser ? kLesserJunctionM / (junction.signal ? 2 : 1) : 0);
    if (!(away_m <= kFarthestPlaceM && score_m < least_m)) continue;
    nearest = id;
    least_m = score_m;
  }
  if (nearest) return nearest;
  throw InputError(
      fmt::format("at = [{}, {}] is more than {} m from a junction", at.lon, at.lat, kFarthestPlaceM));
}

}  // namespace boulevard
