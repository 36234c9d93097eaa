#include "routing/matching/road_arcs.hpp"

#include <algorithm>

#include "network/geometry/profile.hpp"
#include "plan/rails.hpp"

namespace boulevard {
namespace {

constexpr double kBusStopReachM = 50;

/// Where no shape decides, buses keep to main roads and to their own.
double bus_weight(const Road& road) {
  if ((road.modes & kCar) == 0 || road.way_class <= WayClass::kTertiary) return 1;
  return road.local_access || road.way_class > WayClass::kResidential ? 2 : 1.4;
}

float turn_penalty(const Network& network, const Movement& movement) {
  constexpr float kTurn = 25;
  constexpr float kRoundTheMedian = 200;
  constexpr float kOnTheSpot = 1200;
  if (movement.bearing != Bearing::kBack) return movement.bearing == Bearing::kThrough ? 0 : kTurn;
  const bool same_street = network.roads[movement.from].street == network.roads[movement.to].street;
  return same_street && movement.length_m < 30 ? kOnTheSpot : kRoundTheMedian;
}

void add_road_bans(const Network& network, Modes mode, tracks::ArcGraph& graph) {
  for (const BannedSequence& ban : network.bans) {
    if ((ban.modes & mode) == 0) continue;
    const Span<const MovementId> movements = network.banned_movements[ban.movements];
    std::vector<uint32_t>& roads = graph.bans.emplace_back(1, network.movements[movements[0]].from.index);
    for (const MovementId movement : movements) roads.push_back(network.movements[movement].to.index);
    std::reverse(roads.begin(), roads.end());
  }
  std::sort(graph.bans.begin(), graph.bans.end());
}

/// What makes a road a poor place for a bus to halt, whatever its distance from the pole.
double kerb_penalty(const Network& network, const Road& road, const Nearest& nearest) {
  const bool across = nearest.on_left == (network.driving_side == Side::kRight) && nearest.distance_m > 1;
  const bool off_ground = sample(network.line(road.path), static_cast<float>(nearest.along_m)).level != 0;
  return (across ? 120 : 0) + (off_ground ? 100 : 0) + (road.roundabout ? 100 : 0) +
         (road.way_class == WayClass::kMotorway ? 300 : 0);
}

}  // namespace

tracks::ArcGraph road_arcs(const Network& network, Modes mode) {
  tracks::ArcGraph graph;
  graph.arcs.resize(network.roads.size());
  for (uint32_t index = 0; index < network.roads.count(); ++index) {
    const Road& road = network.roads[index];
    if ((road.modes & mode) == 0) continue;
    const uint32_t first = graph.exits.count();
    for (const MovementId id : road.movements) {
      const Movement& movement = network.movements[id];
      if ((movement.modes & mode) != 0)
        graph.exits.push_back({movement.to.index, movement.length_m, turn_penalty(network, movement)});
    }
    graph.arcs[index] = {polyline_of(network.line(road.path)),
                         {first, graph.exits.count() - first},
                         road.path.length_m,
                         mode == kBus ? bus_weight(road) : 1};
  }
  add_road_bans(network, mode, graph);
  graph.index();
  return graph;
}

std::vector<tracks::Berth> berths_at_stop(const Network& network, const tracks::ArcGraph& graph,
                                          LineKind kind, Vec2 stop) {
  constexpr double kShortOfLineM = 1;
  const bool on_street = kind <= LineKind::kTram;
  const double within_m = kind == LineKind::kBus ? kBusStopReachM : kind == LineKind::kTram ? 90 : 400;
  const double cost_per_m = on_street ? 6 : 3;
  const double needed_m = platform_length_m(kind);
  std::vector<tracks::Berth> berths;
  graph.near(stop, within_m, [&](uint32_t arc, const Nearest& nearest) {
    const tracks::Arc& own = graph.arcs[arc];
    const double last_m = own.length_m - kShortOfLineM;
    const double front_m =
        std::min(last_m, std::max(nearest.along_m + needed_m / 2, needed_m - kShortOfLineM));
    const double lack_m = std::max(0.0, needed_m - own.length_m);
    double cost = cost_per_m * (distance(place_along(own.line, front_m - needed_m / 2).at, stop) +
                                (lack_m > 0 ? 20 + 3 * lack_m : 0));
    if (kind == LineKind::kBus) cost += kerb_penalty(network, network.roads[arc], nearest);
    berths.push_back({arc, front_m, cost});
  });
  return berths;
}

bool is_by_closed_road(const Network& network, Vec2 stop) {
  return std::any_of(network.roads.begin(), network.roads.end(), [&](const Road& road) {
    // A closure that excepts access leaves the road to cars, as a local one.
    const bool closed =
        (road.modes & (kBus | kLeaver)) == kLeaver && ((road.modes & kCar) == 0 || road.local_access);
    return closed && nearest_on(polyline_of(network.line(road.path)), stop).distance_m <= kBusStopReachM;
  });
}

MovementId movement_between(const Network& network, RoadId from, RoadId to, Modes mode) {
  for (const MovementId id : network.roads[from].movements) {
    if (network.movements[id].to == to && (network.movements[id].modes & mode) != 0) return id;
  }
  return {};
}

}  // namespace boulevard
