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
  FollowingArrays<Buffer>& f = following;
  return {f.leader,      f.gap_m,     f.stop_m,    f.desired_m_s, f.top_m_s,        f.acceleration_m_s2,
          f.time_gap_s,  f.min_gap_m, f.speed_m_s, f.moved_m,     f.next_speed_m_s, f.next_moved_m,
          f.travelled_m, f.free_m_s,  f.free_s};
}

TrafficView TrafficState::view(const NetworkView& network, Tick now) {
  return {.net = network,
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
  following.for_each_float([&](Buffer<float>& array) { array.resize(slots); });
  Buffer<Passage> spread = passages.sibling();
  spread.resize(size_t{slots} * kMostPassages);
  for (uint32_t k = 0; k < kMostPassages; ++k) spread.copy_from(passages, {k * before, before}, k * slots);
  passages.swap(spread);
  arrived.make_room(slots);
  left_road.make_room(slots);
  needs_route.make_room(slots);
  seeks_space.make_room(slots);
  road_samples.make_room(slots);
  deadlocks.make_room(slots);
}

Itinerary TrafficState::add_steps(const Route& route) {
  const auto first = static_cast<uint32_t>(steps.count() + new_steps.size());
  for (const Traversal step : route.steps)
    new_steps.push_back(
        {step.road(), latest_road_times_s.empty() ? 0 : latest_road_times_s[step.road().index]});
  return {first, first + static_cast<uint32_t>(route.steps.size())};
}

}  // namespace boulevard
