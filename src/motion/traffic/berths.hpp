#pragma once

#include "motion/traffic/berth_pose.hpp"
#include "motion/traffic/booking.hpp"

/// How a car that is to park asks for a space, takes the answer, and pulls in and out.
namespace boulevard {

inline constexpr uint32_t kSeekAgainBeats = 10;
/// A driver who is not let into the lane beside the space within this time gives the space up.
inline constexpr float kBerthLanePatienceS = 20;
inline constexpr float kSearchingShare = 0.7F;  ///< Of the limit, for one who has been told to drive on.

/// The first place on its last road at which its front can stop in comfort, once an answer has come.
BOULEVARD_PORTABLE float first_stop_m(const TrafficView& t, const Vehicle& vehicle, const Journey& journey) {
  constexpr float kAnswerS = 3 * kBeatS;
  const Road& road = t.net.roads[journey.goal];
  const float then_m_s = maths::min(vehicle.speed_m_s + vehicle.traits.acceleration_m_s2 * kAnswerS,
                                    maths::max(road.speed_m_s, vehicle.speed_m_s));
  const float front_m = road.path.length_m - vehicle.to_line_m;
  const float stop_m = front_m + then_m_s * kAnswerS + driving::stopping_m(then_m_s, driving::kBrakeMs2);
  return maths::min(stop_m, maths::max(journey.end_m, front_m - 1));
}

BOULEVARD_PORTABLE void reach_berth(const TrafficView& t, Vehicle& vehicle, Journey& journey) {
  constexpr float kOvershotM = 3;
  if (vehicle.speed_m_s > driving::kStandingMs) return;
  const bool beside = vehicle.lanes == vehicle.good_lanes && vehicle.to_goal_m > -kOvershotM;
  if (beside && vehicle.left_m == 0) {
    journey.berthing = Berthing::kPullsIn;
    vehicle.uses_berths = true;
    journey.berth_beats = 0;
    vehicle.to_goal_m = 0;
  } else if (t.seconds_since(vehicle.stopped_since) > kBerthLanePatienceS) {
    journey.berthing = Berthing::kSeeks;
    journey.berth_beats = 0;
  }
}

/// On each beat for a car that is `Berthing` and booked on its last road, or is pulling out. `at_goal` says
/// that it has come to the end of its route. Returns whether it is now in its space.
BOULEVARD_PORTABLE bool mind_berth(const TrafficView& t, uint32_t slot, bool at_goal) {
  Vehicle& vehicle = t.vehicles[slot];
  Journey& journey = t.journeys[slot];
  if (journey.berthing == Berthing::kSeeks) {
    if (journey.berth_beats == 0)
      t.seeks_space.send(slot, {vehicle.agent, journey.goal, first_stop_m(t, vehicle, journey)});
    journey.berth_beats = static_cast<uint8_t>((journey.berth_beats + 1U) % kSeekAgainBeats);
    return false;
  }
  if (journey.berthing == Berthing::kBound) {
    if (at_goal) reach_berth(t, vehicle, journey);
    return false;
  }
  t.following.free_s[slot] += kBeatS;
  if (++journey.berth_beats < manoeuvre_beats(t, vehicle, journey)) return false;
  if (journey.berthing == Berthing::kPullsIn) return true;
  journey.end_manoeuvre();
  vehicle.stopped_since = t.now;
  look_afresh(t, vehicle, journey);
  return false;
}

/// By rank, before the vehicles advance, on a beat that brings new goals.
BOULEVARD_PORTABLE void take_new_goal(const TrafficView& t, uint32_t rank) {
  constexpr Tick kLongAgoTicks = 60 * kTicksPerSecond;
  const uint32_t slot = index_of(t.order[rank]);
  Vehicle& vehicle = t.vehicles[slot];
  const NewGoal* given = find_for_agent(t.new_goals, vehicle.agent);
  if (given == nullptr) return;
  Journey& journey = t.journeys[slot];
  if (journey.manoeuvres()) return;

  const RoadId booked = t.net.lanes[vehicle.booked].road;
  const float front_m = t.net.roads[booked].path.length_m - vehicle.to_line_m + t.following.moved_m[slot];
  const float soonest_m = front_m + driving::stopping_m(t.following.speed_m_s[slot], driving::kSafeMs2) - 1;
  const bool stops_in_time = !given->itinerary.on_last_step() || given->end_m >= soonest_m ||
                             (vehicle.arrives() && given->end_m >= journey.end_m);
  journey.goal = t.steps[given->itinerary.end - 1].road;
  journey.end_m = given->end_m;
  journey.berth = given->berth;
  journey.goal_in_doubt = false;
  journey.berthing = given->berthing;
  journey.berth_beats = 0;
  journey.itinerary = given->itinerary;
  vehicle.awaits_route = t.steps[given->itinerary.cursor].road != booked || !stops_in_time;
  if (vehicle.awaits_route) {
    journey.itinerary.cursor = journey.itinerary.end;
    journey.asked_at = t.now - kLongAgoTicks;
  }
  if (given->berthing == Berthing::kSeeks)
    vehicle.traits.speed_share = maths::min(vehicle.traits.speed_share, kSearchingShare);
  look_afresh(t, vehicle, journey);
  t.eventful[rank] = 1;
}

/// By rank.
BOULEVARD_PORTABLE void flag_driveway(const TrafficView& t, uint32_t rank) {
  const uint32_t slot = index_of(t.order[rank]);
  const Journey& journey = t.journeys[slot];
  const bool in_driveway =
      t.vehicles[slot].arrives() && journey.manoeuvres() && journey.berth.kind == BerthKind::kDriveway;
  t.flags[rank] = in_driveway ? 1 : 0;
}

/// Runs for each rank that `flag_driveway` picked. `bodies` has been lengthened to take the strips.
BOULEVARD_PORTABLE void show_driveway(const TrafficView& t, uint32_t k) {
  constexpr float kStripWidthM = 2.6F;
  const uint32_t slot = index_of(t.order[t.picked[k]]);
  const Vehicle& vehicle = t.vehicles[slot];
  const Journey& journey = t.journeys[slot];
  const PathSample rest = berth_place(t, vehicle.road, journey);
  const float depth_m = journey.berth.left_m - t.net.lanes[vehicle.lane].left_m;
  VehicleBody strip = {rest.at + left_of(rest.direction) * (-depth_m / 2),
                       left_of(rest.direction),
                       {},
                       {std::fabs(depth_m), kStripWidthM},
                       rest.level};
  strip.driveway = true;
  t.bodies[t.bodies.size() - t.picked.size() + k] = strip;
}

}  // namespace boulevard
