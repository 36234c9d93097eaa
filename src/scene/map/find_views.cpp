#include <algorithm>

#include "scene/map/draw.hpp"

namespace boulevard::map {
namespace {

/// Leaves out the few roads that trail far off the map.
Box bulk_of(const StreetPlan& plan) {
  std::vector<double> east;
  std::vector<double> north;
  for (const PlanWay& way : plan.ways) {
    if (way.way_class > WayClass::kSteps) continue;
    for (const NodeId node : way.nodes) {
      east.push_back(plan.nodes[node].at.x);
      north.push_back(plan.nodes[node].at.y);
    }
  }
  if (east.empty()) return box_of({}, {}).grown(50);
  std::sort(east.begin(), east.end());
  std::sort(north.begin(), north.end());
  const size_t low = east.size() / 50;
  const size_t high = east.size() - 1 - low;
  const Box box = {{east[low], north[low]}, {east[high], north[high]}};
  const Box wide = box.grown(0.06 * distance(box.low, box.high));
  return Box{{std::max(wide.low.x, east.front()), std::max(wide.low.y, north.front())},
             {std::min(wide.high.x, east.back()), std::min(wide.high.y, north.back())}}
      .grown(30);
}

/// Favours signals, lanes and zebras, up to what an ordinary crossroads of avenues has.
double interest_of(const Network& network, const Junction& junction) {
  if (junction.level != 0 || junction.arms.count > 8) return 0.1;
  uint32_t lanes = 0;
  for (const ArmId id : junction.arms) {
    if (const RoadId in = network.arms[id].in) lanes += network.roads[in].lanes.count;
  }
  uint32_t zebras = 0;
  for (const CrossingId id : junction.crossings)
    zebras += network.crossings[id].kind >= CrossingKind::kZebra ? 1 : 0;
  return 1.0 + std::min(lanes, 8U) + std::min(zebras, 4U) + (junction.signal ? 4 : 0);
}

}  // namespace

void find_views(const StreetPlan& plan, const Network& network, const Settlement* settlement,
                Drawing& drawing) {
  drawing.bulk = bulk_of(plan);
  drawing.heart = lerp(drawing.bulk.low, drawing.bulk.high, 0.5);
  if (network.junctions.empty()) return;
  Vec2 middle;
  for (const Junction& junction : network.junctions) middle = middle + to_vec2(junction.centre);
  middle = middle / network.junctions.count();
  const double reach_m = distance(drawing.bulk.low, drawing.bulk.high) / 2;
  const auto liveliness =
      settlement != nullptr ? liveliness_of(drawing.bulk, *settlement) : [](Vec2) { return 1.0; };
  double best = 0;
  for (const Junction& junction : network.junctions) {
    const Vec2 at = to_vec2(junction.centre);
    const double score =
        interest_of(network, junction) * liveliness(at) / (1 + distance(at, middle) / reach_m);
    if (score <= best) continue;
    best = score;
    drawing.heart = at;
  }
}

}  // namespace boulevard::map
