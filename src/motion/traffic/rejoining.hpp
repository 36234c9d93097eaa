#pragma once

#include "motion/traffic/departures.hpp"
#include "motion/traffic/tallies.hpp"

/// The phases by which a vehicle leaves the traffic between two ticks, and comes back: see handover.hpp.
namespace boulevard {

struct Lifted {
  uint32_t rank = 0;
  Pose pose;
  Departure kept;
};

struct LiftingView {
  TrafficView traffic;
  AgentId agent;
  Collector<Lifted> lifted;
};

/// By rank. The vehicle's slot rolls on unseen until the next beat, for whoever was following it.
BOULEVARD_PORTABLE void lift_out(const LiftingView& view, uint32_t rank) {
  const TrafficView& t = view.traffic;
  const uint32_t slot = index_of(t.order[rank]);
  Vehicle& vehicle = t.vehicles[slot];
  if (!(vehicle.agent == view.agent) || is_transit(vehicle.kind)) return;
  Lifted lifted = {rank, vehicle_pose(t, slot, seconds_since_beat(t.now)), {{}, t.journeys[slot]}};
  lifted.kept.vehicle.agent = vehicle.agent;
  lifted.kept.vehicle.kind = vehicle.kind;
  lifted.kept.vehicle.traits = vehicle.traits;
  view.lifted.add(lifted);
  for (uint32_t k = 0; k < vehicle.held; ++k) {
    const Passage& passage = t.passage(slot, k);
    if (!passage.landed) t.lanes[passage.exit].inbound_cm -= driving::room_cm(vehicle.traits);
  }
  move_booking(t, vehicle, {});
  vehicle.agent = {};
}

struct RejoiningView {
  TrafficView traffic;
  Vehicle vehicle;
  Journey journey;
  Span<Word64> hindrances = {};  ///< One sum.
};

/// By rank, and once more for the tail of a vehicle that is leaving the lane.
BOULEVARD_PORTABLE void count_hindrance(const RejoiningView& view, uint32_t rank) {
  const TrafficView& t = view.traffic;
  const Vehicle& vehicle = view.vehicle;
  const auto braking_m = [](float speed_m_s) { return driving::stopping_m(speed_m_s, driving::kSafeMs2); };
  const auto hinders = [&] {
    if (rank == t.order.size())
      return braking_m(vehicle.speed_m_s) > vehicle.to_line_m - t.tail_m(vehicle.lane) + 0.1F;
    const uint32_t slot = index_of(t.order[rank]);
    if (key_of(t.order[rank]) != vehicle.road.index || !has_lane(t.vehicles[slot].lanes, vehicle.lane_index))
      return false;
    const float front_m = t.vehicles[slot].along_m + t.following.moved_m[slot];
    const float closing_m = braking_m(t.following.speed_m_s[slot]) - braking_m(vehicle.speed_m_s);
    if (front_m < vehicle.along_m) return vehicle.rear_m() - front_m < maths::max(closing_m, 0.0F) + 0.2F;
    return front_m - t.vehicles[slot].traits.length_m - vehicle.along_m < maths::max(-closing_m, 0.0F) + 0.2F;
  };
  if (hinders()) atomic_add(view.hindrances[0], Word64{1});
}

/// Once. It takes the last of the used slots, and the last rank.
BOULEVARD_PORTABLE void rejoin(const RejoiningView& view, uint32_t /*element*/) {
  const TrafficView& t = view.traffic;
  const uint32_t slot = t.used_slots.value() - 1;
  Vehicle& vehicle = t.vehicles[slot] = view.vehicle;
  t.journeys[slot] = view.journey;
  t.following.travelled_m[slot] = view.journey.road_travelled_m;
  t.following.free_s[slot] = view.journey.road_free_s;
  t.following.free_m_s[slot] = vehicle.speed_m_s;
  move_booking(t, vehicle, vehicle.lane);
  look_afresh(t, vehicle, view.journey);
  start_following(t, slot);
  t.order[t.order.size() - 1] = keyed(vehicle.road.index, slot);
}

}  // namespace boulevard
