#pragma once

#include "motion/traffic/view.hpp"

/// Keeps the lanes' loads and a vehicle's itinerary in step with the passages that it holds.
namespace boulevard {

BOULEVARD_PORTABLE void move_booking(const TrafficView& t, Vehicle& vehicle, LaneId lane) {
  if (lane == vehicle.booked) return;
  const int32_t room_cm = driving::room_cm(vehicle.traits);
  if (vehicle.booked) atomic_add(t.lanes[vehicle.booked].load_cm, -room_cm);
  if (lane) atomic_add(t.lanes[lane].load_cm, room_cm);
  if (vehicle.settled) atomic_add(t.lanes[vehicle.booked].settled, -1);
  vehicle.settled = false;
  vehicle.booked = lane;
}

/// Of a road's lanes, the index of the one nearest the kerb that is open to a mode.
constexpr uint32_t kerb_lane(Span<const Lane> lanes, Modes mode = kCar) {
  uint32_t index = 0;
  while (index + 1 < lanes.size() && (lanes[index].modes & mode) == 0) ++index;
  return index;
}

/// The index of the lane that cars may use which is nearest to a space, on whichever side that is.
constexpr uint32_t berth_lane(Span<const Lane> lanes, const Berth& berth) {
  uint32_t best = kerb_lane(lanes);
  for (uint32_t index = best + 1; index < lanes.size(); ++index) {
    if ((lanes[index].modes & kCar) != 0 &&
        maths::square(lanes[index].left_m - berth.left_m) < maths::square(lanes[best].left_m - berth.left_m))
      best = index;
  }
  return best;
}

/// Forgets the way on, after a change of booked road or of route, and sees whether the journey ends there.
BOULEVARD_PORTABLE void look_afresh(const TrafficView& t, Vehicle& vehicle, const Journey& journey) {
  vehicle.movement = {};
  vehicle.wished = 0;
  vehicle.good_lanes = 0xFF;
  vehicle.to_goal_m = kFarM;
  vehicle.leaves_at_speed = false;
  if (journey.manoeuvres()) vehicle.to_goal_m = 0;
  if (!journey.itinerary.on_last_step() || journey.manoeuvres()) return;
  const Road& road = t.net.roads[journey.goal];
  vehicle.leaves_at_speed = road.leaves_map && journey.end_m > road.path.length_m - 1 &&
                            vehicle.ending == LegEnd::kLeave && journey.berthing == Berthing::kNone;
  // It stops with its tail out of the junction behind.
  const float end_m = maths::max(journey.end_m, vehicle.traits.length_m + 1);
  vehicle.to_goal_m = vehicle.to_line_m - maths::max(road.path.length_m - end_m, driving::kLineGapM);
  if (vehicle.leaves_at_speed) return;
  const Span<const Lane> lanes = t.net.lanes[Range{road.lanes.first, road.lanes.count}];
  const uint32_t lane = journey.berthing == Berthing::kBound ? berth_lane(lanes, journey.berth)
                                                             : kerb_lane(lanes, mode_of(vehicle.kind));
  vehicle.good_lanes = static_cast<uint8_t>(1U << lane);
}

/// For the phase in which the vehicle alone acts. It asks again if no route comes.
BOULEVARD_PORTABLE void ask_for_route(const TrafficView& t, Vehicle& vehicle, Journey& journey) {
  vehicle.awaits_route = true;
  journey.asked_at = t.now;
  t.needs_route.send(t.slot_of(vehicle), {vehicle.agent, t.net.lanes[vehicle.booked].road, journey.goal,
                                          journey.end_m, journey.itinerary.empty(), vehicle.kind});
}

/// Points the itinerary at `step` if that is the booked road, and otherwise leaves the route.
BOULEVARD_PORTABLE void follow_route_to(const TrafficView& t, Vehicle& vehicle, Journey& journey,
                                        uint32_t step) {
  Itinerary& itinerary = journey.itinerary;
  if (journey.goal) {
    const bool on_route =
        !itinerary.empty() && step < itinerary.end && t.steps[step].road == t.net.lanes[vehicle.booked].road;
    itinerary.cursor = on_route ? step : itinerary.end;
    if (!on_route) ask_for_route(t, vehicle, journey);
  }
  look_afresh(t, vehicle, journey);
}

/// Takes the wished passages, which their junctions have all offered.
BOULEVARD_PORTABLE void take_passages(const TrafficView& t, uint32_t slot, Claim claim) {
  Vehicle& vehicle = t.vehicles[slot];
  Journey& journey = t.journeys[slot];
  const uint32_t count = vehicle.wished;
  for (uint32_t k = 0; k < count; ++k) {
    Passage& passage = t.passage(slot, vehicle.held++);
    passage.claim = claim;
    passage.since = t.now;
    atomic_add(t.lanes[passage.exit].inbound_cm, driving::room_cm(vehicle.traits));
    journey.before_last = journey.last;
    journey.last = t.net.turns[passage.turn].movement;
  }
  const Passage& last = t.passage(slot, vehicle.held - 1U);
  move_booking(t, vehicle, last.exit);
  vehicle.to_line_m = last.length_m - last.front_m + t.net.roads[last.exit_road].path.length_m;
  vehicle.forced = false;
  vehicle.ring_checks = 0;
  follow_route_to(t, vehicle, journey, journey.itinerary.cursor + count);
}

/// Gives up the held passages from the `first` on, none of which it has entered.
BOULEVARD_PORTABLE void give_up_passages(const TrafficView& t, uint32_t slot, uint32_t first) {
  Vehicle& vehicle = t.vehicles[slot];
  Journey& journey = t.journeys[slot];
  const uint32_t count = vehicle.held - first;
  for (uint32_t k = first; k < vehicle.held; ++k) {
    atomic_add(t.lanes[t.passage(slot, k).exit].inbound_cm, -driving::room_cm(vehicle.traits));
  }
  const Passage& passage = t.passage(slot, first);
  move_booking(t, vehicle, passage.from);
  vehicle.to_line_m = -passage.front_m;
  vehicle.held = static_cast<uint8_t>(first);
  t.following.acceleration_m_s2[slot] = vehicle.traits.acceleration_m_s2;
  journey.last = count == 1 ? journey.before_last : MovementId();
  journey.before_last = {};
  follow_route_to(t, vehicle, journey, journey.itinerary.cursor - count);
}

}  // namespace boulevard
