#pragma once

#include "motion/traffic/way_on.hpp"

/// Lane changes by MOBIL (Kesting, Treiber and Helbing), with the route's needs as a bias.
namespace boulevard {

inline constexpr float kPoliteness = 0.25F;
inline constexpr float kChangeThresholdMs2 = 0.2F;
inline constexpr float kKerbBiasMs2 = 0.15F;  ///< Draws drivers back to the kerb side after overtaking.
inline constexpr float kPleadM = 60;          ///< For each change still needed: nearer, others make room.
/// Those who need a lane nearer the kerb wait this far short of the line, and those who need one farther out
/// wait at it. So two who each want the other's lane never stand side by side.
inline constexpr float kStaggerM = 14;

/// Something in a lane that must not be run into.
struct Neighbour {
  uint32_t slot;
  float at_m;  ///< Its rear.
  float speed_m_s;
};
constexpr Neighbour nobody() { return {kNoIndex, kFarM, 0}; }

/// What the walk along a road, from its end backwards, has met so far in one lane.
struct LaneAhead {
  Neighbour last;
  Neighbour pleader;  ///< One that needs this lane, and that the next driver who can should let in.
  float min_gap_m;
  bool has_unpassed;  ///< Somebody ahead has no passage, so nobody behind may have one.
};

struct RoadWalk {
  const Road& road;
  uint32_t end_rank = 0;
  bool has_people = false;  ///< On its verges.
  LaneAhead* lanes = nullptr;
};

/// The part of the IDM's acceleration that is owed to a leader; never positive.
BOULEVARD_PORTABLE float interaction_m_s2(const Traits& traits, float speed_m_s, float gap_m,
                                          float leader_m_s) {
  const float closing =
      (speed_m_s - leader_m_s) / (2 * std::sqrt(traits.acceleration_m_s2 * driving::kIdmBrakeMs2));
  const float wanted_m = driving::kMinGapM + maths::max(0.0F, speed_m_s * (traits.time_gap_s + closing));
  return -traits.acceleration_m_s2 * maths::square(wanted_m / maths::max(gap_m, 0.1F));
}

BOULEVARD_PORTABLE float interaction_m_s2(const Vehicle& vehicle, const Neighbour& ahead) {
  return interaction_m_s2(vehicle.traits, vehicle.speed_m_s, ahead.at_m - vehicle.along_m, ahead.speed_m_s);
}

BOULEVARD_PORTABLE Neighbour as_leader(const Vehicle& vehicle, uint32_t slot) {
  return {slot, vehicle.rear_m(), vehicle.speed_m_s};
}

/// The next vehicle in a lane from `rank` backwards, if it is near enough to matter.
BOULEVARD_PORTABLE const Vehicle* follower_in(const TrafficView& t, const RoadWalk& walk, uint32_t rank,
                                              uint32_t lane_index) {
  const float farthest_m = t.vehicles[index_of(t.order[rank])].along_m - 20 - 6 * walk.road.speed_m_s;
  while (++rank < walk.end_rank) {
    const Vehicle& other = t.vehicles[index_of(t.order[rank])];
    if (other.along_m < farthest_m) break;
    if (has_lane(other.lanes, lane_index)) return &other;
  }
  return nullptr;
}

/// Whether a driver may pass through a lane that is not for it, to one beyond: a bus or tram lane, or one
/// that has been shut with its own.
BOULEVARD_PORTABLE bool may_cross(const TrafficView& t, const Vehicle& vehicle, LaneId lane) {
  const Modes modes = t.net.lanes[lane].modes;
  if ((modes & (kBus | kTram)) != 0) return !runs_on_rails(vehicle.kind);
  return (modes & kLeaver) != 0 && (t.net.lanes[vehicle.lane].modes & mode_of(vehicle.kind)) == 0;
}

struct ChangeVerdict {
  bool safe = false;
  float gain_m_s2 = 0;
};

BOULEVARD_PORTABLE ChangeVerdict judge_change(const TrafficView& t, const RoadWalk& walk, uint32_t rank,
                                              uint32_t target, bool needed) {
  const uint32_t slot = index_of(t.order[rank]);
  const Vehicle& vehicle = t.vehicles[slot];
  const LaneId lane = walk.road.lanes[target];
  if (target >= walk.road.lanes.count) return {};
  if ((t.net.lanes[lane].modes & mode_of(vehicle.kind)) == 0 && !(needed && may_cross(t, vehicle, lane)))
    return {};
  if (is_blocked_ahead(t, lane, vehicle) && !is_blocked_ahead(t, vehicle.lane, vehicle)) return {};
  const Neighbour& ahead = walk.lanes[target].last;
  const float own_m_s2 = interaction_m_s2(vehicle, ahead);
  if (ahead.at_m - vehicle.along_m < 1 || own_m_s2 < -driving::kSafeMs2 - (needed ? 2 : 0)) return {};
  if (vehicle.to_line_m - t.tail_m(lane) < driving::stopping_m(vehicle.speed_m_s, driving::kSafeMs2) &&
      t.tail_m(lane) > 0) {
    return {};
  }
  float gain_m_s2 = own_m_s2 - interaction_m_s2(vehicle, walk.lanes[vehicle.lane_index].last);
  const bool has_room = t.spare_cm(lane) >= driving::room_cm(vehicle.traits);
  if (!needed && (!has_room || gain_m_s2 < -kKerbBiasMs2)) return {};

  if (const Vehicle* follower = follower_in(t, walk, rank, target)) {
    const float after_m_s2 = interaction_m_s2(*follower, as_leader(vehicle, slot));
    const bool both_stand = follower->speed_m_s < driving::kStandingMs;
    if (needed && follower->speed_m_s < driving::kCrawlMs && is_tired_of(t, *follower, slot)) return {};
    if (follower->passes() || vehicle.rear_m() - follower->along_m < 0.5F) return {};
    if (after_m_s2 < -driving::kSafeMs2 && !(needed && both_stand)) return {};
    gain_m_s2 += kPoliteness * (after_m_s2 - interaction_m_s2(*follower, ahead));
  } else if (t.lanes[lane].inbound_cm > 0) {
    // One that is still before the junction behind may come at the limit.
    const float gap_m = vehicle.rear_m() + 8;
    if (interaction_m_s2(vehicle.traits, walk.road.speed_m_s, gap_m, vehicle.speed_m_s) <
            -driving::kSafeMs2 &&
        vehicle.speed_m_s > driving::kStandingMs) {
      return {};
    }
  }
  return {true, gain_m_s2};
}

BOULEVARD_PORTABLE void start_change(const TrafficView& t, const RoadWalk& walk, Vehicle& vehicle,
                                     uint32_t target) {
  const LaneId lane = walk.road.lanes[target];
  vehicle.left_m += t.net.lanes[vehicle.lane].left_m - t.net.lanes[lane].left_m;
  vehicle.lane = lane;
  vehicle.lane_index = static_cast<uint8_t>(target);
  vehicle.lanes |= static_cast<uint8_t>(1U << target);
  vehicle.wished = 0;
}

/// How far a vehicle in the wrong lane may go. One that learns of it late stops as soon as firm braking lets
/// it.
BOULEVARD_PORTABLE float wrong_lane_stop_m(const Road& road, const Vehicle& vehicle) {
  const bool staggers = changes_to(vehicle.good_lanes, vehicle.lane_index) < 0 && !vehicle.arrives() &&
                        road.path.length_m > kStaggerM + vehicle.traits.length_m + 1;
  if (!staggers) return kFarM;
  return maths::max(vehicle.to_line_m - kStaggerM, driving::stopping_m(vehicle.speed_m_s, driving::kFirmMs2));
}

/// The lane that a driver who is free to choose likes best: its own, or one beside it.
BOULEVARD_PORTABLE uint32_t best_lane(const TrafficView& t, RoadWalk& walk, uint32_t rank,
                                      bool near_junction) {
  const Vehicle& vehicle = t.vehicles[index_of(t.order[rank])];
  const uint32_t own = vehicle.lane_index;
  uint32_t best = own;
  float most_m_s2 = kChangeThresholdMs2;
  for (const uint32_t target : {own - 1, own + 1}) {
    if (target >= walk.road.lanes.count) continue;
    if (!has_lane(vehicle.good_lanes, target) && near_junction) continue;
    const ChangeVerdict verdict = judge_change(t, walk, rank, target, false);
    const bool fast_road = walk.road.speed_m_s > from_kmh(65);
    float bias_m_s2 = !fast_road ? 0 : target < own ? kChangeThresholdMs2 + kKerbBiasMs2 : -kKerbBiasMs2;
    if (vehicle.kind == AgentKind::kBus)
      bias_m_s2 =
          bus_dislike(t, walk.road, vehicle.lane) - bus_dislike(t, walk.road, walk.road.lanes[target]);
    if (verdict.safe && verdict.gain_m_s2 + bias_m_s2 > most_m_s2) {
      most_m_s2 = verdict.gain_m_s2 + bias_m_s2;
      best = target;
    }
  }
  return best;
}

BOULEVARD_PORTABLE void consider_lane_change(const TrafficView& t, RoadWalk& walk, uint32_t rank) {
  const uint32_t slot = index_of(t.order[rank]);
  Vehicle& vehicle = t.vehicles[slot];
  const uint32_t own = vehicle.lane_index;
  if (vehicle.along_m < 0 || vehicle.lanes != 1U << own) return;
  const bool looks_round = vehicle.speed_m_s >= 1 && vehicle.held == 0 && t.is_turn_of(vehicle.agent, 2);
  if (has_lane(vehicle.good_lanes, own) && !looks_round) return;
  const int changes = changes_to(vehicle.good_lanes, own);
  const float left_to_go_m = maths::min(vehicle.to_line_m, vehicle.to_goal_m);
  // Drivers sort themselves for the junction from about twenty seconds before it.
  const float sorting_m = maths::max(150.0F, 20 * vehicle.speed_m_s);
  const auto steps = static_cast<float>(changes < 0 ? -changes : changes);
  if (changes != 0 && left_to_go_m < sorting_m * steps) {
    const uint32_t target = changes > 0 ? own + 1 : own - 1;
    const bool urgent =
        left_to_go_m < (kPleadM + 4 * vehicle.speed_m_s) * steps || vehicle.stopped_since != t.now;
    // A car stops in the lane that it is in, unless it is to park. A bus tries until it has opened its doors.
    if (vehicle.arrives() && (is_transit(vehicle.kind) ? vehicle.awaits_route : left_to_go_m < kStaggerM) &&
        t.journeys[slot].berthing != Berthing::kBound)
      return;
    const ChangeVerdict verdict = judge_change(t, walk, rank, target, true);
    if (verdict.safe && (urgent || verdict.gain_m_s2 > -1.5F)) {
      start_change(t, walk, vehicle, target);
    } else if (urgent && vehicle.held == 0) {
      walk.lanes[target].pleader = as_leader(vehicle, slot);
    }
    return;
  }

  if (!looks_round || runs_on_rails(vehicle.kind) || left_to_go_m < 20 + 4 * vehicle.speed_m_s) return;
  const uint32_t best = best_lane(t, walk, rank, left_to_go_m < 2 * sorting_m);
  if (best != own) start_change(t, walk, vehicle, best);
}

}  // namespace boulevard
