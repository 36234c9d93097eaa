#include "life/days/space_search.hpp"

#include <algorithm>

namespace boulevard {
namespace {

/// A driver takes any space that is up to this much farther from the door than the one hoped for.
constexpr double kFartherThanHopedM = 120;
constexpr double kWiderEachRoadM = 40;
/// A lot counts as farther by this over the root of its spaces, since a small one is more likely to be full.
constexpr double kSmallLotM = 120;
constexpr float kWhimM = 50;
/// A metre more to drive counts as this much to walk.
constexpr double kDrivenMetreM = 0.4;
constexpr size_t kMostRoadsTried = 8;
constexpr Tick kLongestSearchTicks = 360 * kTicksPerSecond;

double small_lot_m(const Lot& lot) { return kSmallLotM / std::sqrt(static_cast<double>(lot.spaces.count)); }

/// The first of a lot's spaces that a car can stop for; their count if there is none.
uint32_t first_in_reach(const Habitat& habitat, LotId id, float from_m) {
  constexpr float kRoundingM = 0.05F;
  const Lot& lot = habitat.parking->lots[id];
  const float short_m =
      from_m - kRoundingM - lane_front_m(habitat.berth({id, lot.road, lot.walk, std::nullopt}), false);
  if (short_m <= 0) return 0;
  if (lot.kind != LotKind::kKerb || short_m > lot.pitch_m * static_cast<float>(lot.spaces.count - 1))
    return lot.spaces.count;
  return static_cast<uint32_t>(std::ceil(short_m / lot.pitch_m));
}

}  // namespace

SpaceSearch::SpaceSearch(const Fleet& fleet, CarId car, PlaceId place)
    : car_(car), place_(place), door_(fleet.habitat().doorstep(place)), reach_m_(kFartherThanHopedM) {}

bool SpaceSearch::has_tried(RoadId road) const {
  return std::find(tried_.begin(), tried_.end(), road) != tried_.end();
}

/// One that belongs to the car or to the place, and is there to be had.
SpaceId SpaceSearch::own_space(const Fleet& fleet) const {
  if (fleet[car_].own && fleet.home_of(car_) == place_) return fleet[car_].own;
  const LotId lot = fleet.habitat().parking->private_lot[place_];
  return lot ? fleet.free_space(lot, door_) : SpaceId();
}

SpaceId SpaceSearch::hope_in(const Fleet& fleet, LotId lot) {
  if (!lot) return {};
  reach_m_ = maths::max(reach_m_, fleet.lots().distance_m(lot, door_) + kFartherThanHopedM);
  return fleet.habitat().parking->lots[lot].spaces[fleet.lots().nearest_space(lot, door_)];
}

SpaceId SpaceSearch::first_hope(const Fleet& fleet, uint64_t seed) {
  constexpr uint64_t kWhimDraw = purpose("parking whim");
  if (const SpaceId own = own_space(fleet)) return own;
  const Table<Lot>& lots = fleet.habitat().parking->lots;
  const uint64_t key = mix(seed, fleet[car_].traits);
  return hope_in(fleet, fleet.lots().best(door_, [&](LotId id) {
    if (has_tried(lots[id].road.road)) return LotFinder::kUnfit;
    // Keyed by place, so that an edit elsewhere changes no whim.
    return small_lot_m(lots[id]) +
           Random(key, maths::bits_as<uint64_t>(lots[id].at), kWhimDraw).between(0, kWhimM);
  }));
}

SpaceId SpaceSearch::look(const Fleet& fleet, RoadId road, float from_m) const {
  const Habitat& habitat = fleet.habitat();
  const Parking& parking = *habitat.parking;
  if (const SpaceId own = own_space(fleet)) {
    const LotId lot = parking.lot_of(own);
    if (parking.lots[lot].road.road == road && first_in_reach(habitat, lot, from_m) == 0) return own;
  }
  SpaceId best;
  double least_m = reach_m_;
  for (const LotId lot : parking.road_lots[parking.lots_on[road]]) {
    const SpaceId space = fleet.free_space(lot, door_, first_in_reach(habitat, lot, from_m));
    if (!space) continue;
    const double walk_m = distance(door_, habitat.position(parking.space(*habitat.network, space).walk));
    if (walk_m >= least_m) continue;
    least_m = walk_m;
    best = space;
  }
  return best;
}

void SpaceSearch::pass(RoadId road, Tick now) {
  tried_.push_back(road);
  reach_m_ += kWiderEachRoadM;
  since_ = maths::min(since_, now);
}

bool SpaceSearch::is_weary(Tick now) const {
  return tried_.size() >= kMostRoadsTried || (since_ != kNoIndex && now - since_ > kLongestSearchTicks);
}

SpaceId SpaceSearch::next_hope(const Fleet& fleet, Vec2 car) {
  const Table<Lot>& lots = fleet.habitat().parking->lots;
  return hope_in(fleet, fleet.lots().best(door_, [&](LotId id) {
    if (has_tried(lots[id].road.road)) return LotFinder::kUnfit;
    return small_lot_m(lots[id]) + kDrivenMetreM * fleet.lots().distance_m(id, car);
  }));
}

SpaceId SpaceSearch::hope_on(const Fleet& fleet, RoadId road) const {
  const Parking& parking = *fleet.habitat().parking;
  if (has_tried(road)) return {};
  for (const LotId lot : parking.road_lots[parking.lots_on[road]]) {
    if (fleet.lots().distance_m(lot, door_) < reach_m_)
      return parking.lots[lot].spaces[fleet.lots().nearest_space(lot, door_)];
  }
  return {};
}

}  // namespace boulevard
