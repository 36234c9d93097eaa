#pragma once

#include <optional>

#include "network/places/doors.hpp"

namespace boulevard {

using LotId = Id<struct LotTag>;
using SpaceId = Id<struct SpaceTag>;

enum class LotKind : uint8_t {
  kKerb,     ///< An unbroken row along one side of a street.
  kCarPark,  ///< In the open.
  kGarage,   ///< On storeys or underground.
  kPrivate,  ///< Only for those who live at, work at or visit `Lot::owner`.
};

/// Spaces that are reached in the same way.
struct Lot {
  IdRange<SpaceId> spaces;  ///< At least one. Those at the kerb are in the order of driving.
  RoadSpot road;            ///< Its drive. At the kerb it is that of its first space, like `walk`.
  WalkSpot walk;
  Point at;  ///< Its middle.
  PlaceId owner;
  /// In `Parking::stalls`, for the first of a car park's spaces. The rest are out of sight.
  Range stalls;
  uint32_t car_park = kNoIndex;  ///< In `Land::car_parks`.
  LotKind kind = LotKind::kKerb;

  // For a row at the kerb.
  float pitch_m = 0;      ///< From one space to the next along the road.
  float walk_step_m = 0;  ///< Likewise along the walkway; it may be negative.
  float angle_deg = 0;    ///< Of its cars, to the left of the road: 0 unless the lane is deep.
};

/// Where a parked car is seen. No car there overlaps a lane, a walkway, a building or another.
struct Stall {
  Point centre;
  Vec2f heading;
  float z_m = 0;
};

/// One space, worked out from its lot.
struct Space {
  LotId lot;
  RoadSpot road;
  WalkSpot walk;
  std::optional<Stall> stall;
};

/// Every space of a city. It never changes: who stands where is kept by Life.
struct Parking {
  Table<Lot> lots;  ///< The public ones, then the private. Their spaces are numbered in the same order.
  Table<Stall> stalls;
  Table<LotId> private_lot;  ///< By `PlaceId`; none for most. It has the spots of the place's door, unless it
                             ///< is a mapped car park.
  /// By `RoadId`, in `road_lots`: the public lots that are entered from it, in order along it.
  Table<Range> lots_on;
  Table<LotId> road_lots;
  uint32_t public_lots = 0;
  uint32_t spaces = 0;

  LotId lot_of(SpaceId space) const;
  Space space(const Network& network, SpaceId id) const;
  /// The same, with no search for its lot.
  Space space(const Network& network, LotId within, SpaceId id) const;
};

/// The cars that a city must hold. Private spaces are hardly ever mapped, so they follow from this.
struct ParkingNeed {
  /// By `PlaceId`: its households' cars. If it is empty, they are guessed from the residents.
  std::vector<uint32_t> home_cars;
  /// The residents of the run over `Places::total`'s. It scales the cars that jobs and shops draw.
  float crowding = 1;
  /// Whether a neighbourhood with too few spaces for its cars, by night or by day, gets more private ones.
  bool top_up = true;
  /// Of the places that would get private spaces which the map does not show: those that do.
  double private_share = 1;
};

/// With `top_up` and all private spaces, there are more spaces than `home_cars`. There are none if cars have
/// nowhere to drive.
Parking make_parking(const StreetPlan& plan, const Network& network, const Places& places, const Doors& doors,
                     const ParkingNeed& need = {}, const Driver& driver = Driver());

}  // namespace boulevard
