#pragma once

#include "motion/junctions/right_of_way.hpp"
#include "motion/traffic/way_on.hpp"

/// Finds rings of lanes in which each first vehicle waits for the next lane to move, and breaks them.
///
/// On the first finding, a member that has another way on with room takes it. If the ring is still there at
/// the next check, all its members are let through without room beyond. Each then frees the room that the one
/// behind needs, so the ring turns by one vehicle, at tight gaps where a lane is overfull; and so on until
/// one can leave. A ring may pass through a crossing: a driver waits for people on it, they wait for a
/// vehicle that stands across it, and that one for its lane beyond.
namespace boulevard {

inline constexpr Tick kDeadlockCheckTicks = 50;
inline constexpr float kStuckS = 8;
inline constexpr float kLendSeniorityS = 120;
inline constexpr uint32_t kLongestRing = 512;
inline constexpr Tick kSameDeadlockTicks =
    1800;  ///< A ring that closes again within this is not counted again.

BOULEVARD_PORTABLE bool is_stuck(const TrafficView& t, const Vehicle& vehicle) {
  return t.seconds_since(vehicle.stopped_since) >= kStuckS;
}

/// Whether one that stands is kept there by a holder that does: behind it, or short of their conflict.
BOULEVARD_PORTABLE bool stands_for(const TrafficView& t, const Claimant& own, const Claimant& other) {
  if (other.slot == own.slot || !is_stalled(t, other)) return false;
  if (own.passage.claim == Claim::kGranted) {
    if (own.passage.leader == other.slot) return own.passage.gap_m < 2 * driving::kMinGapM;
    if (own.passage.hold_m > 1) return false;
  } else if (own.passage.waits_for) {
    return own.passage.waits_for == other.passage.exit;
  } else if (own.passage.answer != Answer::kRed || !is_stuck(t, other.vehicle)) {
    return false;  // A red light counts, or a ring would come and go with the signal and never be broken.
  }
  const auto conflict = conflict_between(t, own, other);
  return conflict && own.rear_m() <= conflict->leave_m && other.rear_m() <= conflict->other_leave_m;
}

/// For a junction, before a check. One that stands in it may have all the room that it needs, and stand for
/// another that has none. Then that one's lane is what it waits for, and so does whoever waits for it.
BOULEVARD_PORTABLE void trace_waits(const TrafficView& t, const Claims& claims) {
  for (const Claimant own : claims) {
    if (own.vehicle.stopped_since == t.now || own.passage.answer == Answer::kNoRoom) continue;
    for (const Claimant other : claims.before(own)) {
      if (other.passage.claim != Claim::kGranted) break;
      if (!stands_for(t, own, other)) continue;
      own.passage.waits_for = other.passage.waits_for ? other.passage.waits_for : other.passage.exit;
      break;
    }
  }
}

/// The lane that a standing vehicle, first in its line, waits for.
BOULEVARD_PORTABLE LaneId lane_waited_for(const TrafficView& t, uint32_t slot) {
  const Vehicle& vehicle = t.vehicles[slot];
  for (uint32_t k = 0; k < vehicle.held + vehicle.wished; ++k) {
    const Passage& passage = t.passage(slot, k);
    if (passage.waits_for && passage.claim != Claim::kGranted) return passage.waits_for;
  }
  if (vehicle.wished > 0 || vehicle.passes() || t.following.gap_m[slot] < vehicle.to_line_m) return {};
  const int changes = changes_to(vehicle.good_lanes, vehicle.lane_index);
  return changes == 0 ? LaneId() : LaneId(changes > 0 ? vehicle.lane.index + 1 : vehicle.lane.index - 1);
}

BOULEVARD_PORTABLE void note_wait(const TrafficView& t, uint32_t rank) {
  const uint32_t slot = index_of(t.order[rank]);
  const Vehicle& vehicle = t.vehicles[slot];
  if (!is_stuck(t, vehicle)) return;
  if (const LaneId lane = lane_waited_for(t, slot)) {
    atomic_min(t.lane_extras[vehicle.booked].waits_for, stamped(t.now, lane.index));
  }
  // A body may lie over lanes that it is not booked on, and those wait for what it does.
  for (uint32_t k = 0; k < vehicle.entered; ++k) {
    const Passage& passage = t.passage(slot, k);
    if (!is_transit(vehicle.kind) && passage.front_m > vehicle.traits.length_m + driving::kMinGapM) continue;
    const LaneId lane = passage.waits_for ? passage.waits_for : vehicle.booked;
    atomic_min(t.lane_extras[passage.from].waits_for, stamped(t.now, lane.index));
  }
}

/// Where merge follows merge, each halves what is left for those behind, and the last would wait for ever. So
/// a driver who has waited very long lends that seniority to all whom the wait depends on.
BOULEVARD_PORTABLE void lend_seniority(const TrafficView& t, uint32_t rank) {
  const uint32_t slot = index_of(t.order[rank]);
  const Vehicle& vehicle = t.vehicles[slot];
  if (t.seconds_since(vehicle.stopped_since) < kLendSeniorityS) return;
  LaneId lane = lane_waited_for(t, slot);
  for (uint32_t step = 0; lane && step < kLongestRing / 8; ++step) {
    LaneExtras& extras = t.lane_extras[lane];
    atomic_min(extras.waited_since, stamped(t.now, vehicle.stopped_since));
    lane = is_fresh(extras.waits_for, t.now) ? LaneId(index_of(extras.waits_for)) : LaneId();
  }
}

/// The lowest lane of the ring that `start` is on; none if its waits lead to a lane that can move.
BOULEVARD_PORTABLE LaneId ring_through(const TrafficView& t, LaneId start) {
  LaneId lane = start;
  LaneId lowest = start;
  for (uint32_t step = 0; step < kLongestRing; ++step) {
    const Word64 next = t.lane_extras[lane].waits_for;
    if (!is_fresh(next, t.now)) break;
    lane = LaneId(index_of(next));
    if (lane == start) return lowest;
    lowest = maths::min(lowest, lane);
  }
  return {};
}

BOULEVARD_PORTABLE void break_deadlock(const TrafficView& t, uint32_t rank) {
  const uint32_t slot = index_of(t.order[rank]);
  Vehicle& vehicle = t.vehicles[slot];
  if (vehicle.wished == 0) return;
  const Word64 lent = t.lane_extras[vehicle.booked].waited_since;
  for (uint32_t k = 0; k < vehicle.wished && is_fresh(lent, t.now); ++k) {
    Passage& wish = t.passage(slot, vehicle.held + k);
    wish.since = maths::min(wish.since, index_of(lent));
  }
  // A member that is being let through waits for nothing, and keeps its room until it has gone.
  if (!vehicle.forced) {
    const LaneId lowest = is_stuck(t, vehicle) ? ring_through(t, vehicle.booked) : LaneId();
    vehicle.ring_checks = lowest ? 1 + maths::min<uint8_t>(vehicle.ring_checks, 1) : 0;
    vehicle.forced = vehicle.ring_checks > 1;
    LaneExtras& lane = t.lane_extras[vehicle.booked];
    if (lowest == vehicle.booked) {
      if (lane.found_at == 0 || t.now - lane.found_at > kSameDeadlockTicks)
        t.deadlocks.send(slot, {t.net.lanes[lowest].road});
      lane.found_at = t.now;
    }
  } else if (vehicle.ring_checks < kLastResortChecks && ring_through(t, vehicle.booked)) {
    ++vehicle.ring_checks;
  }
  if (vehicle.forced) {
    const LaneId exit = t.passage(slot, vehicle.held + vehicle.wished - 1U).exit;
    atomic_exchange(t.lanes[exit].kept_until, t.now + kDeadlockCheckTicks + kTicksPerBeat);
  }
}

}  // namespace boulevard
