#pragma once

#include <cstdint>

#include "network/agents.hpp"
#include "network/itinerary.hpp"
#include "network/messages.hpp"
#include "network/roads.hpp"

namespace boulevard {

/// The turns that one vehicle can hold or ask for at once, from under its tail to the end of its braking
/// distance.
inline constexpr uint32_t kMostPassages = 6;

/// Farther than anything that a driver looks at.
inline constexpr float kFarM = 1.0e6F;

enum class Claim : uint8_t {
  kComing,  ///< Still too far off to ask; others give way to it.
  kAsking,
  kInside,  ///< Let in as far as `Turn::wait_m`, and asking for the rest.
  kGranted,
};

enum class Answer : uint8_t {
  kNone,
  kGo,
  kGoInside,
  kWithdraw,  ///< The light has changed, and the vehicle can still stop.
  kRed,
  kNoRoom,
  kGiveWay,
  kTaken,  ///< Another vehicle holds a conflict.
  kPeople,
};

/// A vehicle's claim on one turn. The vehicle writes the first part, and the turn's junction the second.
struct alignas(64) Passage {
  TurnId turn;
  JunctionId junction;
  LaneId from;
  LaneId exit;
  RoadId exit_road;
  float length_m = 0;
  float speed_m_s = 0;
  float front_m = 0;  ///< The vehicle's front, along the turn; negative before the stop line.
  Tick since = 0;     ///< When it was granted, or until then when it was first asked for.
  Claim claim = Claim::kComing;
  bool landed = false;   ///< The front has reached `exit`.
  bool chained = false;  ///< It comes with the one before, since the lane between cannot hold the vehicle.
  bool stores = true;    ///< `exit` can hold the vehicle, so no chained passage follows.

  uint32_t next = kNoIndex;    ///< The junction's next claim.
  uint32_t leader = kNoIndex;  ///< A vehicle that goes the same way first.
  float gap_m = kFarM;         ///< To the rear of `leader`.
  float hold_m = kFarM;        ///< How far the vehicle may go while others clear its way.
  LaneId waits_for = {};       ///< A lane that must move before it can be let through.
  Answer answer = Answer::kNone;
  bool near_people = false;  ///< It is on or about to reach a crossing that has people at it.

  // What is often asked of the turn, and would take reading several arrays.
  bool must_stop : 1 = false;
  bool has_first_rank : 1 = false;
  bool goes_straight : 1 = false;
  bool enters_ring : 1 = false;
};

/// What differs from one driver and vehicle to the next.
struct Traits {
  float length_m = 0;
  float acceleration_m_s2 = 0;
  float time_gap_s = 0;
  float speed_share = 0;  ///< Of the limit.
};

/// The part of a vehicle's state that every beat uses.
///
/// Its passages are, in order: `entered` ones whose stop line its front has passed, more up to `held` that it
/// has been granted, and `wished` ones after those. It is *booked* on the lane beyond the last one held, or
/// else on its own: room is kept for it there, and it stops at that lane's end unless it is let through.
struct Vehicle {
  AgentId agent;  ///< None for the slot of a vehicle that has arrived.
  RoadId road;    ///< The road that its front is on, or is turning into.
  LaneId lane;
  LaneId booked;
  float along_m = 0;  ///< Its front, along `road`; negative while in the turn.
  float speed_m_s = 0;
  float to_line_m = 0;  ///< To the end of the booked lane.
  Traits traits;
  MovementId
      movement;  ///< Where it means to go from the booked lane; none until chosen, and on its last road.

  float left_m = 0;  ///< From the centre of `lane`.
  float leftward_m_s = 0;

  float to_goal_m = kFarM;  ///< Known once it is booked on its last road.
  Tick stopped_since = 0;   ///< Or the present, while it moves.
  Tick road_since = 0;      ///< When it passed the last stop line, or started.

  uint8_t lane_index = 0;
  uint8_t lanes = 0;       ///< Bits for the lanes that its body takes up: two during a change.
  uint8_t good_lanes = 0;  ///< Bits for the lanes of the booked road that suit `movement` or its arrival.
  uint8_t entered = 0;
  uint8_t held = 0;
  uint8_t wished = 0;
  uint8_t ring_checks = 0;  ///< How many checks in a row have found it in a deadlock.
  AgentKind kind = AgentKind::kCar;
  LegEnd ending = LegEnd::kLeave;
  bool settled : 1 = false;      ///< Its front is on the lane that it is booked on.
  bool chain_open : 1 = true;    ///< Every junction of its chain had a green light and room on the last beat.
  bool forced : 1 = false;       ///< To break a deadlock, it needs no room beyond.
  bool out_of_turn : 1 = false;  ///< It holds a passage behind a vehicle that has none, and must give it up.
  bool awaits_route : 1 = false;
  bool leaves_at_speed : 1 = false;
  bool uses_berths : 1 = false;  ///< Its journey starts or ends at a space.

  /// Puts its whole body in one lane.
  constexpr void set_lane(const Road& its_road, LaneId id) {
    lane = id;
    lane_index = static_cast<uint8_t>(id.index - its_road.lanes.first);
    lanes = static_cast<uint8_t>(1U << lane_index);
  }
  constexpr float rear_m() const { return along_m - traits.length_m; }
  constexpr bool passes() const { return held > entered; }
  /// Spares a look at its journey.
  constexpr bool may_manoeuvre() const { return uses_berths && speed_m_s < 1; }
  constexpr bool arrives() const { return to_goal_m < kFarM / 2; }
};

/// How far a car has got with the spaces at the ends of its journey: see berths.hpp.
enum class Berthing : uint8_t {
  kNone,
  kSeeks,  ///< It asks for a space on its last road.
  kBound,  ///< It has been given one.
  kPullsIn,
  kPullsOut,
  kPullsOutToSeek,
};

/// The part that is used only when a road is left or a way on is chosen.
struct Journey {
  uint64_t key = 0;  ///< For its random numbers.
  Itinerary itinerary;
  RoadId goal;  ///< None for a wanderer.
  float end_m = 0;
  float width_m = 0;
  MovementId last;  ///< The two latest movements that it is committed to, for restrictions by way of a road.
  MovementId before_last;
  Tick asked_at = 0;  ///< For a route.

  // At the last stop line, or at the start.

  float road_travelled_m = 0;
  float road_free_s = 0;
  bool on_first_road = true;
  bool informed = false;
  bool goal_in_doubt = false;  ///< An edit has broken its route, so the next may end somewhere else.

  Berthing berthing = Berthing::kNone;
  uint8_t berth_beats = 0;  ///< Since it began to pull in or out, or last asked for a space.
  Berth berth;

  constexpr bool manoeuvres() const { return berthing >= Berthing::kPullsIn; }
  constexpr bool pulls_out() const { return berthing >= Berthing::kPullsOut; }
  /// For a car that is back in a lane.
  constexpr void end_manoeuvre() {
    if (!manoeuvres()) return;
    berthing = berthing == Berthing::kPullsOut ? Berthing::kNone : Berthing::kSeeks;
    berth_beats = 0;
  }
};

/// One step of a route in the pool.
struct RouteStep {
  RoadId road;
  float planned_s = 0;  ///< What the road was thought to take when the route was last judged.
};

/// A vehicle at the kerb, which is not yet on the street.
struct Departure {
  Vehicle vehicle;
  Journey journey;
  bool at_speed = false;  ///< It comes in over the edge of the map.
};

}  // namespace boulevard
