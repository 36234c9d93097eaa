#pragma once

#include "motion/traffic/berths.hpp"
#include "motion/traffic/forewarn.hpp"
#include "motion/traffic/halts.hpp"
#include "motion/traffic/rerouting.hpp"

/// The first phase of a beat: vehicles take account of the lines and goals that the ticks have brought them
/// to.
namespace boulevard {

/// The most stop lines that a vehicle is carried over in one beat, which bounds the events. Any more wait a
/// beat.
inline constexpr uint32_t kMostRoadsPerBeat = 2;
inline constexpr float kPullInM = 14;           ///< Before its goal, a vehicle starts to move to the kerb.
inline constexpr float kOutOfOldLaneM = 0.75F;  ///< This near its new lane's centre, it frees the old lane.

BOULEVARD_PORTABLE void report_road(const TrafficView& t, uint32_t slot, TurnId turn) {
  Vehicle& vehicle = t.vehicles[slot];
  Journey& journey = t.journeys[slot];
  const float travelled_m = t.following.travelled_m[slot];
  const float free_s = t.following.free_s[slot];
  t.left_road.send(slot, {vehicle.agent, t.now, vehicle.road, turn, t.now - vehicle.road_since,
                          travelled_m - journey.road_travelled_m, free_s - journey.road_free_s, vehicle.kind,
                          turn && !journey.on_first_road});
  vehicle.road_since = t.now;
  journey.road_travelled_m = travelled_m;
  journey.road_free_s = free_s;
  journey.on_first_road = false;
}

/// Takes in the distance that the ticks have added, and returns it. A second call adds nothing.
BOULEVARD_PORTABLE float catch_up(const TrafficView& t, uint32_t slot) {
  Vehicle& vehicle = t.vehicles[slot];
  const float moved_m = t.following.moved_m[slot];
  const float speed_m_s = t.following.speed_m_s[slot];
  t.following.moved_m[slot] = 0;
  vehicle.along_m += moved_m;
  vehicle.speed_m_s = speed_m_s;
  vehicle.to_line_m -= moved_m;
  vehicle.stopped_since += (t.now - vehicle.stopped_since) * any_of(speed_m_s > driving::kStandingMs);
  return moved_m;
}

BOULEVARD_PORTABLE void near_goal(const TrafficView& t, uint32_t slot, float moved_m) {
  Vehicle& vehicle = t.vehicles[slot];
  vehicle.to_goal_m -= moved_m;
  if (vehicle.leaves_at_speed) return;
  const float braking_m_s = std::sqrt(2 * driving::kBrakeMs2 * maths::max(vehicle.to_goal_m, 0.0F));
  float& free_m_s = t.following.free_m_s[slot];
  free_m_s = maths::max(maths::min(free_m_s, braking_m_s), vehicle.speed_m_s);
}

BOULEVARD_PORTABLE void cross_stop_line(const TrafficView& t, uint32_t slot) {
  Vehicle& vehicle = t.vehicles[slot];
  const Passage& passage = t.passage(slot, vehicle.entered++);
  report_road(t, slot, passage.turn);
  vehicle.road = passage.exit_road;
  vehicle.along_m = passage.front_m - passage.length_m;
  vehicle.set_lane(t.net.roads[vehicle.road], passage.exit);
}

/// Moves along the passages: enters those reached, and drops those that the tail has cleared.
BOULEVARD_PORTABLE void advance_passages(const TrafficView& t, uint32_t slot, float moved_m) {
  Vehicle& vehicle = t.vehicles[slot];
  const uint32_t count = vehicle.held + vehicle.wished;
  for (uint32_t k = 0; k < count; ++k) t.passage(slot, k).front_m += moved_m;
  for (uint32_t k = 0; k < kMostRoadsPerBeat && vehicle.passes(); ++k) {
    if (t.passage(slot, vehicle.entered).front_m <= 0) break;
    cross_stop_line(t, slot);
  }
  uint32_t cleared = 0;
  for (uint32_t k = 0; k < vehicle.entered; ++k) {
    Passage& passage = t.passage(slot, k);
    if (!passage.landed && passage.front_m >= passage.length_m) {
      passage.landed = true;
      t.following.acceleration_m_s2[slot] = vehicle.traits.acceleration_m_s2;
      atomic_add(t.lanes[passage.exit].inbound_cm, -driving::room_cm(vehicle.traits));
    }
    const float rear_m = passage.front_m - vehicle.traits.length_m;
    if (rear_m > passage.length_m) ++cleared;
    if (rear_m < 0) {
      const auto clear_mm = static_cast<uint32_t>((kLongestTailM + rear_m) * 1000);
      atomic_min(t.lanes[passage.from].tail,
                 stamped(t.now, 2 * clear_mm + any_of(vehicle.stopped_since == t.now)));
    }
  }
  if (cleared == 0) return;
  for (uint32_t k = cleared; k < count; ++k) t.passage(slot, k - cleared) = t.passage(slot, k);
  vehicle.entered -= cleared;
  vehicle.held -= cleared;
}

/// Eases towards the centre of the lane, or to the kerb at the end of a journey.
BOULEVARD_PORTABLE void drift_sideways(const TrafficView& t, Vehicle& vehicle) {
  const bool pulls_in = vehicle.to_goal_m < kPullInM && !vehicle.leaves_at_speed && vehicle.held == 0 &&
                        vehicle.lane_index == 0 && vehicle.speed_m_s > driving::kStandingMs &&
                        !is_transit(vehicle.kind) &&
                        t.journeys[t.slot_of(vehicle)].berthing == Berthing::kNone;
  if (!pulls_in && !bus_pulls_in(vehicle) && vehicle.left_m == 0 && vehicle.leftward_m_s == 0) return;
  vehicle.left_m += vehicle.leftward_m_s * kBeatS;
  float target_m = pulls_in ? t.net.roads[vehicle.road].kerb_left_m - t.net.lanes[vehicle.lane].left_m : 0;
  if (bus_pulls_in(vehicle)) target_m = bus_kerb_offset_m(t, vehicle);
  const float off_m = target_m - vehicle.left_m;
  if (std::fabs(vehicle.left_m) < kOutOfOldLaneM)
    vehicle.lanes = static_cast<uint8_t>(1U << vehicle.lane_index);
  if (std::fabs(off_m) < 0.01F) {
    vehicle.left_m = target_m;
    vehicle.leftward_m_s = 0;
    return;
  }
  // It gathers sideways speed and sheds it gradually, so that the whole move is an S.
  const float most_m_s = maths::min(0.5F + 0.2F * vehicle.speed_m_s, 1.3F);
  const float eased_m_s =
      maths::min(std::fabs(vehicle.leftward_m_s) + 0.6F, std::sqrt(1.4F * std::fabs(off_m)));
  const float speed_m_s = maths::min(maths::min(most_m_s, eased_m_s), std::fabs(off_m) / kBeatS);
  vehicle.leftward_m_s = off_m > 0 ? speed_m_s : -speed_m_s;
}

BOULEVARD_PORTABLE bool has_arrived(const Vehicle& vehicle) {
  if (vehicle.passes() || vehicle.along_m < 0 || vehicle.ending != LegEnd::kLeave) return false;
  if (vehicle.leaves_at_speed) return vehicle.to_goal_m < (vehicle.speed_m_s + 1) * kBeatS;
  return vehicle.to_goal_m < 1 && vehicle.speed_m_s < driving::kCrawlMs;
}

BOULEVARD_PORTABLE bool ends_journey(const TrafficView& t, uint32_t slot) {
  const bool at_goal = has_arrived(t.vehicles[slot]);
  return t.journeys[slot].berthing == Berthing::kNone ? at_goal : mind_berth(t, slot, at_goal);
}

BOULEVARD_PORTABLE void arrive(const TrafficView& t, uint32_t slot) {
  Vehicle& vehicle = t.vehicles[slot];
  report_road(t, slot, {});
  t.arrived.send(slot, {vehicle.agent, t.now, t.following.travelled_m[slot], t.following.free_s[slot]});
  move_booking(t, vehicle, {});
  vehicle.agent = {};
  t.following.leader[slot] = static_cast<int32_t>(slot);
  t.following.speed_m_s[slot] = 0;
  t.following.stop_m[slot] = 0;
}

/// Those on a lane are served from the front, and those on their way to it in the order in which they were
/// let in.
BOULEVARD_PORTABLE void join_line(const TrafficView& t, uint32_t slot) {
  Vehicle& vehicle = t.vehicles[slot];
  if (vehicle.held == 0 || t.passage(slot, vehicle.held - 1U).landed) {
    vehicle.settled = true;
    atomic_add(t.lanes[vehicle.booked].settled, 1);
  } else if (const Passage& last = t.passage(slot, vehicle.held - 1U); last.claim == Claim::kGranted) {
    atomic_min(t.lanes[vehicle.booked].first_in_line, stamped(t.now, last.since));
  }
}

/// Whether the next beat may bring more to a vehicle with no passage than rolling along its lane.
BOULEVARD_PORTABLE uint8_t is_eventful(const TrafficView& t, const Vehicle& vehicle) {
  const uint32_t drifts =
      maths::bits_as<uint32_t>(vehicle.left_m) | maths::bits_as<uint32_t>(vehicle.leftward_m_s);
  return any_of(drifts != 0, vehicle.arrives(), vehicle.awaits_route,
                judges_route(t, vehicle, t.now + kTicksPerBeat));
}

/// Runs for each rank that is `eventful`, and flags those whose place in `order` may be wrong now. The rest
/// catch up when their road is arranged.
BOULEVARD_PORTABLE void advance_vehicle(const TrafficView& t, uint32_t k) {
  forewarn::advance(t, k);
  const uint32_t rank = t.picked[k];
  const uint32_t slot = index_of(t.order[rank]);
  Vehicle& vehicle = t.vehicles[slot];
  const float moved_m = catch_up(t, slot);
  if (vehicle.arrives()) near_goal(t, slot, moved_m);
  advance_passages(t, slot, moved_m);
  drift_sideways(t, vehicle);
  uint32_t key = vehicle.road.index;
  if (vehicle.arrives() && ends_journey(t, slot)) {
    arrive(t, slot);
    key = t.net.roads.size();  // Sorts to the end, where it is cut off.
  } else {
    if (vehicle.ending != LegEnd::kLeave && vehicle.arrives()) reach_leg_end(t, slot);
    review_route(t, slot);
    if (!vehicle.settled) join_line(t, slot);
  }
  t.eventful[rank] = any_of(key != key_of(t.order[rank]), rank >= t.sorted_count.value());
  t.order[rank] = keyed(key, slot);
}

}  // namespace boulevard
