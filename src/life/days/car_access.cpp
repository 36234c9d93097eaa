#include "life/days/car_access.hpp"

namespace boulevard {
namespace {

constexpr float kGettingInS = 8;
/// In a lot off the street: this long times the root of its spaces, since its length grows so.
constexpr float kLotCrossingS = 2.5F;
constexpr float kStoreysS = 30;
constexpr float kIndoorPaceMs = 1.3F;
constexpr float kFarthestCarDoorM = 8;
constexpr float kBesideCarM = 1.2F;  ///< From its centre line.

/// A private lot is reached by its drive, unless that is no nearer to any walkway than to the door's.
WalkSpot walkway_by_drive(const Habitat& habitat, const Space& space, Dispatch& dispatch) {
  const Vec2 car = habitat.position(space.road);
  const Vec2 door = habitat.position(space.walk);
  if (distance(car, door) <= kFarthestCarDoorM) return space.walk;
  const RouteEnds ends = dispatch.walk_guide().router().snap(car, door, AgentKind::kPerson);
  if (ends.failure != nullptr) return space.walk;
  const WalkSpot found = {ends.from.begin()->step.walkway(), ends.from.begin()->along_m};
  const Network& network = *habitat.network;
  const auto part_of = [&](const WalkSpot& spot) {
    return network.walk_nodes[network.walkways[spot.walkway].from].part;
  };
  const bool nearer = distance(car, habitat.position(found)) < distance(car, door);
  return nearer && part_of(found) == part_of(space.walk) ? found : space.walk;
}

/// The last steps are taken only where they cannot lead over the carriageway.
Approach steps_to_car(const Berth& berth, const PathSample& car, Point walkway) {
  const Vec2f outwards = left_of(car.direction) * (berth.left_m < 0 ? -1.0F : 1.0F);
  const Vec2f way = walkway - car.at;
  Approach steps;
  if (length(way) > kFarthestCarDoorM || length(way) < kShortestApproachM) return steps;
  if (berth.kind == BerthKind::kAlongside && dot(way, outwards) > kBesideCarM + kShortestApproachM)
    steps.add(car.at + outwards * kBesideCarM);
  if (berth.kind == BerthKind::kDriveway && dot(way, outwards) > 2 * kBesideCarM - std::fabs(berth.left_m))
    steps.add(car.at);
  return steps;
}

}  // namespace

CarAccess car_access(const Habitat& habitat, SpaceId id, Dispatch& dispatch) {
  const Network& network = *habitat.network;
  const Space space = habitat.parking->space(network, id);
  const Lot& lot = habitat.parking->lots[space.lot];
  const WalkSpot spot =
      lot.kind == LotKind::kPrivate ? walkway_by_drive(habitat, space, dispatch) : space.walk;
  const PathSample car =
      sample(network.line(network.roads[space.road.road].path), space.road.along_m, space.road.left_m);
  const Point walkway = to_point(habitat.position(spot));
  const Approach steps = steps_to_car(habitat.berth(space), car, walkway);

  float time_s = kGettingInS + (steps.count > 0 ? 0 : length(walkway - car.at) / kIndoorPaceMs);
  if (lot.kind != LotKind::kKerb)
    time_s += kLotCrossingS * std::sqrt(static_cast<float>(lot.spaces.count - 1));
  if (lot.kind == LotKind::kGarage) time_s += kStoreysS;
  return {{either_way(spot.walkway, spot.along_m), steps}, ticks_of(time_s)};
}

}  // namespace boulevard
