#pragma once

#include <cstdint>

#include "network/path.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

inline constexpr uint32_t kMostLanes = 8;  ///< In one direction. The compiler drops any more, with a warning.

/// No road is shorter: junctions with less between them are joined. It holds a car and its gap.
inline constexpr float kShortestRoadM = 7.0F;
/// The length of road that a driver needs for each change of lane.
inline constexpr float kLaneChangeRoomM = 35.0F;

/// The street between two junctions, with both its directions and its sidewalks.
struct Street {
  Path centre;  ///< Trimmed to the junctions' edges; as wide as from kerb to kerb.
  JunctionId from;
  JunctionId to;
  RoadId forward;  ///< None where motor traffic runs the other way only.
  RoadId backward;
  Range strips;  ///< The cross-section, looking from `from` to `to`.
  Range nodes;   ///< In `Network::plan_nodes`: those it was drawn through, in order, both ends included.
  WayId way;     ///< The longest of the ways that it was made of.
  /// Stable under edits elsewhere: the source id of `way`, and that of the first node.
  int64_t key_way = 0;
  int64_t key_node = 0;
};

/// A stretch of a road, such as a bend, that is driven below the road's speed limit.
struct SlowStretch {
  float from_m = 0;
  float to_m = 0;
  float speed_m_s = 0;
};

/// One direction of a street. Its lanes share its polyline, which runs down their middle, and so share one
/// measure of distance: a change of lane alters only a sideways offset. It ends at the stop line.
struct Road {
  Path path;
  IdRange<LaneId> lanes;          ///< From the kerb outwards, whichever the driving side.
  IdRange<MovementId> movements;  ///< The ways on from its end.
  Range slow;                     ///< In order along the road.
  JunctionId from;
  JunctionId to;
  StreetId street;
  /// The strongly connected part for cars that it lies in, the longest being 0; `kNoIndex` if on no loop.
  uint32_t part = kNoIndex;
  float speed_m_s = 0;
  float kerb_left_m = 0;  ///< The offset of a car that stands at the kerb; clear of any walkway.
  WayClass way_class = WayClass::kResidential;
  Modes modes = 0;  ///< The union of its lanes'.
  bool roundabout = false;
  bool local_access = false;
  bool enters_map = false;
  bool leaves_map = false;
  bool single_track = false;  ///< Its street's other road runs on the same rails.
};

struct Lane {
  IdRange<TurnId> turns;  ///< Those that start at its end.
  RoadId road;
  float left_m = 0;  ///< Its centre's offset from the road's polyline.
  float width_m = 0;
  Modes modes = 0;
  Arrows arrows = 0;
};

enum class Bearing : uint8_t { kThrough, kLeft, kRight, kBack };

/// A permitted way from one road to another: what a route is made of, whatever the lanes.
///
/// Its turns reach every lane of `to` that its modes may use. Where `to` is too short to change lanes in
/// (`kLaneChangeRoomM`), each lane that serves the movement has a turn to each. So every route can be driven.
struct Movement {
  RoadId from;
  RoadId to;
  float length_m = 0;  ///< Of its shortest turn.
  float speed_m_s = 0;
  float angle_deg = 0;    ///< The change of heading; positive to the left.
  float wait_s = 0;       ///< The usual loss to signals and giving way in light traffic, for routing.
  uint8_t car_lanes = 0;  ///< Bit k: lane k of `from` has a turn of this movement that is open to cars.
  Bearing bearing = Bearing::kThrough;
  Modes modes = 0;
  bool starts_ban = false;  ///< Some banned sequence starts with it.
  /// The way off a road that an edit has left with no lawful way on. Its turns are open to cars, though it is
  /// not, so no route takes it.
  bool leads_out = false;
};

/// Movements that may not be driven one straight after another: a restriction by way of a whole road.
struct BannedSequence {
  Range movements;  ///< In `Network::banned_movements`; at least two.
  Modes modes = 0;
};

}  // namespace boulevard
