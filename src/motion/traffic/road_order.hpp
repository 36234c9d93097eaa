#pragma once

#include <array>

#include "motion/traffic/advance.hpp"
#include "motion/traffic/leave_blocked_lane.hpp"
#include "motion/traffic/outlook.hpp"
#include "motion/traffic/requests.hpp"

/// The second phase of a beat. A road owns the gaps on it: it puts its vehicles in order, and goes through
/// them from the front, so that each decides knowing what those ahead have decided.
namespace boulevard {

/// An insertion sort, since few have overtaken or come in since the last beat.
BOULEVARD_PORTABLE void sort_from_the_front(const TrafficView& t, uint32_t first, uint32_t end) {
  float hindmost_m = kFarM;
  for (uint32_t rank = first; rank < end; ++rank) {
    forewarn::vehicle(t, rank);
    const uint64_t word = t.order[rank];
    catch_up(t, index_of(word));
    const float along_m = t.vehicles[index_of(word)].along_m;
    if (along_m <= hindmost_m) {
      hindmost_m = along_m;
      continue;
    }
    uint32_t at = rank;
    for (; at > first && t.vehicles[index_of(t.order[at - 1])].along_m < along_m; --at)
      t.order[at] = t.order[at - 1];
    t.order[at] = word;
  }
}

/// With no more than firm braking; for a train, with its usual braking.
BOULEVARD_PORTABLE bool can_hold_back(const Vehicle& vehicle, float room_m) {
  if (vehicle.kind != AgentKind::kTrain)
    return room_m >= driving::stopping_m(vehicle.speed_m_s, driving::kFirmMs2);
  constexpr float kShedInABeatMs = 1.6F * driving::kTrainBrakeMs2 * kBeatS;
  return vehicle.speed_m_s - kShedInABeatMs <=
         vehicle.traits.speed_share * braking_curve_m_s(vehicle, room_m, driving::kTrainBrakeMs2);
}

/// Holds back for one that needs the lane, if it can.
BOULEVARD_PORTABLE bool let_in(const TrafficView& t, const Vehicle& vehicle, Neighbour& pleader,
                               Outlook& outlook) {
  const float gap_m = pleader.at_m - vehicle.along_m;
  if (gap_m > kFarM / 2 || gap_m < 0.8F || vehicle.passes() || vehicle.along_m < 0) return false;
  if (is_tired_of(t, vehicle, pleader.slot)) return false;
  const float room_m = gap_m - driving::kMinGapM + driving::stopping_m(pleader.speed_m_s, driving::kSafeMs2);
  if (vehicle.speed_m_s > 1 && !can_hold_back(vehicle, room_m)) return false;
  outlook.stop_within(room_m);
  pleader = nobody();
  return true;
}

/// Lets the first of those booked on a lane ask for passage, and hands in whatever passages the vehicle has.
BOULEVARD_PORTABLE void take_place_in_line(const TrafficView& t, uint32_t slot, const LaneAhead& own,
                                           bool lets_in) {
  Vehicle& vehicle = t.vehicles[slot];
  vehicle.out_of_turn = vehicle.passes() && own.has_unpassed;
  const LaneState& booked = t.lanes[vehicle.booked];
  const bool first_in_line =
      vehicle.settled ? !own.has_unpassed
                      : booked.settled == 0 &&
                            booked.first_in_line == stamped(t.now, t.passage(slot, vehicle.held - 1U).since);
  if (first_in_line && (vehicle.settled || t.passage(slot, vehicle.held - 1U).claim == Claim::kGranted)) {
    request_passage(t, slot, lets_in);
  } else {
    vehicle.wished = 0;
  }
  hand_in_passages(t, slot);
}

BOULEVARD_PORTABLE void arrange_vehicle(const TrafficView& t, RoadWalk& walk, uint32_t rank) {
  const uint32_t slot = index_of(t.order[rank]);
  Vehicle& vehicle = t.vehicles[slot];
  if (!vehicle.movement && !vehicle.arrives()) choose_movement(t, slot);
  Outlook outlook;
  if (walk.road.lanes.count > 1 && !vehicle.passes()) {
    if (!leave_blocked_lane(t, walk, rank)) consider_lane_change(t, walk, rank);
    if (!has_lane(vehicle.good_lanes, vehicle.lane_index))
      outlook.stop_within(wrong_lane_stop_m(walk.road, vehicle));
  }
  LaneAhead& own = walk.lanes[vehicle.lane_index];
  const bool lets_in = let_in(t, vehicle, own.pleader, outlook);
  const bool only_follows = own.has_unpassed && vehicle.held == 0 &&
                            vehicle.lanes == 1U << vehicle.lane_index && vehicle.booked == vehicle.lane &&
                            !walk.has_people && !is_transit(vehicle.kind);
  t.flags[rank] = only_follows ? 0 : 1;
  t.eventful[rank] = 1;
  t.following.min_gap_m[slot] = own.min_gap_m;
  if (only_follows) {
    // Most vehicles end their beat here.
    vehicle.wished = 0;
    t.eventful[rank] = is_eventful(t, vehicle);
    outlook.leader = own.last.slot;
    outlook.gap_m = own.last.at_m - vehicle.along_m;
    own.last = as_leader(vehicle, slot);
    return set_pace(t, slot, walk.road, outlook, road_top_m_s(t, walk.road, vehicle, vehicle.along_m));
  }

  take_place_in_line(t, slot, own, lets_in);
  // Those still in the turn are kept apart by their junction, whose order may not be that of their distances.
  for (uint32_t lanes = vehicle.lanes, index = 0; lanes != 0; lanes >>= 1U, ++index) {
    if ((lanes & 1U) == 0) continue;
    Neighbour& last = walk.lanes[index].last;
    outlook.follow(t, last.slot, last.at_m - vehicle.along_m);
    if (vehicle.along_m >= 0) last = as_leader(vehicle, slot);
  }
  own.has_unpassed |= vehicle.settled;
  outlook.store(t, slot);
}

BOULEVARD_PORTABLE void sample_road(const TrafficView& t, RoadId road, uint32_t first, uint32_t end) {
  RoadSample sample{road};
  for (uint32_t rank = first; rank < end; ++rank) {
    const uint32_t slot = index_of(t.order[rank]);
    if (is_transit(t.vehicles[slot].kind)) continue;  // One at its stop is no sign of a jam.
    ++sample.vehicles;
    if (t.vehicles[slot].speed_m_s < driving::kCrawlMs) ++sample.queued;
    sample.longest_stay_s = maths::max(sample.longest_stay_s, t.seconds_since(t.vehicles[slot].road_since));
  }
  if (sample.vehicles > 0) t.road_samples.send(index_of(t.order[first]), sample);
}

/// Runs for each rank that `flag_road_start` picked.
BOULEVARD_PORTABLE void arrange_road(const TrafficView& t, uint32_t k) {
  forewarn::road(t, k);
  const uint32_t first = t.picked[k];
  const RoadId id(key_of(t.order[first]));
  const Road& road = t.net.roads[id];
  std::array<LaneAhead, kMostLanes>
      ahead;  // NOLINT(cppcoreguidelines-pro-type-member-init): only the road's are used
  RoadWalk walk{road, k + 1 < t.picked.size() ? t.picked[k + 1] : t.order.size(),
                t.meeting.verges[road.street].listed != 0, ahead.data()};
  for (uint32_t index = 0; index < road.lanes.count; ++index) {
    const LaneState& lane = t.lanes[road.lanes[index]];
    const float plea_m = lane.kerb_plea_at + kTicksPerBeat == t.now ? lane.kerb_plea_m : kFarM;
    const bool overfull = lane.load_cm > lane.capacity_cm;
    if (overfull) raise_flag(t.junctions[road.to].has_overfull);
    ahead[index] = {
        nobody(), {kNoIndex, plea_m, 0}, overfull ? driving::kTightGapM : driving::kMinGapM, false};
  }
  sort_from_the_front(t, first, walk.end_rank);
  for (uint32_t rank = first; rank < walk.end_rank; ++rank) {
    forewarn::road_vehicle(t, rank);
    arrange_vehicle(t, walk, rank);
  }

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

struct RoadOrder {
  List<uint64_t> order;
  uint32_t roads = 0;
};

/// Those that have arrived are sorted after the last road.
BOULEVARD_PORTABLE std::array<uint32_t, 1> count_on_roads(const RoadOrder& sorted) {
  return {first_from(sorted.order, sorted.roads)};
}

BOULEVARD_PORTABLE void flag_road_start(const TrafficView& t, uint32_t rank) {
  t.flags[rank] = rank == 0 || key_of(t.order[rank]) != key_of(t.order[rank - 1]) ? 1 : 0;
}

}  // namespace boulevard
