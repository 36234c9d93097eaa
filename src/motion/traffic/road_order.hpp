#pragma once

#include "motion/traffic/advance.hpp"
#include "motion/traffic/lane_change.hpp"
#include "motion/traffic/requests.hpp"

/// The second phase of a beat. A road owns the gaps on it: it puts its vehicles in order, and goes through
/// them from the front, so that each decides knowing what those ahead have decided.
namespace boulevard {

/// The vehicle to follow and the place to stop short of. Of several vehicles, the nearest is followed, and
/// each other one bounds the distance by where it could stop.
struct Outlook {
  uint32_t leader = kNoIndex;
  float gap_m = kFarM;
  float stop_m = kFarM;

  constexpr void stop_within(float distance_m) { stop_m = maths::min(stop_m, distance_m); }

  BOULEVARD_PORTABLE void follow(const TrafficView& t, uint32_t other, float other_gap_m) {
    if (other == kNoIndex) return;
    uint32_t farther = other;
    float farther_m = other_gap_m;
    if (other_gap_m < gap_m) {
      farther = leader;
      farther_m = gap_m;
      leader = other;
      gap_m = other_gap_m;
    }
    if (farther != kNoIndex && farther != leader) {
      stop_within(driving::room_behind_m(farther_m, t.vehicles[farther].speed_m_s));
    }
  }

  BOULEVARD_PORTABLE static Outlook load(const TrafficView& t, uint32_t slot) {
    const auto leader = static_cast<uint32_t>(t.following.leader[slot]);
    return {leader == slot ? kNoIndex : leader, t.following.gap_m[slot], t.following.stop_m[slot]};
  }

  BOULEVARD_PORTABLE void store(const TrafficView& t, uint32_t slot) const {
    t.following.leader[slot] = static_cast<int32_t>(leader == kNoIndex ? slot : leader);
    t.following.gap_m[slot] = gap_m;
    t.following.stop_m[slot] = stop_m;
  }
};

/// An insertion sort, since few have overtaken or come in since the last beat.
BOULEVARD_PORTABLE void sort_from_the_front(const TrafficView& t, uint32_t first, uint32_t end) {
  for (uint32_t rank = first + 1; rank < end; ++rank) {
    const uint64_t word = t.order[rank];
    const float along_m = t.vehicles[index_of(word)].along_m;
    uint32_t at = rank;
    for (; at > first && t.vehicles[index_of(t.order[at - 1])].along_m < along_m; --at)
      t.order[at] = t.order[at - 1];
    if (at != rank) t.order[at] = word;
  }
}

/// Holds back for one that needs the lane, if that takes no more than firm braking.
BOULEVARD_PORTABLE bool let_in(const Vehicle& vehicle, Neighbour& pleader, Outlook& outlook) {
  const float gap_m = pleader.at_m - vehicle.along_m;
  if (gap_m > kFarM / 2 || gap_m < 0.8F || vehicle.passes() || vehicle.along_m < 0) return false;
  const float room_m = gap_m - driving::kMinGapM + driving::stopping_m(pleader.speed_m_s, driving::kSafeMs2);
  if (vehicle.speed_m_s > 1 && room_m < driving::stopping_m(vehicle.speed_m_s, driving::kFirmMs2))
    return false;
  outlook.stop_within(room_m);
  pleader = {};
  return true;
}

BOULEVARD_PORTABLE void arrange_vehicle(const TrafficView& t, RoadWalk& walk, uint32_t rank) {
  const uint32_t slot = index_of(t.order[rank]);
  Vehicle& vehicle = t.vehicles[slot];
  if (!vehicle.movement && !vehicle.arrives()) choose_movement(t, slot);
  Outlook outlook;
  if (walk.road.lanes.count > 1) {
    consider_lane_change(t, walk, rank);
    if (!vehicle.passes()) outlook.stop_within(wrong_lane_stop_m(walk.road, vehicle));
  }

  LaneAhead& own = walk.lanes[vehicle.lane_index];
  const bool on_road = vehicle.along_m >= 0;
  const bool lets_in = let_in(vehicle, own.pleader, outlook);
  vehicle.out_of_turn = vehicle.passes() && own.has_unpassed;
  const bool first_in_line =
      on_road && !vehicle.passes()
          ? !own.has_unpassed
          : t.lanes[vehicle.booked].first_in_line == stamped(t.now, place_in_line(t, slot)) &&
                t.passage(slot, vehicle.held - 1U).claim == Claim::kGranted;
  if (first_in_line) {
    request_passage(t, slot, lets_in);
  } else {
    vehicle.wished = 0;
  }
  hand_in_passages(t, slot);

  // Those still in the turn are kept apart by their junction, whose order may not be that of their distances.
  for (uint32_t lanes = vehicle.lanes, index = 0; lanes != 0; lanes >>= 1U, ++index) {
    if ((lanes & 1U) == 0) continue;
    Neighbour& last = walk.lanes[index].last;
    outlook.follow(t, last.slot, last.at_m - vehicle.along_m);
    if (on_road) last = as_leader(vehicle, slot);
  }
  if (on_road && !vehicle.passes()) own.has_unpassed = true;
  const bool overfull = t.lanes[vehicle.lane].load_cm > driving::capacity_cm(walk.road.path.length_m);
  t.following.min_gap_m[slot] = overfull ? driving::kTightGapM : driving::kMinGapM;
  outlook.store(t, slot);
}

BOULEVARD_PORTABLE void sample_road(const TrafficView& t, RoadId road, uint32_t first, uint32_t end) {
  RoadSample sample{road};
  for (uint32_t rank = first; rank < end; ++rank) {
    const uint32_t slot = index_of(t.order[rank]);
    ++sample.vehicles;
    if (t.vehicles[slot].speed_m_s < driving::kCrawlMs) ++sample.queued;
    sample.longest_stay_s = maths::max(sample.longest_stay_s, t.seconds_since(t.journeys[slot].road_since));
  }
  t.road_samples.push(sample);
}

/// Runs for each rank that `flag_road_start` picked.
BOULEVARD_PORTABLE void arrange_road(const TrafficView& t, uint32_t k) {
  const uint32_t first = t.picked[k];
  const RoadId id(key_of(t.order[first]));
  RoadWalk walk{t.net.roads[id], k + 1 < t.picked.size() ? t.picked[k + 1] : t.order.size()};
  for (uint32_t index = 0; index < walk.road.lanes.count; ++index) {
    const LaneState& lane = t.lanes[walk.road.lanes[index]];
    if (lane.kerb_plea_at + kTicksPerBeat == t.now) walk.lanes[index].pleader.at_m = lane.kerb_plea_m;
  }
  sort_from_the_front(t, first, walk.end_rank);
  for (uint32_t rank = first; rank < walk.end_rank; ++rank) arrange_vehicle(t, walk, rank);

  for (uint32_t index = 0; index < walk.road.lanes.count; ++index) {
    LaneState& lane = t.lanes[walk.road.lanes[index]];
    const Neighbour& last = walk.lanes[index].last;
    lane.arranged_at = t.now;
    lane.hindmost = last.slot;
    lane.hindmost_rear_m = last.at_m;
    lane.hindmost_m_s = last.speed_m_s;
    lane.first_rank = first;
  }
  if (t.now % kSampleTicks == 0) sample_road(t, id, first, walk.end_rank);
}

BOULEVARD_PORTABLE void flag_road_start(const TrafficView& t, uint32_t rank) {
  t.flags[rank] = rank == 0 || key_of(t.order[rank]) != key_of(t.order[rank - 1]) ? 1 : 0;
}

}  // namespace boulevard
