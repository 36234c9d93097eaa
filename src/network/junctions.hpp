#pragma once

#include <array>
#include <cstdint>

#include "network/path.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

/// Where a street meets a junction.
struct Arm {
  StreetId street;
  RoadId in;  ///< None on a one-way exit.
  RoadId out;
  bool at_start = false;          ///< The street's `from` end is here.
  Control sign = Control::kNone;  ///< What traffic on `in` faces: nothing, a stop or a give-way sign.
  /// How people may cross this arm. Unless it is `kNone` or `kForbidden`, the street is trimmed a further
  /// `crossing_width_m`, so that the crossing lies in the junction, beyond the stop line.
  CrossingKind crossing = CrossingKind::kNone;
  float crossing_width_m = 0;
  bool priority_road = false;
};

enum class JunctionKind : uint8_t {
  kPriority,  ///< By signs, class and the local default; also a plain join or a mid-block crossing.
  kSignal,
  kAllWayStop,
  kMiniRoundabout,
  kNarrows,  ///< A stretch one lane wide between two passing places. Its two turns conflict throughout.
  kDeadEnd,  ///< One arm, and a turn back.
};

/// One node, or a joined cluster of them. Every place where vehicles meet each other or people is in one.
struct Junction {
  Point centre;
  IdRange<ArmId> arms;  ///< Anticlockwise.
  IdRange<TurnId> turns;
  IdRange<CrossingId> crossings;
  Range outline;  ///< In `Network::outlines`: the carriageway's surface, anticlockwise.
  Range nodes;    ///< In `Network::plan_nodes`: all that it took in, those of its inner links too.
  SignalId signal;
  JunctionKind kind = JunctionKind::kPriority;
  int8_t level = 0;
};

/// A path through a junction, from the end of one lane's centre to the start of another's.
struct Turn {
  Path path;
  LaneId from;
  LaneId to;
  MovementId movement;
  JunctionId junction;
  Range conflicts;  ///< Sorted by `other`.
  Range crossings;  ///< In `Network::crossing_conflicts`, in order along the turn.
  float speed_m_s = 0;
  Modes modes = 0;
  bool weaves =
      false;  ///< It exists so that every lane can be reached, and crosses its movement's other turns.

  // Set by `assign_control`.
  /// Bit k: it conflicts with the turn whose index is k modulo 64. So most pairs are ruled out with no
  /// search.
  uint64_t conflict_bits = 0;
  float wait_m = 0;          ///< How far in a vehicle may wait to give way; 0 if it waits at the line.
  float critical_gap_s = 0;  ///< The least gap that it accepts in a stream it gives way to.
  uint8_t rank = 0;          ///< Lower ranks go first.
  uint8_t signal_group = 0;
  bool must_stop = false;
};

enum class ConflictKind : uint8_t {
  kCross,  ///< Also side by side or head on.
  kMerge,  ///< Into one lane.
  kPart,   ///< From one lane.
  kShare,  ///< They join, run together and part again. `assign_control` tells these from `kCross`.
};

/// The stretch over which bodies on two turns of a junction can touch. It is listed from both sides. A
/// vehicle whose front is short of `enter_m`, or whose rear is past `leave_m`, is clear of any vehicle on
/// `other`.
struct Conflict {
  TurnId other;
  float enter_m = 0;
  float leave_m = 0;
  float other_enter_m = 0;
  float other_leave_m = 0;
  ConflictKind kind = ConflictKind::kCross;
  bool long_only = false;  ///< Cars and vans pass each other here; it holds if either vehicle is longer.
  bool gives_way = false;  ///< This turn yields to `other`. Set by `assign_control`.
  /// What comes off each of the four ends above where neither vehicle is longer than a van.
  std::array<uint8_t, 4> trims_dm = {};

  constexpr Conflict between_short_bodies() const {
    Conflict tight = *this;
    tight.enter_m += 0.1F * static_cast<float>(trims_dm[0]);
    tight.leave_m -= 0.1F * static_cast<float>(trims_dm[1]);
    tight.other_enter_m += 0.1F * static_cast<float>(trims_dm[2]);
    tight.other_leave_m -= 0.1F * static_cast<float>(trims_dm[3]);
    return tight;
  }
};

/// Where a turn sweeps over a crossing.
struct CrossingConflict {
  CrossingId crossing;
  float enter_m = 0;
  float leave_m = 0;
  uint32_t slices = 0;  ///< The part of the crossing where a person would be touched: see `slices_between`.
};

/// The signal groups, as bits, that are green together.
struct SignalPhase {
  uint64_t green = 0;
  float shortest_s = 0;
  float longest_s = 0;
  float fixed_s = 0;  ///< Its green under fixed-time control.
};

struct Signal {
  JunctionId junction;
  Range phases;
  float amber_s = 0;
  float clearance_s = 0;  ///< All red, after the amber.
  float offset_s = 0;     ///< Under fixed-time control, how long after midnight a cycle starts.
  bool fixed = false;     ///< An edit has put it on fixed time.
};

}  // namespace boulevard
