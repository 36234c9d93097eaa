#pragma once

#include "motion/traffic/booking.hpp"
#include "motion/traffic/forewarn.hpp"
#include "motion/traffic/halts.hpp"
#include "motion/traffic/pose.hpp"

/// The last phase of a beat: each vehicle takes its junctions' answers, and sets what it follows until the
/// next.
namespace boulevard {

/// A driver who stands this long with a passage gives it back, since whoever is in the way may be waiting for
/// it.
inline constexpr float kUnusedPassageS = 8;
inline constexpr float kPassPeopleMs = 5.5F;  ///< 20 km/h, past people on a street with no sidewalk.

/// The room on a short lane may have gone to another by now, so a driver who can stays out of the junction
/// before it too.
BOULEVARD_PORTABLE uint32_t first_to_give_up(const TrafficView& t, uint32_t slot, uint32_t k) {
  const Vehicle& vehicle = t.vehicles[slot];
  if (k != vehicle.entered + 1U) return k;
  const Passage& before = t.passage(slot, vehicle.entered);
  const bool can_stop = driving::stopping_m(vehicle.speed_m_s, driving::kFirmMs2) <= -before.front_m;
  return can_stop && t.net.roads[before.exit_road].path.length_m < kLaneChangeRoomM ? vehicle.entered : k;
}

BOULEVARD_PORTABLE void take_answers(const TrafficView& t, uint32_t slot) {
  Vehicle& vehicle = t.vehicles[slot];
  for (uint32_t k = 0; k < vehicle.held; ++k) {
    Passage& passage = t.passage(slot, k);
    const bool stalled = t.seconds_since(maths::max(vehicle.stopped_since, passage.since)) > kUnusedPassageS;
    if (k >= vehicle.entered && (vehicle.out_of_turn || stalled || passage.answer == Answer::kWithdraw)) {
      return give_up_passages(t, slot, first_to_give_up(t, slot, k));
    }
    if (passage.claim == Claim::kInside && passage.answer == Answer::kGo) {
      passage.claim = Claim::kGranted;
      passage.since = t.now;
    }
  }
  if (vehicle.wished == 0) return;
  bool offered = true;
  vehicle.chain_open = true;
  for (uint32_t k = 0; k < vehicle.wished; ++k) {
    const Answer answer = t.passage(slot, vehicle.held + k).answer;
    offered &= answer == Answer::kGo;
    vehicle.chain_open &= answer != Answer::kRed && answer != Answer::kNoRoom;
  }
  if (offered) {
    take_passages(t, slot, Claim::kGranted);
  } else if (t.passage(slot, vehicle.held).answer == Answer::kGoInside) {
    take_passages(t, slot, Claim::kInside);
  }
}

/// Slows for people at the edge of the road, and waits for one who is out in it. Returns whether any is near.
BOULEVARD_PORTABLE bool mind_people(const TrafficView& t, const Road& road, const Vehicle& vehicle,
                                    Outlook& outlook, float& top_m_s) {
  const VergeState& verge = t.meeting.verges[road.street];
  if ((verge.beside | verge.in_the_way) == 0) return false;
  bool near = false;
  const bool forward = t.net.streets[road.street].forward == vehicle.road;
  const float stretch_m = road.path.length_m / 32;
  const float sight_m = driving::stopping_m(top_m_s, driving::kEaseMs2) + top_m_s + 5;
  for (auto k = static_cast<uint32_t>(maths::max(vehicle.rear_m(), 0.0F) / stretch_m); k < 32; ++k) {
    const float ahead_m = static_cast<float>(k) * stretch_m - vehicle.along_m;
    if (ahead_m > sight_m) break;
    const uint32_t bit = 1U << (forward ? k : 31 - k);
    if (((verge.beside | verge.in_the_way) & bit) == 0) continue;
    near |= ahead_m < 3 * vehicle.speed_m_s + 3;
    top_m_s = maths::min(top_m_s, driving::approach_m_s(kPassPeopleMs, ahead_m - vehicle.speed_m_s));
    if ((verge.in_the_way & bit) != 0 &&
        ahead_m > driving::stopping_m(vehicle.speed_m_s, driving::kHardestMs2)) {
      outlook.stop_within(ahead_m - 1);
    }
  }
  return near;
}

BOULEVARD_PORTABLE void look_through_passages(const TrafficView& t, uint32_t slot, Outlook& outlook,
                                              float& top_m_s) {
  const Vehicle& vehicle = t.vehicles[slot];
  for (uint32_t k = 0; k < vehicle.held + vehicle.wished; ++k) {
    const Passage& passage = t.passage(slot, k);
    outlook.follow(t, passage.leader, passage.gap_m);
    if (passage.landed) continue;
    const float ahead_m = -passage.front_m - vehicle.speed_m_s * kBeatS;
    top_m_s = maths::min(top_m_s, driving::approach_m_s(passage.speed_m_s, ahead_m));
    if (k >= vehicle.held) break;
    t.following.acceleration_m_s2[slot] = driving::acceleration_m_s2(vehicle.traits, passage);
    outlook.stop_within(passage.hold_m);
    if (k < vehicle.entered) continue;  // The exit is the road that it is listed on.
    const float exit_m = passage.length_m - passage.front_m;
    top_m_s = maths::min(top_m_s, road_top_m_s(t, t.net.roads[passage.exit_road], vehicle, -exit_m));
    const LaneState& exit = t.lanes[passage.exit];
    if (exit.arranged_at == t.now && exit.hindmost != slot)
      outlook.follow(t, exit.hindmost, exit_m + exit.hindmost_rear_m);
  }
}

/// Runs for each rank that `arrange_road` picked: those with more to mind than the vehicle ahead.
BOULEVARD_PORTABLE void look_ahead(const TrafficView& t, uint32_t k) {
  forewarn::look_ahead(t, k);
  const uint32_t slot = index_of(t.order[t.picked[k]]);
  Vehicle& vehicle = t.vehicles[slot];
  if (!vehicle.passes()) move_booking(t, vehicle, vehicle.lane);
  const Road& road = t.net.roads[vehicle.road];
  Outlook outlook = Outlook::load(t, slot);
  float top_m_s = road_top_m_s(t, road, vehicle, vehicle.along_m);
  if (vehicle.held + vehicle.wished > 0) {
    take_answers(t, slot);
    look_through_passages(t, slot, outlook, top_m_s);
  }
  bool near_people = mind_people(t, road, vehicle, outlook, top_m_s);
  float tail_m = t.tail_m(vehicle.booked);
  const uint32_t old_lane = vehicle.lanes & ~(1U << vehicle.lane_index);
  if (old_lane != 0 && !vehicle.passes()) {
    tail_m =
        maths::max(tail_m, t.tail_m(LaneId(old_lane > 1U << vehicle.lane_index ? vehicle.lane.index + 1
                                                                               : vehicle.lane.index - 1)));
  }
  if (tail_m > 0) outlook.stop_within(vehicle.to_line_m - tail_m - driving::kTightGapM);
  if (is_transit(vehicle.kind)) top_m_s = maths::min(top_m_s, transit_top_m_s(t, vehicle, outlook));
  set_pace(t, slot, road, outlook, top_m_s);

  for (uint32_t held = 0; held < vehicle.held; ++held) near_people |= t.passage(slot, held).near_people;
  t.flags[t.picked[k]] = near_people ? 1 : 0;
}

/// Runs for each rank that `look_ahead` picked: those near people.
BOULEVARD_PORTABLE void show_body(const TrafficView& t, uint32_t k) {
  forewarn::body(t, k);
  const Pose pose = vehicle_pose(t, index_of(t.order[t.picked[k]]), 0);
  t.bodies[k] = {pose.centre, pose.heading, pose.heading * pose.speed_m_s, pose.size, pose.level};
}

}  // namespace boulevard
