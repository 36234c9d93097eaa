#pragma once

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

/// The lane that a standing vehicle, first in its line, waits for.
BOULEVARD_PORTABLE LaneId lane_waited_for(const TrafficView& t, uint32_t slot) {
  const Vehicle& vehicle = t.vehicles[slot];
  for (uint32_t k = 0; k < vehicle.held + vehicle.wished; ++k) {
    if (t.passage(slot, k).waits_for) return t.passage(slot, k).waits_for;
  }
  if (vehicle.wished > 0 || vehicle.passes() || t.following.gap_m[slot] < vehicle.to_line_m) return {};
  const int changes = changes_to(vehicle.good_lanes, vehicle.lane_index);
  return changes == 0 ? LaneId() : LaneId(changes > 0 ? vehicle.lane.index + 1 : vehicle.lane.index - 1);
}

BOULEVARD_PORTABLE bool is_stuck(const TrafficView& t, const Vehicle& vehicle) {
  return t.seconds_since(vehicle.stopped_since) >= kStuckS;
}

BOULEVARD_PORTABLE void note_wait(const TrafficView& t, uint32_t rank) {
  const uint32_t slot = index_of(t.order[rank]);
  const Vehicle& vehicle = t.vehicles[slot];
  if (!is_stuck(t, vehicle)) return;
  if (const LaneId lane = lane_waited_for(t, slot)) {
    atomic_min(t.lane_extras[vehicle.booked].waits_for, stamped(t.now, lane.index));
  }
  if (!is_transit(vehicle.kind)) return;
  // A long body lies over lanes that it is not booked on, and those wait for the one that it is.
  for (uint32_t k = 0; k < vehicle.entered; ++k)
    atomic_min(t.lane_extras[t.passage(slot, k).from].waits_for, stamped(t.now, vehicle.booked.index));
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
  }
  if (vehicle.forced) {
    const LaneId exit = t.passage(slot, vehicle.held + vehicle.wished - 1U).exit;
    atomic_exchange(t.lanes[exit].kept_until, t.now + kDeadlockCheckTicks + kTicksPerBeat);
  }
}

}  // namespace boulevard
