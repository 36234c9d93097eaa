#pragma once

#include <vector>

#include "motion/traffic/view.hpp"

namespace boulevard {

/// The arrays behind `TrafficView`, which says what each is.
struct TrafficState {
  explicit TrafficState(const Network& network);

  /// Invalid once any array has grown.
  TrafficView view(const Network& network, Tick now);
  FollowingView following_view();

  /// Makes sure of `count` slots, and of room for all the events that their vehicles can give on one beat.
  void reserve_slots(uint32_t count);
  /// Drops the steps that no itinerary needs any more, once they are most of the pool.
  void tidy_steps();
  Itinerary add_steps(const Route& route);

  Table<Vehicle> vehicles;
  Table<Journey> journeys;
  Table<Passage> passages;
  FollowingArrays<Table> following;
  uint32_t slots = 0;
  uint32_t used_slots = 0;
  Table<uint64_t> order;
  uint32_t sorted_count = 0;
  Table<uint8_t> eventful;

  Table<LaneState> lanes;
  Table<LaneExtras> lane_extras;
  Table<JunctionState> junctions;
  Table<Lights> lights;

  Table<RouteStep> steps;
  uint32_t steps_when_tidy = 0;
  Table<Reroute> reroutes;
  Table<NewGoal> new_goals;
  bool has_berths = false;  ///< Some vehicle has come from a space, or been bound for one.
  std::vector<float> road_times_s;
  Table<Departure> departures;

  Table<VehicleBody> obstacles;
  Table<Blockage> blockages;
  Table<uint8_t> blocked_turns;

  uint64_t vehicle_ticks = 0;
  uint64_t arrived_mm = 0;  ///< Travelled by those that have arrived.

  // These hold nothing from one beat to the next.
  Table<uint8_t> flags;
  Table<uint32_t> picked;
  Table<uint64_t> sort_scratch;
  Table<Vehicle> spare_vehicles;
  Table<Journey> spare_journeys;
  Table<Passage> spare_passages;
  Table<float> spare_floats;
  Table<uint32_t> first_passage;
  Table<VehicleBody> bodies;
  Table<uint8_t> busy_junctions;
  Outbox<Arrived> arrived;
  Outbox<LeftRoad> left_road;
  Outbox<NeedsRoute> needs_route;
  Outbox<SeeksSpace> seeks_space;
  Outbox<RoadSample> road_samples;
  Outbox<Deadlock> deadlocks;
};

}  // namespace boulevard
