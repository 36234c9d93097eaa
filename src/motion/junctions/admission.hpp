#pragma once

#include "motion/junctions/claims.hpp"
#include "motion/junctions/signals.hpp"
#include "motion/traffic/blockage.hpp"

/// What a vehicle needs before its right of way is even weighed: room beyond, and a green light.
namespace boulevard {

/// After so long, room that comes free is kept for a waiting vehicle: at a green light or none, and at a red.
inline constexpr float kKeepRoomS = 25;
inline constexpr float kKeepRoomAtRedS = 90;
/// A long vehicle that must clear two signals at once may never see both green. After this the first governs.
inline constexpr float kChainPatienceS = 90;

/// A bus or tram cannot turn off, and the lanes of its chain may never have room at once by chance. So after
/// a while they are kept for it. One that has room already is opened now and then, in case another can empty
/// only through it, which would show as no ring of waits.
inline constexpr uint32_t kKeepChainAfterS = 30;
inline constexpr uint32_t kKeepChainCycleS = 180;

/// `other` has had its answer, since it is the senior.
BOULEVARD_PORTABLE int32_t kept_for_chain_cm(const TrafficView& t, const Claimant& own,
                                             const Claimant& other) {
  if (!is_transit(other.vehicle.kind) || other.passage.from == own.passage.from) return 0;
  uint32_t waited_s = (t.now - other.passage.since) / kTicksPerSecond;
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
    if (t.seconds_since(other.passage.since) > (red ? kKeepRoomAtRedS : kKeepRoomS) &&
        !other.passage.enters_ring) {
      kept_cm += driving::room_cm(other.vehicle.traits);
    }
  }
  return kept_cm;
}

/// A train stays out of a track where another waits to start its run, unless it can stop for that one there.
BOULEVARD_PORTABLE bool waits_for_new_train(const TrafficView& t, const Claimant& own,
                                            const LaneState& lane) {
  return own.vehicle.kind == AgentKind::kTrain && lane.kerb_plea_at + kTicksPerBeat == t.now &&
         lane.kerb_plea_m < own.vehicle.traits.length_m + driving::train_sight_m(own.passage.speed_m_s);
}

/// There is room if the lane will hold all who are booked on it, and its queue does not reach back to its
/// start.
BOULEVARD_PORTABLE bool has_room_beyond(const TrafficView& t, const Claims& claims, const Claimant& own,
                                        const Lights* lights) {
  if (is_cut_off(t, own.passage)) return false;
  if (own.vehicle.forced) return true;
  const LaneState& lane = t.lanes[own.passage.exit];
  if (t.now < lane.kept_until || waits_for_new_train(t, own, lane)) return false;
  if (!own.passage.stores) return lane.load_cm == 0;
  const int32_t capacity_cm = lane.capacity_cm;
  int32_t needed_cm = maths::min(driving::room_cm(own.vehicle.traits), capacity_cm);
  if (lane.load_cm + needed_cm > capacity_cm) return false;
  if (own.passage.claim == Claim::kComing) return true;
  needed_cm += kept_for_others_cm(t, claims, own, lights);
  if (lane.load_cm + needed_cm > capacity_cm) return false;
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

/// One that was let through on green gives its passage back if the light changes while it can stop.
BOULEVARD_PORTABLE bool must_withdraw(const Claimant& own, const Lights& lights) {
  return !is_green(lights, own.turn.signal_group) && can_withdraw(own);
}

}  // namespace boulevard
