#pragma once

#include "motion/traffic/booking.hpp"
#include "motion/traffic/way_on.hpp"

/// Vehicles at the kerb look for a gap, and at most one a lane pulls out on each beat.
namespace boulevard {

/// A departure waits while its lane is fuller than this, which leaves the rest for those already on their
/// way.
inline constexpr float kFullShare = 0.7F;
/// But a lane that stays that full lets out one who has waited so long, and no more than one in that time.
inline constexpr float kFullStreetPatienceS = 300;
inline constexpr float kKerbPatienceS = 8;  ///< Then the next driver who can lets it out.
/// A train that lets another in stands this far back, which `find_train_gap` accepts.
inline constexpr float kBehindNewTrainM = driving::kTrainGapM + driving::train_sight_m(1);

BOULEVARD_PORTABLE bool street_has_room(const TrafficView& t, const Departure& departure) {
  const Vehicle& vehicle = departure.vehicle;
  const LaneState& lane = t.lanes[vehicle.lane];
  const auto capacity_cm = static_cast<float>(lane.capacity_cm);
  const auto needed_cm = static_cast<float>(lane.load_cm + driving::room_cm(vehicle.traits));
  const Tick since = maths::max(vehicle.stopped_since, t.lane_extras[vehicle.lane].let_out_at);
  const bool insists =
      departure.at_speed || is_transit(vehicle.kind) || t.seconds_since(since) > kFullStreetPatienceS;
  return t.now >= lane.kept_until &&
         (lane.load_cm == 0 || needed_cm <= capacity_cm * (insists ? 1 : kFullShare));
}

/// Whether the gap is safe. One that comes in over the map's edge is given the speed that the gap allows.
BOULEVARD_PORTABLE bool find_gap(const TrafficView& t, Departure& departure) {
  Vehicle& vehicle = departure.vehicle;
  const Road& road = t.net.roads[vehicle.road];
  const LaneState& lane = t.lanes[vehicle.lane];
  float clear_m = vehicle.to_line_m - (t.tail_m(vehicle.lane) > 0 ? t.tail_m(vehicle.lane) + 1 : 0);
  if (clear_m < 0) return false;
  float top_m_s = road.speed_m_s * vehicle.traits.speed_share;
  int32_t unseen_cm = lane.inbound_cm;
  bool has_follower = false;
  const uint32_t first = lane.arranged_at == t.now ? lane.first_rank : t.order.size();
  for (uint32_t rank = first; rank < t.order.size() && key_of(t.order[rank]) == vehicle.road.index; ++rank) {
    const Vehicle& other = t.vehicles[index_of(t.order[rank])];
    if (!has_lane(other.lanes, vehicle.lane_index)) continue;
    if (other.along_m > vehicle.along_m) {
      const float gap_m = other.rear_m() - vehicle.along_m;
      if (gap_m < 1) return false;
      clear_m = maths::min(clear_m, driving::room_behind_m(gap_m, other.speed_m_s));
      top_m_s = maths::min(top_m_s, maths::max(gap_m - driving::kMinGapM, 0.0F) / vehicle.traits.time_gap_s);
      continue;
    }
    // It is seen on the next beat, and should then need no more than firm braking.
    const float needed_m = 0.7F + other.speed_m_s + driving::stopping_m(other.speed_m_s, driving::kFirmMs2);
    if (other.passes() || vehicle.rear_m() - other.along_m < needed_m) return false;
    if (!has_follower && other.speed_m_s < driving::kCrawlMs && is_tired_of(t, other, kNoIndex)) return false;
    if (other.along_m < 0) unseen_cm -= driving::room_cm(other.traits);
    has_follower |= other.along_m >= 0;
  }
  if (unseen_cm > 0 && !has_follower &&
      vehicle.rear_m() < road.speed_m_s + driving::stopping_m(road.speed_m_s, driving::kFirmMs2)) {
    return false;
  }
  if (departure.at_speed) {
    vehicle.speed_m_s =
        maths::min(top_m_s, std::sqrt(2 * driving::kBrakeMs2 * maths::max(clear_m - 1, 0.0F)));
    // It waits beyond the edge for a gap that it can take at the speed of the stream.
    if (lane.arranged_at == t.now &&
        vehicle.speed_m_s < 0.9F * maths::min(lane.hindmost_m_s, road.speed_m_s) &&
        clear_m < vehicle.to_line_m) {
      return false;
    }
  }
  return true;
}

/// What a train needs besides: every other can stop short of it, and it can stop short of every other.
BOULEVARD_PORTABLE bool find_train_gap(const TrafficView& t, Vehicle& train) {
  const LaneState& lane = t.lanes[train.lane];
  bool is_covered =
      train.rear_m() > driving::kTrainGapM + driving::train_sight_m(t.net.roads[train.road].speed_m_s);
  float clear_m = train.to_line_m - t.tail_m(train.lane);
  const uint32_t first = lane.arranged_at == t.now ? lane.first_rank : t.order.size();
  for (uint32_t rank = first; rank < t.order.size() && key_of(t.order[rank]) == train.road.index; ++rank) {
    const Vehicle& other = t.vehicles[index_of(t.order[rank])];
    const bool ahead = other.along_m > train.along_m;
    const float gap_m =
        (ahead ? other.rear_m() - train.along_m : train.rear_m() - other.along_m) - driving::kTrainGapM;
    if (gap_m < (ahead ? 0 : driving::train_sight_m(other.speed_m_s + 1))) return false;
    if (ahead) clear_m = maths::min(clear_m, gap_m);
    is_covered |= !ahead && other.along_m >= 0;
  }
  if (lane.inbound_cm > 0 && !is_covered) return false;
  train.speed_m_s =
      maths::min(train.speed_m_s, std::sqrt(driving::kTrainBrakeMs2 * maths::max(clear_m - 1, 0.0F)));
  return true;
}

/// One that comes in over the map's edge must be able to stop at the end of its first leg.
BOULEVARD_PORTABLE bool find_transit_gap(const TrafficView& t, Departure& departure) {
  Vehicle& vehicle = departure.vehicle;
  if (departure.journey.itinerary.on_last_step() && vehicle.ending != LegEnd::kLeave) {
    const float to_goal_m = maths::max(departure.journey.end_m - vehicle.along_m, 0.0F);
    vehicle.speed_m_s = maths::min(vehicle.speed_m_s, std::sqrt(driving::kTrainBrakeMs2 * to_goal_m));
  }
  return vehicle.kind != AgentKind::kTrain || find_train_gap(t, vehicle);
}

/// Over the map's edge, a vehicle takes the emptiest lane of those that suit its way on.
BOULEVARD_PORTABLE void choose_entry_lane(const TrafficView& t, Departure& departure) {
  Vehicle& vehicle = departure.vehicle;
  const Road& road = t.net.roads[vehicle.road];
  const MovementId movement = routed_movement(t, departure.journey, vehicle.road, 0, kCar);
  const bool sorts_now = movement && road.path.length_m < 10 * kLaneChangeRoomM;
  float most_m = -kFarM;
  for (uint32_t index = 0; index < road.lanes.count; ++index) {
    const LaneId id = road.lanes[index];
    if ((t.net.lanes[id].modes & kCar) == 0) continue;
    if (sorts_now && !has_lane(t.net.movements[movement].car_lanes, index)) continue;
    const float clear_m = t.lanes[id].arranged_at == t.now ? t.lanes[id].hindmost_rear_m : kFarM;
    if (clear_m <= most_m) continue;
    most_m = clear_m;
    vehicle.set_lane(road, id);
  }
}

BOULEVARD_PORTABLE void seek_gap(const TrafficView& t, uint32_t index) {
  Departure& departure = t.departures[index];
  if (departure.at_speed && !is_transit(departure.vehicle.kind)) choose_entry_lane(t, departure);
  const Vehicle& vehicle = departure.vehicle;
  const bool has_room = street_has_room(t, departure);
  // A track may hold no more than one train, and would be booked again as soon as it is free.
  const bool pleads_for_room = vehicle.kind == AgentKind::kTrain && t.lanes[vehicle.lane].inbound_cm == 0;
  if (!(has_room || pleads_for_room) || has_obstacle_near(t, vehicle)) return;
  LaneExtras& lane = t.lane_extras[vehicle.lane];
  if (has_room && find_gap(t, departure) && (!is_transit(vehicle.kind) || find_transit_gap(t, departure))) {
    atomic_min(lane.departure, stamped(t.now, index));
  } else if ((is_transit(vehicle.kind) || !departure.at_speed) &&
             t.seconds_since(vehicle.stopped_since) > kKerbPatienceS) {
    atomic_min(lane.pleader, stamped(t.now, index));
  }
}

/// Flags the one that has waited longest on each lane, of those that found a gap.
BOULEVARD_PORTABLE void flag_departure(const TrafficView& t, uint32_t index) {
  const Vehicle& vehicle = t.departures[index].vehicle;
  const LaneExtras& lane = t.lane_extras[vehicle.lane];
  t.flags[index] = lane.departure == stamped(t.now, index) ? 1 : 0;
  if (lane.pleader == stamped(t.now, index)) {
    const bool train = vehicle.kind == AgentKind::kTrain;
    t.lanes[vehicle.lane].kerb_plea_at = t.now;
    t.lanes[vehicle.lane].kerb_plea_m = vehicle.rear_m() - (train ? kBehindNewTrainM : 0);
  }
}

/// Sets a slot going at its vehicle's speed, with nobody to follow until a beat says otherwise.
BOULEVARD_PORTABLE void start_following(const TrafficView& t, uint32_t slot) {
  const Vehicle& vehicle = t.vehicles[slot];
  const FollowingView& following = t.following;
  following.leader[slot] = static_cast<int32_t>(slot);
  following.gap_m[slot] = kFarM;
  following.stop_m[slot] = vehicle.speed_m_s > 0 ? kFarM : 0;
  following.desired_m_s[slot] = following.top_m_s[slot] = maths::max(vehicle.speed_m_s, 1.0F);
  following.acceleration_m_s2[slot] = vehicle.traits.acceleration_m_s2;
  following.time_gap_s[slot] = vehicle.traits.time_gap_s;
  following.min_gap_m[slot] = driving::kMinGapM;
  following.speed_m_s[slot] = vehicle.speed_m_s;
  following.moved_m[slot] = 0;
}

/// Runs for each departure that `flag_departure` picked. `order` has been lengthened to take them.
BOULEVARD_PORTABLE void pull_out(const TrafficView& t, uint32_t k) {
  Departure& departure = t.departures[t.picked[k]];
  const uint32_t slot = t.used_slots.value() + k;
  Vehicle& vehicle = t.vehicles[slot] = departure.vehicle;
  Journey& journey = t.journeys[slot] = departure.journey;
  t.started[k] = {vehicle.agent, t.now};
  vehicle.stopped_since = vehicle.road_since = t.now;
  t.following.free_m_s[slot] = vehicle.speed_m_s;
  t.following.free_s[slot] = journey.road_free_s;
  t.following.travelled_m[slot] = journey.road_travelled_m;
  t.lane_extras[vehicle.lane].let_out_at = t.now;
  move_booking(t, vehicle, vehicle.lane);
  look_afresh(t, vehicle, journey);
  start_following(t, slot);
  t.order[t.order.size() - t.picked.size() + k] = keyed(vehicle.road.index, slot);
}

}  // namespace boulevard
