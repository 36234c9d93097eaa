#include "motion/traffic/traffic_state.hpp"

#include <algorithm>

#include "motion/traffic/advance.hpp"

namespace boulevard {

TrafficState::TrafficState(const Network& network)
    : lanes(network.lanes.size()),
      lane_extras(network.lanes.size()),
      junctions(network.junctions.size()),
      lights(network.signals.size()),
      busy_junctions(network.junctions.size()),
      left_road(kMostRoadsPerBeat + 1),
      needs_route(2) {
  for (const Road& road : network.roads) {
    for (const LaneId lane : road.lanes) lanes[lane].capacity_cm = driving::capacity_cm(road.path.length_m);
  }
}

FollowingView TrafficState::following_view() {
  FollowingArrays<Table>& f = following;
  return {f.leader,      f.gap_m,     f.stop_m,    f.desired_m_s, f.top_m_s,        f.acceleration_m_s2,
          f.time_gap_s,  f.min_gap_m, f.speed_m_s, f.moved_m,     f.next_speed_m_s, f.next_moved_m,
          f.travelled_m, f.free_m_s,  f.free_s};
}

TrafficView TrafficState::view(const Network& network, Tick now) {
  return {.net = network.view(),
          .meeting = {},
          .now = now,
          .vehicles = vehicles,
          .journeys = journeys,
          .passages = passages,
          .slots = slots,
          .following = following_view(),
          .order = order,
          .sorted_count = sorted_count,
          .eventful = eventful,
          .flags = flags,
          .picked = picked,
          .lanes = lanes,
          .lane_extras = lane_extras,
          .junctions = junctions,
          .lights = lights,
          .busy_junctions = busy_junctions,
          .steps = steps,
          .reroutes = reroutes,
          .new_goals = new_goals,
          .road_times_s = road_times_s,
          .departures = departures,
          .used_slots = used_slots,
          .bodies = bodies,
          .obstacles = obstacles,
          .blockages = blockages,
          .blocked_turns = blocked_turns,
          .arrived = arrived.view(),
          .left_road = left_road.view(),
          .needs_route = needs_route.view(),
          .seeks_space = seeks_space.view(),
          .road_samples = road_samples.view(),
          .deadlocks = deadlocks.view()};
}

void TrafficState::reserve_slots(uint32_t count) {
  if (count <= slots) return;
  const uint32_t before = slots;
  for (slots = std::max(slots, 64U); slots < count;) slots *= 2;
  vehicles.resize(slots);
  journeys.resize(slots);
  following.leader.resize(slots);
  following.for_each_float([&](Table<float>& array) { array.resize(slots); });
  passages.resize(size_t{slots} * kMostPassages);
  for (size_t k = kMostPassages - 1; k > 0; --k)
    std::copy_n(&passages[k * before], before, &passages[k * slots]);

  arrived.make_room(slots);
  left_road.make_room(slots);
  needs_route.make_room(slots);
  seeks_space.make_room(slots);
  road_samples.make_room(slots);
  deadlocks.make_room(slots);
}

Itinerary TrafficState::add_steps(const Route& route) {
  const uint32_t first = steps.count();
  for (const Traversal step : route.steps) {
    steps.push_back({step.road(), road_times_s.empty() ? 0 : road_times_s[step.road().index]});
  }
  return {first, steps.count()};
}

void TrafficState::tidy_steps() {
  if (steps.size() < 2 * size_t{steps_when_tidy} + 4096) return;
  Table<RouteStep> kept;
  // A vehicle that gives up its passages goes back that many steps.
  const auto keep = [&](Itinerary& itinerary, uint32_t passed) {
    const uint32_t first =
        itinerary.empty() ? itinerary.end : itinerary.cursor - std::min(itinerary.cursor, passed);
    const uint32_t cursor = kept.count() + itinerary.cursor - first;
    kept.insert(kept.end(), steps.begin() + first, steps.begin() + itinerary.end);
    itinerary = {cursor, kept.count()};
  };
  for (const uint64_t word : order) {
    const Vehicle& vehicle = vehicles[index_of(word)];
    keep(journeys[index_of(word)].itinerary, vehicle.held - vehicle.entered);
  }
  for (Departure& departure : departures) keep(departure.journey.itinerary, 0);
  steps = std::move(kept);
  steps_when_tidy = steps.count();
}

}  // namespace boulevard
