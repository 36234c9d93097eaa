#pragma once

#include "motion/traffic/booking.hpp"
#include "network/edits/ways_out.hpp"

namespace boulevard {

inline constexpr uint32_t kJudgeRouteEveryS = 30;
inline constexpr float kMarkedlySlowerS = 30;
inline constexpr float kMarkedlySlowerShare = 0.2F;
inline constexpr float kAskAgainS = 5;

/// Takes the route that was asked for, if it has come and still starts where the vehicle is bound.
BOULEVARD_PORTABLE void collect_route(const TrafficView& t, Vehicle& vehicle, Journey& journey) {
  if (const Reroute* reroute = find_for_agent(t.reroutes, vehicle.agent)) {
    const RoadId booked = t.net.lanes[vehicle.booked].road;
    const bool was_lost = journey.itinerary.empty();
    for (uint32_t step = reroute->itinerary.cursor; step < reroute->itinerary.end; ++step) {
      if (t.steps[step].road != booked) continue;
      // A driver who looks for a space may have been given another goal since asking.
      const bool sets_goal = is_transit(vehicle.kind) || journey.goal_in_doubt;
      if (!sets_goal && t.steps[reroute->itinerary.end - 1].road != journey.goal) break;
      journey.itinerary = {step, reroute->itinerary.end};
      journey.goal_in_doubt = false;
      if (sets_goal) {
        // A halt is no part of the wait after which a driver gives up, or is taken to be in a deadlock.
        if (vehicle.ending == LegEnd::kHalt && !was_lost) vehicle.stopped_since = t.now;
        journey.goal = t.steps[reroute->itinerary.end - 1].road;
        journey.end_m = reroute->end_m;
        vehicle.ending = reroute->ending;
      }
      look_afresh(t, vehicle, journey);
      break;
    }
    vehicle.awaits_route = journey.itinerary.empty();
    // With no route at all to be had, it takes the way out of an edit, if it is in one.
    if (was_lost && reroute->itinerary.empty() && way_out_of(t.net, booked)) journey.goal_in_doubt = true;
  } else if (t.seconds_since(journey.asked_at) >= kAskAgainS) {
    if (is_transit(vehicle.kind) && !journey.itinerary.empty()) return;  // It waits for its next leg.
    vehicle.awaits_route = false;
    if (journey.itinerary.empty()) ask_for_route(t, vehicle, journey);
  }
}

/// An informed driver looks for another route when the rest of this one has become markedly slower.
BOULEVARD_PORTABLE void judge_route(const TrafficView& t, Vehicle& vehicle, Journey& journey) {
  const Itinerary itinerary = journey.itinerary;
  if (!journey.informed || itinerary.end - itinerary.cursor < 3) return;
  if (t.steps[itinerary.cursor].road == journey.goal) return;  // A new route would end behind it.
  float planned_s = 0;
  float present_s = 0;
  for (uint32_t step = itinerary.cursor + 1; step < itinerary.end; ++step) {
    planned_s += t.steps[step].planned_s;
    present_s += t.road_times_s[t.steps[step].road];
  }
  if (present_s < planned_s + maths::max(kMarkedlySlowerS, kMarkedlySlowerShare * planned_s)) return;
  for (uint32_t step = itinerary.cursor + 1; step < itinerary.end; ++step) {
    t.steps[step].planned_s = t.road_times_s[t.steps[step].road];
  }
  ask_for_route(t, vehicle, journey);
}

BOULEVARD_PORTABLE bool judges_route(const TrafficView& t, const Vehicle& vehicle, Tick beat) {
  return !t.road_times_s.empty() && TrafficView::is_turn_of(vehicle.agent, kJudgeRouteEveryS, beat);
}

BOULEVARD_PORTABLE void review_route(const TrafficView& t, uint32_t slot) {
  Vehicle& vehicle = t.vehicles[slot];
  if (vehicle.awaits_route) {
    collect_route(t, vehicle, t.journeys[slot]);
  } else if (judges_route(t, vehicle, t.now)) {
    judge_route(t, vehicle, t.journeys[slot]);
  }
}

}  // namespace boulevard
