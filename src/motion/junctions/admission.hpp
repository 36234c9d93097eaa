#pragma once

#include "motion/junctions/claims.hpp"
#include "motion/junctions/signals.hpp"
#include "motion/traffic/blockage.hpp"

/// What a vehicle needs before its right of way is even weighed: room beyond, and a green light.
namespace boulevard {

/// After so long, room that comes free is kept for a waiting vehicle: at a green light or none, and at a red.
inline constexpr float kKeepRoomS = 25;
inline constexpr float kKeepRoomAtRedS = 90;
/// On a roundabout that stops the ring, but a lorry might otherwise never find room among the cars.
inline constexpr float kKeepRoomOnRingS = 150;
/// A long vehicle that must clear two signals at once may never see both green. After this the first governs.
inline constexpr float kChainPatienceS = 90;

/// A bus or tram cannot turn off, and the lanes of its chain may never have room at once by chance. So after
/// a while they are kept for it. One that has room already is opened now and then, in case another can empty
/// only through it, which would show as no ring of waits.
inline constexpr uint32_t kKeepChainAfterS = 30;
inline constexpr uint32_t kKeepChainCycleS = 180;
/// A lorry first tries another way, but there may be none.
inline constexpr uint32_t kKeepLorrysChainAfterS = 90;

/// A ring that is still there after so many checks has no member that can wait out of the others' way.
inline constexpr uint8_t kLastResortChecks = 36;

/// `other` has had its answer, since it is the senior.
BOULEVARD_PORTABLE int32_t kept_for_chain_cm(const TrafficView& t, const Claimant& own,
                                             const Claimant& other) {
  uint32_t waited_s = (t.now - other.passage.since) / kTicksPerSecond;
  if (other.passage.from == own.passage.from) return 0;
  if (!is_transit(other.vehicle.kind) && waited_s < kKeepLorrysChainAfterS) return 0;
  if (other.passage.answer != Answer::kNoRoom) waited_s %= kKeepChainCycleS;
  return waited_s < kKeepChainAfterS ? 0 : driving::room_cm(other.vehicle.traits);
}

/// The room on its exit lane that is kept for those who have waited longer.
BOULEVARD_PORTABLE int32_t kept_for_others_cm(const TrafficView& t, const Claims& claims, const Claimant& own,
                                              const Lights* lights) {
  int32_t kept_cm = 0;
  if (t.seconds_since(claims.first_asked) <= kKeepRoomS) return 0;
  for (const Claimant other : claims.before(own)) {
    if (other.passage.claim != Claim::kAsking || other.passage.exit != own.passage.exit) continue;
    if (other.passage.chained || !other.passage.stores) {
      kept_cm += kept_for_chain_cm(t, own, other);
      continue;
    }
    const bool red = lights != nullptr && !is_green(*lights, other.turn.signal_group);
    const float after_s = other.passage.enters_ring ? kKeepRoomOnRingS : red ? kKeepRoomAtRedS : kKeepRoomS;
    if (t.seconds_since(other.passage.since) > after_s) kept_cm += driving::room_cm(other.vehicle.traits);
  }
  return kept_cm;
}

/// A train stays out of a track where another waits to start its run, unless it can stop for that one there.
BOULEVARD_PORTABLE bool waits_for_new_train(const TrafficView& t, const Claimant& own,
                                            const LaneState& lane) {
  return own.vehicle.kind == AgentKind::kTrain && lane.kerb_plea_at + kTicksPerBeat == t.now &&
         lane.kerb_plea_m < own.vehicle.traits.length_m + driving::train_sight_m(own.passage.speed_m_s);
}

/// Where a vehicle's rear would come to stand, from the start of its exit lane, if nobody left that lane.
BOULEVARD_PORTABLE float resting_rear_m(const TrafficView& t, const Claimant& own) {
  constexpr auto kClosesUpCm = static_cast<int32_t>((driving::kMinGapM - driving::kTightGapM) * 100);
  const LaneState& lane = t.lanes[own.passage.exit];
  const int32_t room_cm = driving::room_cm(own.vehicle.traits);
  const int32_t spare_cm = t.spare_cm(own.passage.exit) - room_cm;
  const int32_t gained_cm = spare_cm < 0 ? kClosesUpCm * lane.settled : 0;
  const float booked_m =
      static_cast<float>(spare_cm + gained_cm - t.standing_tail_cm(own.passage.exit)) / 100;
  if (lane.arranged_at != t.now || lane.hindmost == kNoIndex) return booked_m;
  // One that has been let out of the lane may still stand in it.
  const int32_t yet_to_gain_cm = lane.load_cm > lane.capacity_cm ? kClosesUpCm : gained_cm;
  return maths::min(booked_m, lane.hindmost_rear_m + 3 * lane.hindmost_m_s +
                                  static_cast<float>(yet_to_gain_cm - lane.inbound_cm - room_cm) / 100);
}

/// A member of a deadlock that is let through without room stands in the junction until the ring has turned.
/// The ring never will, if it comes through the same junction again and must cross that place.
BOULEVARD_PORTABLE bool would_bar_its_ring(const TrafficView& t, const Claims& claims, const Claimant& own) {
  if (own.vehicle.ring_checks >= kLastResortChecks) return false;
  const bool stays = own.passage.stores || t.lanes[own.passage.exit].load_cm > 0;
  if (!stays) return false;
  const float rear_m = own.passage.length_m + resting_rear_m(t, own);
  for (const Claimant other : claims) {
    if (other.passage.from == own.passage.from || other.passage.exit == own.passage.exit) continue;
    if (other.vehicle.ring_checks == 0 && t.now >= t.lanes[other.passage.from].kept_until) continue;
    const auto conflict = conflict_between(t, own, other);
    if (conflict && rear_m <= conflict->leave_m) return true;
  }
  return false;
}

/// There is room if the lane will hold all who are booked on it, and its queue does not reach back to its
/// start.
BOULEVARD_PORTABLE bool has_room_beyond(const TrafficView& t, const Claims& claims, const Claimant& own,
                                        const Lights* lights) {
  if (is_cut_off(t, own.passage)) return false;
  if (own.vehicle.forced && !would_bar_its_ring(t, claims, own)) return true;
  const LaneState& lane = t.lanes[own.passage.exit];
  if ((t.now < lane.kept_until && !own.vehicle.forced) || waits_for_new_train(t, own, lane)) return false;
  if (!own.passage.stores) return lane.load_cm == 0 && t.standing_tail_cm(own.passage.exit) == 0;
  const int32_t capacity_cm = lane.capacity_cm;
  int32_t needed_cm = maths::min(driving::room_cm(own.vehicle.traits), capacity_cm);
  if (lane.load_cm + needed_cm > capacity_cm) return false;
  if (own.passage.claim == Claim::kComing) return true;
  needed_cm += kept_for_others_cm(t, claims, own, lights);
  if (lane.load_cm + needed_cm + t.standing_tail_cm(own.passage.exit) > capacity_cm) return false;
  if (lane.arranged_at != t.now || lane.hindmost == kNoIndex || lane.hindmost_m_s > driving::kCrawlMs)
    return true;
  const float clear_m =
      lane.hindmost_rear_m + 3 * lane.hindmost_m_s + driving::kMinGapM - driving::kTightGapM;
  return clear_m * 100 >= static_cast<float>(lane.inbound_cm + needed_cm);
}

BOULEVARD_PORTABLE bool faces_red(const TrafficView& t, const Claimant& own, const Lights* lights) {
  if (lights == nullptr || is_green(*lights, own.turn.signal_group)) return false;
  return !own.passage.chained || t.seconds_since(own.passage.since) < kChainPatienceS;
}

constexpr bool can_withdraw(const Claimant& own) {
  if (own.passage.chained || own.passage.front_m > 0) return false;
  return driving::stopping_m(own.vehicle.speed_m_s, driving::kFirmMs2) <= -own.passage.front_m;
}

/// Whether a vehicle's room beyond depends on others who have been let out of that lane, but are still on it.
BOULEVARD_PORTABLE bool counts_on_leavers(const TrafficView& t, const Claimant& own) {
  constexpr int32_t kAmpleCm = 2000;
  const LaneState& lane = t.lanes[own.passage.exit];
  const int32_t room_cm = own.holds() ? 0 : driving::room_cm(own.vehicle.traits);
  if (!own.passage.stores || t.spare_cm(own.passage.exit) - room_cm > kAmpleCm) return false;
  float clear_m = static_cast<float>(lane.capacity_cm) / 100 - t.tail_m(own.passage.exit);
  if (lane.arranged_at == t.now && lane.hindmost != kNoIndex)
    clear_m = maths::min(clear_m, lane.hindmost_rear_m + driving::kMinGapM - driving::kTightGapM);
  return clear_m * 100 < static_cast<float>(lane.inbound_cm + room_cm);
}

/// A lane is overfull once a driver gives back a passage whose room has gone to another, and then a tail may
/// stand in the junction behind. A second tail, across the way out of that lane, could be waiting for the
/// first. So nobody crosses that way without room that is already free.
BOULEVARD_PORTABLE void make_way_for_overfull(const TrafficView& t, const Claims& claims) {
  for (const Claimant first : claims) {
    if (first.passage.claim == Claim::kGranted || t.spare_cm(first.passage.from) >= 0) continue;
    for (const Claimant own : claims) {
      if (own.passage.from == first.passage.from || own.vehicle.forced || runs_on_rails(own.vehicle.kind))
        continue;
      if (own.holds() && !can_withdraw(own)) continue;
      if (!conflict_between(t, own, first) || !counts_on_leavers(t, own)) continue;
      own.passage.answer = own.holds() ? Answer::kWithdraw : Answer::kNoRoom;
      if (!own.holds()) own.passage.waits_for = own.passage.exit;
    }
  }
}

/// One that was let through on green gives its passage back if the light changes while it can stop.
BOULEVARD_PORTABLE bool must_withdraw(const Claimant& own, const Lights& lights) {
  return !is_green(lights, own.turn.signal_group) && can_withdraw(own);
}

}  // namespace boulevard
