#pragma once

#include <vector>

#include "motion/traffic/view.hpp"

namespace boulevard {

/// The arrays behind `TrafficView`, which says what each is.
struct TrafficState {
  explicit TrafficState(const Network& network);

  /// Invalid once any array has grown.
  TrafficView view(const NetworkView& network, Tick now);
  FollowingView following_view();

  /// Makes sure of `count` slots, and of room for all the events that their vehicles can give on one beat.
  void reserve_slots(uint32_t count);
  Itinerary add_steps(const Route& route);
  /// Room enough for a pose of each vehicle, and of each section of the trams and trains among them.
  uint32_t most_sections() const { return 2 * order.size() + (1U << 16U); }

  /// Every buffer must be here, or it would stay behind when the rest move to a GPU.
  template <class Visit>
  void for_each_buffer(const Visit& visit) {
    visit(vehicles, journeys, passages, following.leader, order, eventful);
    following.for_each_float(visit);
    visit(lanes, lane_extras, junctions, lights, steps, road_times_s, departures);
    visit(obstacles, blockages, blocked_turns);
    visit(flags, picked, sort_scratch, spare_vehicles, spare_journeys, spare_passages, spare_floats);
    visit(first_passage, bodies, busy_junctions);
    arrived.for_each_buffer(visit);
    left_road.for_each_buffer(visit);
    needs_route.for_each_buffer(visit);
    seeks_space.for_each_buffer(visit);
    road_samples.for_each_buffer(visit);
    deadlocks.for_each_buffer(visit);
  }
  template <class Visit>
  void for_each_count(const Visit& visit) {
    visit(used_slots, sorted_count, steps_when_tidy);
  }

  Buffer<Vehicle> vehicles;
  Buffer<Journey> journeys;
  Buffer<Passage> passages;
  FollowingArrays<Buffer> following;
  uint32_t slots = 0;
  Count used_slots;
  Buffer<uint64_t> order;
  Count sorted_count;
  Buffer<uint8_t> eventful;

  Buffer<LaneState> lanes;
  Buffer<LaneExtras> lane_extras;
  Buffer<JunctionState> junctions;
  Buffer<Lights> lights;

  Buffer<RouteStep> steps;
  Count steps_when_tidy;
  Buffer<float> road_times_s;
  Buffer<Departure> departures;
  bool has_rails = false;   ///< A tram or train has started.
  bool has_berths = false;  ///< Some vehicle has come from a space, or been bound for one.

  Buffer<VehicleBody> obstacles;
  Buffer<Blockage> blockages;
  Buffer<uint8_t> blocked_turns;

  uint64_t vehicle_ticks = 0;
  uint64_t arrived_mm = 0;  ///< Travelled by those that have arrived.

  // On the host: what the commands have brought, until the beat takes it in.
  std::vector<RouteStep> new_steps;
  std::vector<Departure> new_departures;
  std::vector<Reroute> reroutes;
  std::vector<NewGoal> new_goals;
  std::vector<float> latest_road_times_s;

  // These hold nothing from one beat to the next.
  std::vector<Arrived> arrivals;
  Buffer<uint8_t> flags;
  Buffer<uint32_t> picked;
  Buffer<uint64_t> sort_scratch;
  Buffer<Vehicle> spare_vehicles;
  Buffer<Journey> spare_journeys;
  Buffer<Passage> spare_passages;
  Buffer<float> spare_floats;
  Buffer<uint32_t> first_passage;
  Buffer<VehicleBody> bodies;
  Buffer<uint8_t> busy_junctions;
  Outbox<Arrived> arrived;
  Outbox<LeftRoad> left_road;
  Outbox<NeedsRoute> needs_route;
  Outbox<SeeksSpace> seeks_space;
  Outbox<RoadSample> road_samples;
  Outbox<Deadlock> deadlocks;
};

}  // namespace boulevard
