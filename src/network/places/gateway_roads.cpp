#include "network/places/gateway_roads.hpp"

#include <utility>

#include "network/geometry/polyline.hpp"

namespace boulevard::siting {
namespace {

/// By road: whether cars can drive from it to the main part, or with `onward`, from there to it.
Table<uint8_t> joined_to_main_part(const Network& network, bool onward) {
  Table<uint8_t> joined(network.roads.size());
  for (uint32_t k = 0; k < network.roads.count(); ++k) joined[k] = network.roads[k].part == 0 ? 1 : 0;
  std::vector<std::pair<RoadId, RoadId>> steps;
  for (const Movement& movement : network.movements) {
    const auto step = onward ? std::pair(movement.from, movement.to) : std::pair(movement.to, movement.from);
    if ((movement.modes & kCar) != 0 && joined[step.second] == 0) steps.push_back(step);
  }
  // Few roads lie outside the main part, and their chains are short.
  for (bool grew = true; grew;) {
    grew = false;
    for (const auto& [from, to] : steps)
      if (joined[from] != 0 && std::exchange(joined[to], 1) == 0) grew = true;
  }
  return joined;
}

/// The roads by which cars may enter the map, or leave it.
class EdgeRoads {
 public:
  EdgeRoads(const Network& network, bool leaving)
      : network_(network), leaving_(leaving), joined_(joined_to_main_part(network, leaving)) {
    for (const RoadId id : IdRange<RoadId>{0, network.roads.count()}) {
      const Road& road = network.roads[id];
      if ((road.modes & kCar) != 0 && joined_[id] != 0 && (leaving ? road.leaves_map : road.enters_map))
        edges_.push_back(id);
    }
  }

  RoadSpot at_edge(Vec2 place) const {
    double least_m = 70;  // A junction's depth.
    RoadId best;
    for (const RoadId id : edges_) {
      if (away_m(id, place) >= least_m) continue;
      least_m = away_m(id, place);
      best = id;
    }
    return best ? RoadSpot{best, leaving_ ? network_.roads[best].path.length_m : 0} : RoadSpot();
  }

  /// On the greatest road nearby that is long enough to stop on.
  RoadSpot at_kerb(Vec2 place, double within_m) const {
    constexpr double kPerClassM = 25;
    constexpr float kRoomyM = 40;
    double least_m = 1e30;
    RoadId best;
    for (const RoadId id : IdRange<RoadId>{0, network_.roads.count()}) {
      const Road& road = network_.roads[id];
      const bool usable =
          (road.modes & kCar) != 0 && joined_[id] != 0 && road.path.length_m > 2 * kRoadEndMarginM;
      if (!usable || away_m(id, place) > within_m) continue;
      const double score_m = away_m(id, place) + kPerClassM * static_cast<int>(road.way_class) +
                             2 * maths::max(kRoomyM - road.path.length_m, 0.0F);
      if (score_m >= least_m) continue;
      least_m = score_m;
      best = id;
    }
    if (!best) return {};
    const float length_m = network_.roads[best].path.length_m;
    const float in_m = maths::min(length_m / 2, kRoomyM / 2);
    return {best, leaving_ ? length_m - in_m : in_m};
  }

 private:
  double away_m(RoadId id, Vec2 place) const {
    const Span<const PathPoint> line = network_.line(network_.roads[id].path);
    return distance(to_vec2((leaving_ ? line.back() : line.front()).at), place);
  }

  const Network& network_;
  bool leaving_;
  Table<uint8_t> joined_;
  std::vector<RoadId> edges_;
};

std::vector<RoadSpot> tie_halves(const Network& network, const Table<Gateway>& gateways, bool leaving) {
  constexpr double kBesideItM = 150;
  const EdgeRoads roads(network, leaving);
  const auto place = [&](uint32_t k) { return leaving ? gateways[k].out_at : gateways[k].at; };
  std::vector<RoadSpot> own(gateways.size());
  for (uint32_t k = 0; k < gateways.count(); ++k) {
    own[k] = roads.at_edge(place(k));
    if (!own[k].road) own[k] = roads.at_kerb(place(k), kBesideItM);
  }
  std::vector<RoadSpot> spots = own;
  for (uint32_t k = 0; k < gateways.count(); ++k) {
    double least_m = 1e30;
    for (uint32_t other = 0; !own[k].road && other < gateways.count(); ++other) {
      if (!own[other].road || distance(place(k), place(other)) >= least_m) continue;
      least_m = distance(place(k), place(other));
      spots[k] = own[other];
    }
    if (!spots[k].road) spots[k] = roads.at_kerb(place(k), 1e30);
  }
  return spots;
}

}  // namespace

Table<GatewayRoads> tie_gateways(const Network& network, const Table<Gateway>& gateways) {
  const std::vector<RoadSpot> in = tie_halves(network, gateways, false);
  const std::vector<RoadSpot> out = tie_halves(network, gateways, true);
  Table<GatewayRoads> tied;
  for (size_t k = 0; k < gateways.size(); ++k) tied.push_back({in[k], out[k]});
  return tied;
}

}  // namespace boulevard::siting
