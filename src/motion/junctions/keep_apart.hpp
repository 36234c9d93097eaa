#pragma once

#include "motion/junctions/claims.hpp"

/// Tells each vehicle whom to follow through a junction, and where to wait for those that were let in before
/// it. This alone keeps bodies apart there: the forecasts behind a grant only make waiting rare.
namespace boulevard {

inline constexpr float kHoldShortM = 0.3F;
inline constexpr float kLateBrakeMs2 = 6;
inline constexpr float kTightTurnMs = 3.6F;
/// By this much the two sides of a conflict differ in length merely from the angle at which they meet.
inline constexpr float kUnevenM = 2;
inline constexpr float kFallInM = 2;
inline constexpr float kFallInS = 0.45F;  ///< An imagined time gap, at which a driver brakes gently.

BOULEVARD_PORTABLE void hold_within(Passage& passage, float distance_m) {
  passage.hold_m = maths::min(passage.hold_m, distance_m);
}

BOULEVARD_PORTABLE void follow_claimant(const TrafficView& t, const Claimant& own, const Claimant& other,
                                        float gap_m) {
  // In a turn tight enough to be this slow, the way along the path is much longer than the way between the
  // bodies.
  if (other.passage.front_m > 0)
    gap_m -= maths::clamp((kTightTurnMs - other.passage.speed_m_s) * 3, 0.0F, 3.0F);
  Passage& passage = own.passage;
  if (gap_m >= passage.gap_m)
    return hold_within(passage, driving::room_behind_m(gap_m, other.vehicle.speed_m_s));
  if (passage.leader != kNoIndex) {
    hold_within(passage, driving::room_behind_m(passage.gap_m, t.vehicles[passage.leader].speed_m_s));
  }
  passage.leader = other.slot;
  passage.gap_m = gap_m;
}

/// The gap to another on a turn that shares a stretch with this one, measured from a place that is the same
/// on both.
constexpr float gap_from_m(const Claimant& own, float own_mark_m, const Claimant& other, float other_mark_m) {
  return (own_mark_m - own.passage.front_m) - (other_mark_m - other.rear_m());
}

/// Behind one from the same lane, for as long as their ways are one.
BOULEVARD_PORTABLE void follow_from_lane(const TrafficView& t, const Claimant& own, const Claimant& other) {
  float gap_m = gap_from_m(own, 0, other, 0);
  if (own.passage.turn != other.passage.turn) {
    const auto conflict = conflict_between(t, own, other);
    if (other.rear_m() > (conflict ? conflict->other_leave_m : 0)) return;
    if (conflict && other.rear_m() > 0) {
      gap_m =
          maths::min(gap_m, gap_from_m(own, conflict->leave_m, other, conflict->other_leave_m) + kUnevenM);
    }
  }
  follow_claimant(t, own, other, gap_m);
}

/// Stays out of a conflict until the other's rear is past `out_m`. A driver who sees that it will be by then
/// does not brake, for as long as a hard stop is still possible. One who stands moves off so as to come just
/// in time.
BOULEVARD_PORTABLE void wait_for(const Claimant& own, const Claimant& other, float enter_m, float out_m) {
  const float to_conflict_m = enter_m - kHoldShortM - own.passage.front_m;
  const bool clearing = other.vehicle.speed_m_s > driving::kStandingMs;
  const bool in_time = other.time_to_s(out_m + other.vehicle.traits.length_m) <= own.time_to_s(enter_m);
  const float next_m_s =
      own.vehicle.speed_m_s + driving::acceleration_m_s2(own.vehicle.traits, own.passage) * kBeatS;
  if (clearing && in_time && to_conflict_m > next_m_s * kBeatS + driving::stopping_m(next_m_s, kLateBrakeMs2))
    return;
  const bool bides = clearing && !in_time && own.vehicle.speed_m_s < driving::kStandingMs;
  hold_within(own.passage, bides ? 0 : to_conflict_m);
}

BOULEVARD_PORTABLE void keep_clear_of(const TrafficView& t, const Claimant& own, const Claimant& other) {
  const auto conflict = conflict_between(t, own, other);
  if (!conflict || own.rear_m() > conflict->leave_m) return;
  const bool merges = conflict->kind == ConflictKind::kMerge;
  if (!merges && other.rear_m() > conflict->other_leave_m) return;
  if (conflict->kind == ConflictKind::kCross)
    return wait_for(own, other, conflict->enter_m, conflict->other_leave_m);
  const float from_start_m = gap_from_m(own, conflict->enter_m, other, conflict->other_enter_m);
  const float from_end_m = gap_from_m(own, conflict->leave_m, other, conflict->other_leave_m);
  const float gap_m =
      merges ? maths::min(from_end_m, from_start_m + 2 * kUnevenM) : maths::min(from_end_m, from_start_m) - 1;
  const bool behind = gap_m > driving::kMinGapM + 0.3F * own.vehicle.speed_m_s;
  if (behind || own.passage.front_m > conflict->enter_m) return follow_claimant(t, own, other, gap_m);
  if (merges && own.passage.front_m < -kFallInM) {
    // It falls in behind while still on its way, so that a zip need not stop at the line.
    follow_claimant(t, own, other, driving::kMinGapM + kFallInS * own.vehicle.speed_m_s);
  }
  wait_for(own, other, conflict->enter_m, conflict->other_enter_m + driving::kMinGapM);
}

/// The holders that the walk through a junction's claims has passed, as bits modulo 64. Most claims meet
/// none.
struct Seniors {
  uint64_t turns = 0;
  uint64_t lanes = 0;  ///< That they come from.
};

/// Is called for each claim in turn.
BOULEVARD_PORTABLE void keep_apart(const TrafficView& t, const Claims& claims, const Claimant& own,
                                   Seniors& seniors) {
  own.passage.leader = kNoIndex;
  own.passage.gap_m = kFarM;
  own.passage.hold_m = own.waits_inside() ? own.turn.wait_m - own.passage.front_m : kFarM;
  const bool let_in = own.goes() || own.waits_inside();
  const uint64_t lane = uint64_t{1} << own.passage.from.index % 64;
  const uint64_t met = (seniors.lanes & lane) | (seniors.turns & own.turn.conflict_bits) * any_of(let_in);
  seniors.turns |= uint64_t{any_of(own.holds())} << own.passage.turn.index % 64;
  seniors.lanes |= lane * any_of(own.holds());
  if (met == 0) return;

  for (const Claimant other : claims) {
    if (&other.passage == &own.passage || !other.holds()) break;
    if (other.slot == own.slot) continue;
    if (other.passage.from == own.passage.from) {
      // One that gave its passage back and got it again is junior to those behind it, who kept theirs.
      const bool is_ahead = own.passage.front_m >= other.passage.front_m;
      if (!is_ahead || own.passage.front_m > 0)
        follow_from_lane(t, is_ahead ? other : own, is_ahead ? own : other);
    } else if (let_in && other.passage.claim == Claim::kGranted) {
      keep_clear_of(t, own, other);
    }
  }
}

}  // namespace boulevard
