#pragma once

#include "motion/junctions/crossings.hpp"

/// A train takes no part in lights or gap acceptance. It closes whatever its turn meets, and is let through
/// once that is empty; until then it can stop short of the junction.
namespace boulevard {

inline constexpr float kClosingS = 25;  ///< Before a train comes.

constexpr bool is_train(const Claimant& claimant) { return claimant.vehicle.kind == AgentKind::kTrain; }

BOULEVARD_PORTABLE bool closes_crossing(const Claimant& train) {
  if (train.holds()) return true;
  return train.passage.answer != Answer::kNoRoom && (train.asks() || train.time_to_s(0) < kClosingS);
}

BOULEVARD_PORTABLE void hold_for_train(const TrafficView& t, const Claimant& own, const Claimant& train) {
  const auto conflict = conflict_between(t, own, train);
  if (!conflict || train.rear_m() > conflict->other_leave_m) return;
  if (own.holds() && can_withdraw(own)) {
    own.passage.answer = Answer::kWithdraw;
  } else if (!own.holds() ||
             (own.passage.claim == Claim::kInside && conflict->enter_m >= own.turn.wait_m + kHoldShortM)) {
    own.passage.answer = Answer::kRed;
  }
}

/// After the lights and gates have been set, and before any claim is weighed.
BOULEVARD_PORTABLE void close_for_trains(const TrafficView& t, const Claims& claims) {
  for (const Claimant train : claims) {
    if (!is_train(train)) continue;
    if (train.passage.answer != Answer::kNoRoom) train.passage.answer = Answer::kNone;
    if (!closes_crossing(train)) continue;
    for (const Claimant own : claims) {
      if (!is_train(own)) hold_for_train(t, own, train);
    }
    for (const CrossingConflict& sweep : t.net.crossing_conflicts[train.turn.crossings]) {
      CrossingState& people = t.meeting.crossings[sweep.crossing];
      if (people.listed != 0 && train.rear_m() <= sweep.leave_m) people.gate = Gate::kHurry;
    }
  }
}

/// A train goes by no forecast: whoever is in its way must have left. Trains that meet go in order of asking.
BOULEVARD_PORTABLE Verdict weigh_for_train(const TrafficView& t, const Claims& claims, const Claimant& own) {
  Verdict verdict;
  for (const Claimant other : claims) {
    if (other.passage.from == own.passage.from || !(other.goes() || other.waits_inside())) continue;
    const auto conflict = conflict_between(t, own, other);
    if (!conflict || other.rear_m() > conflict->other_leave_m) continue;
    if (!other.goes() && conflict->other_enter_m >= other.turn.wait_m + kHoldShortM) continue;
    verdict.refuse(Answer::kTaken, 0);
    if (is_stalled(t, other)) verdict.waits_for = other.passage.exit;
  }
  return verdict;
}

}  // namespace boulevard
