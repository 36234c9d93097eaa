#pragma once

#include <vector>

#include "motion/traffic/view.hpp"

namespace boulevard {

/// Owns what an `Appender` fills.
template <class T>
class EventBuffer {
 public:
  void make_room(uint32_t most) {
    if (slots_.size() < most) slots_.resize(most);
  }
  Appender<T> appender() { return {slots_, &count_}; }
  uint32_t count() const { return count_; }
  void clear() { count_ = 0; }
  Span<const T> items() const { return slots_[Range{0, count_}]; }

 private:
  Table<T> slots_;
  uint32_t count_ = 0;
};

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

  Table<LaneState> lanes;
  Table<LaneExtras> lane_extras;
  Table<JunctionState> junctions;
  Table<Lights> lights;

  Table<RouteStep> steps;
  uint32_t steps_when_tidy = 0;
  Table<Reroute> reroutes;
  std::vector<float> road_times_s;
  Table<Departure> departures;

  uint64_t vehicle_ticks = 0;
  uint64_t arrived_mm = 0;  ///< Travelled by those that have arrived.

  // These hold nothing from one beat to the next.
  Table<uint8_t> flags;
  Table<uint32_t> picked;
  Table<uint64_t> sort_scratch;
  Table<Vehicle> spare_vehicles;
  Table<Journey> spare_journeys;
  Table<Passage> spare_passages;
  EventBuffer<VehicleBody> bodies;
  EventBuffer<JunctionId> busy_junctions;
  EventBuffer<Arrived> arrived;
  EventBuffer<LeftRoad> left_road;
  EventBuffer<NeedsRoute> needs_route;
  EventBuffer<RoadSample> road_samples;
  EventBuffer<Deadlock> deadlocks;
};

}  // namespace boulevard
