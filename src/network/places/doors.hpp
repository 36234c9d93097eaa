#pragma once

#include "base/driver.hpp"
#include "network/network.hpp"
#include "network/places/places.hpp"

namespace boulevard {

/// On the ground, in the main connected part of the walkways, and never on a crossing.
struct WalkSpot {
  WalkwayId walkway;
  float along_m = 0;
};

inline constexpr float kRoadEndMarginM = 5;
inline constexpr uint32_t kMostDoorPoints = 9;

/// The middle of a space at the kerb, or of a drive. The road is in the main connected part for cars, and
/// goes on for `kRoadEndMarginM` either way. No oncoming lane lies between it and the spot.
struct RoadSpot {
  RoadId road;
  float along_m = 0;
  float left_m = 0;  ///< From the road's polyline. In a drive, a car there is past the sidewalk.
};

enum class DoorKind : uint8_t {
  kMapped,   ///< At an entrance of the map.
  kGuessed,  ///< In the wall that is nearest a walkway, or in the open for a place that is no building.
  kShared,   ///< That of a neighbour, since other buildings or traffic shut this one in.
};

struct Door {
  WalkSpot walk;
  RoadSpot drive;  ///< For the place's own parking. It names no road only if cars have nowhere to drive.
  /// In `Doors::points`: from the door to `walk`, on the walkway's centre line. It crosses no building and no
  /// carriageway. It has from two points, which may be the same, to `kMostDoorPoints`.
  Range path;
  float length_m = 0;
  Vec2f outward;  ///< Square to its wall; zero if it is in none.
  DoorKind kind = DoorKind::kGuessed;
};

/// Routes lead from `in` to the main connected part, and from there to `out`. Where the road crosses the
/// map's edge, they are its very start and its very end, so that cars enter and leave at speed.
/// `left_m` is 0, and elsewhere the roads have the usual margins.
struct GatewayRoads {
  RoadSpot in;
  RoadSpot out;
};

/// How places are tied to one network. After an edit, make it again from the same `Places`.
struct Doors {
  Table<Door> of;  ///< By `PlaceId`; every place has one.
  Table<Point> points;
  /// By the index in `Places::gateways`. One that an edit has shut has the roads of the nearest that is open.
  /// They name no road only if cars have nowhere to drive.
  Table<GatewayRoads> gateways;
};

/// `network` was compiled from `plan`. Throws `InputError` if there are places and no walkway.
Doors make_doors(const StreetPlan& plan, const Network& network, const Places& places,
                 const Driver& driver = Driver());

}  // namespace boulevard
