#pragma once

#include "motion/junctions/admission.hpp"
#include "motion/junctions/keep_apart.hpp"

/// Priority and gap acceptance between vehicles.
namespace boulevard {

/// A driver who has waited this long is let in: those with priority hold back.
inline constexpr float kPatienceS = 50;
/// Between equals, a stream keeps a conflict for this long before the other side gets it.
inline constexpr float kTakeTurnsS = 6;
/// A critical gap is measured from the passing of one vehicle's front. Its rear clears about this much later,
/// and the driver who waits moves off about when it does.
inline constexpr float kGapAlreadyUsedS = 0.9F;
/// How much later than a vehicle's arrival another may be forecast to clear its way. It slows for the
/// difference.
inline constexpr float kCrossSlackS = 2.0F;
inline constexpr float kMergeSlackS = 3.0F;

inline constexpr float kSlowTurnMs = 9;
inline constexpr float kGapBeforeSlowTurnS = 3.7F;  ///< About as at a roundabout.

struct Verdict {
  Answer answer = Answer::kGo;
  float first_obstacle_m = kFarM;  ///< Along the turn: where the first conflict starts that it may not enter.
  LaneId waits_for;                ///< The exit of a vehicle that stands in its way.

  constexpr void refuse(Answer reason, float at_m) {
    if (answer == Answer::kGo || reason == Answer::kGiveWay) answer = reason;
    first_obstacle_m = maths::min(first_obstacle_m, at_m);
  }
};

BOULEVARD_PORTABLE bool insists(const TrafficView& t, const Claimant& claimant, const Lights* lights) {
  if (claimant.passage.claim == Claim::kInside && lights != nullptr &&
      !is_green(*lights, claimant.turn.signal_group)) {
    return true;
  }
  // Time at a red light does not count.
  const Tick since =
      lights != nullptr ? maths::max(claimant.passage.since, lights->since) : claimant.passage.since;
  return claimant.asks() && (claimant.vehicle.forced || t.seconds_since(since) > kPatienceS);
}

BOULEVARD_PORTABLE bool is_stalled(const TrafficView& t, const Claimant& holder) {
  return t.seconds_since(maths::max(holder.vehicle.stopped_since, holder.passage.since)) > 2;
}

/// Against one that has been let in, wholly or as far as its waiting place. Returns the time until it is
/// clear.
BOULEVARD_PORTABLE float weigh_holder(const TrafficView& t, const Claimant& own, const Claimant& other,
                                      const Conflict& conflict, Verdict& verdict) {
  if (other.rear_m() > conflict.other_leave_m) return 0;
  if (other.waits_inside()) {
    if (conflict.other_enter_m < other.turn.wait_m + kHoldShortM) verdict.refuse(Answer::kTaken, 0);
    return 0;
  }

  if (other.passage.claim != Claim::kGranted) {  // Two offers of one beat would have no order between them.
    verdict.refuse(Answer::kTaken, conflict.enter_m);
    return 0;
  }
  if (conflict.kind == ConflictKind::kPart) return 0;
  const bool merges = conflict.kind != ConflictKind::kCross;
  const float out_m =
      (merges ? conflict.other_enter_m : conflict.other_leave_m) + other.vehicle.traits.length_m;
  const float clear_s = other.time_to_s(out_m);
  const bool stalled = is_stalled(t, other);
  const float slack_s = merges ? kMergeSlackS : kCrossSlackS;
  if (stalled) verdict.waits_for = other.passage.exit;
  if (stalled || clear_s > own.time_to_s(conflict.enter_m) + slack_s)
    verdict.refuse(Answer::kTaken, conflict.enter_m);
  return clear_s;
}

/// The long gaps are for streams that go straight through at speed. A shorter one does before a vehicle that
/// must slow for its turn anyway.
constexpr float critical_gap_s(const Claimant& own, const Claimant& other) {
  return other.passage.speed_m_s < kSlowTurnMs ? maths::min(own.turn.critical_gap_s, kGapBeforeSlowTurnS)
                                               : own.turn.critical_gap_s;
}

/// Whether one with priority is really coming. One that is itself held up keeps its priority only over a
/// later arrival or a lower rank, so that four who each give way to the next cannot all wait, and a slow
/// queue zips.
BOULEVARD_PORTABLE bool keeps_priority(const TrafficView& t, const Claimant& own, const Claimant& other,
                                       bool senior) {
  if (other.passage.claim == Claim::kComing) {
    return other.vehicle.speed_m_s > driving::kStandingMs && !other.turn.must_stop;
  }
  if (senior || own.passage.enters_ring) return true;
  if (other.vehicle.speed_m_s > driving::kCrawlMs) return true;
  return other.turn.rank < own.turn.rank && t.seconds_since(own.passage.since) < 2 * kTakeTurnsS;
}

/// Whether one that asked earlier and was refused is now to be let in ahead of `own`.
BOULEVARD_PORTABLE bool is_due(const TrafficView& t, const Junction& junction, const Claimant& own,
                               const Claimant& other, const Lights* lights) {
  if (insists(t, other, lights)) return true;
  const auto theirs = conflict_between(t, other, own);
  if (!theirs || theirs->gives_way || other.passage.answer != Answer::kTaken) return false;
  return junction.kind == JunctionKind::kAllWayStop || t.seconds_since(other.passage.since) > kTakeTurnsS;
}

BOULEVARD_PORTABLE bool could_go(const Claimant& claimant) {
  const Answer answer = claimant.passage.answer;
  return answer != Answer::kRed && answer != Answer::kNoRoom &&
         (claimant.holds() || claimant.vehicle.chain_open);
}

BOULEVARD_PORTABLE bool is_settled(const Claimant& own, const Claimant& other, const Conflict& conflict,
                                   bool senior) {
  if (own.rear_m() > conflict.leave_m) return true;
  // Those who wait inside have settled their first stretch with each other, and go before those behind them.
  return own.holds() && (conflict.kind == ConflictKind::kPart || (other.waits_inside() && !senior));
}

/// Whether `other` reaches the conflict too soon after `own` could start.
BOULEVARD_PORTABLE bool leaves_no_gap(const Claimant& own, const Claimant& other, const Conflict& conflict,
                                      float start_s) {
  return other.time_to_s(conflict.other_enter_m) - start_s < critical_gap_s(own, other) - kGapAlreadyUsedS;
}

BOULEVARD_PORTABLE Verdict weigh_vehicles(const TrafficView& t, const Junction& junction,
                                          const Claims& claims, const Claimant& own, const Lights* lights) {
  Verdict verdict;
  const bool insistent = insists(t, own, lights);
  float start_s = own.time_to_s(own.turn.wait_m);
  bool senior = true;
  for (const Claimant other : claims) {
    if (&other.passage == &own.passage) senior = false;
    if (other.slot == own.slot) continue;
    if (other.passage.turn == own.passage.turn) {
      if (senior && other.passage.claim == Claim::kInside) verdict.refuse(Answer::kTaken, 0);
      continue;
    }
    const auto conflict = conflict_between(t, own, other);
    if (!conflict || is_settled(own, other, *conflict, senior)) continue;
    if (other.goes() || other.waits_inside()) {
      start_s = maths::max(start_s, weigh_holder(t, own, other, *conflict, verdict));
      if (!other.goes() && !own.holds() && conflict->enter_m < own.turn.wait_m + kHoldShortM)
        verdict.first_obstacle_m = 0;
    }
    if (other.goes() || !could_go(other) || conflict->kind == ConflictKind::kPart) continue;
    if (senior && is_due(t, junction, own, other, lights)) {
      verdict.refuse(Answer::kGiveWay, 0);
    } else if (conflict->gives_way && !insistent && keeps_priority(t, own, other, senior) &&
               leaves_no_gap(own, other, *conflict, start_s)) {
      verdict.refuse(Answer::kGiveWay, conflict->enter_m);
    }
  }
  return verdict;
}

}  // namespace boulevard
