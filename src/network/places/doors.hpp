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

/// Where a car's front is when it leaves or joins the traffic. Unless it is at the map's edge, the road is in
/// the main connected part for cars and has room behind that point for a van.
struct RoadSpot {
  RoadId road;
  float along_m = 0;
};

enum class DoorKind : uint8_t {
  kMapped,   ///< At an entrance of the map.
  kGuessed,  ///< In the wall that is nearest a walkway, or in the open for a place that is no building.
  kShared,   ///< That of a neighbour, since other buildings or traffic shut this one in.
};

struct Door {
  WalkSpot walk;
  /// In `Doors::points`: from the door to `walk`, on the walkway's centre line. It crosses no building and no
  /// carriageway. It has at least two points, which are the same if the door is on the walkway itself.
  Range path;
  float length_m = 0;
  DoorKind kind = DoorKind::kGuessed;
};

/// Routes lead from `in` to the main connected part, and from there to `out`. Where the road crosses the
/// map's edge, they are its very start and its very end, so that cars enter and leave at speed.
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
