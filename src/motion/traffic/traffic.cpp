#include "motion/traffic/traffic.hpp"

#include <algorithm>

#include "motion/traffic/phases.hpp"

namespace boulevard {
namespace {

constexpr Tick kRegroupTicks = 80;
constexpr uint32_t kCostlyGrain = 512;  ///< For phases whose element is a whole road or junction.

constexpr uint32_t kCheapGrain = 8 * Driver::kGrain;

uint64_t whole_millimetres(float metres) { return static_cast<uint64_t>(metres * 1000); }

}  // namespace

Span<const VehicleBody> Traffic::decide(const Beat& beat) {
  const Driver& driver = beat.driver;
  std::stable_sort(state_.reroutes.begin(), state_.reroutes.end(),
                   [](const Reroute& a, const Reroute& b) { return a.agent < b.agent; });
  state_.flags.resize(std::max(count(), state_.departures.count()));
  count_distances(driver, state_.following_view(), state_.used_slots);
  state_.eventful.resize(count(), 1);
  take_new_goals(beat);
  driver.compact(state_.eventful, state_.picked);
  driver.each<advance_vehicle>(view(beat), state_.picked.count(), 2 * kCostlyGrain);
  beat.clock.lap("vehicles: advance");

  sort_by_road(beat);
  beat.clock.lap("vehicles: sort");

  driver.each<flag_road_start>(view(beat), count(), kCheapGrain);
  pick(beat, count());
  driver.each<arrange_road>(view(beat), state_.picked.count(), kCostlyGrain);
  beat.clock.lap("roads: lanes and requests");

  driver.compact(beat.meeting.view().listed_crossings, state_.picked);
  driver.each<notice_people>(view(beat), state_.picked.count());
  driver.compact(state_.busy_junctions, state_.picked);
  driver.each<grant_passages>(view(beat), state_.picked.count(), kCostlyGrain);
  beat.clock.lap("junctions: signals and grants");

  pick(beat, count());
  driver.each<look_ahead>(view(beat), state_.picked.count(), 2 * kCostlyGrain);
  beat.clock.lap("vehicles: look ahead");

  pick(beat, count());
  state_.bodies.resize(state_.picked.size());
  driver.each<show_body>(view(beat), state_.picked.count(), 2 * kCostlyGrain);
  show_driveways(beat);
  beat.clock.lap("vehicles: bodies near people");

  if (beat.now % kDeadlockCheckTicks == 0) {
    const TrafficView t = view(beat);
    driver.each<note_wait>(t, count());
    driver.each<lend_seniority>(t, count());
    driver.each<break_deadlock>(t, count());
  }
  beat.clock.lap("vehicles: deadlocks");

  let_out(beat);
  hand_over_events(beat);
  beat.clock.lap("vehicles: departures and events");
  return state_.bodies;
}

void Traffic::move(const Beat& beat) {
  follow_leaders(beat.driver, state_.following_view(), state_.used_slots);
  state_.following.speed_m_s.swap(state_.following.next_speed_m_s);
  state_.following.moved_m.swap(state_.following.next_moved_m);
  state_.vehicle_ticks += count();
  beat.clock.lap("vehicles: follow");
}

TrafficView Traffic::view(const Beat& beat) {
  TrafficView view = state_.view(beat.network, beat.now);
  view.meeting = beat.meeting.view();
  view.fixed_time_signals = beat.settings.fixed_time_signals;
  return view;
}

void Traffic::pick(const Beat& beat, uint32_t count) {
  beat.driver.compact(state_.flags[Range{0, count}], state_.picked);
}

void Traffic::sort_by_road(const Beat& beat) {
  state_.reroutes.clear();
  beat.driver.compact(state_.eventful, state_.picked);
  beat.driver.sort_moved(state_.order, state_.picked, state_.sort_scratch);
  state_.order.resize(count() - state_.arrived.count());
  state_.eventful.resize(count());
  state_.sorted_count = count();
  if (beat.now % kRegroupTicks == 0) regroup(beat);
}

void Traffic::regroup(const Beat& beat) {
  TrafficState& s = state_;
  const Driver& driver = beat.driver;
  const auto regrouping = [&] {
    return RegroupView{view(beat), s.spare_vehicles, s.spare_journeys, s.first_passage, s.spare_passages};
  };
  s.spare_vehicles.resize(s.slots);
  s.spare_journeys.resize(s.slots);
  s.spare_floats.resize(s.slots);
  s.first_passage.resize(count() + 1);
  s.first_passage.back() = 0;
  driver.each<lift_vehicle>(regrouping(), count());
  const uint32_t passages = driver.scan(s.first_passage);
  if (s.spare_passages.size() < passages) s.spare_passages.resize(passages + passages / 4);
  driver.each<lift_passages>(regrouping(), count());
  s.vehicles.swap(s.spare_vehicles);
  s.journeys.swap(s.spare_journeys);
  for (Table<float>* array : {&s.following.travelled_m, &s.following.free_m_s, &s.following.free_s}) {
    driver.each<gather_by_rank<float>>(GatherView<float>{s.order, *array, s.spare_floats}, count(),
                                       kCheapGrain);
    array->swap(s.spare_floats);
  }
  driver.each<take_slot>(regrouping(), count());
  s.used_slots = count();
  s.tidy_steps();
}

void Traffic::let_out(const Beat& beat) {
  const uint32_t waiting = state_.departures.count();
  if (waiting == 0) return;
  const TrafficView t = view(beat);
  beat.driver.each<seek_gap>(t, waiting);
  beat.driver.each<flag_departure>(t, waiting);
  pick(beat, waiting);
  const uint32_t leaving = state_.picked.count();
  if (leaving == 0) return;
  for (const uint32_t k : state_.picked)
    beat.events.started.push_back({state_.departures[k].vehicle.agent, beat.now});
  state_.reserve_slots(state_.used_slots + leaving);
  state_.order.resize(count() + leaving);
  beat.driver.each<pull_out>(view(beat), leaving);
  state_.used_slots += leaving;
  std::erase_if(state_.departures, [](const Departure& departure) { return !departure.vehicle.agent; });
}

void Traffic::hand_over_events(const Beat& beat) {
  const auto by_agent = [](const auto& event) { return event.agent; };
  const auto by_road = [](const auto& event) { return event.road; };
  Events& events = beat.events;
  const size_t people_arrived = events.arrived.size();
  state_.arrived.empty_into(beat.driver, events.arrived, by_agent);
  for (size_t k = people_arrived; k < events.arrived.size(); ++k)
    state_.arrived_mm += whole_millimetres(events.arrived[k].travelled_m);
  state_.left_road.empty_into(beat.driver, events.left_road, by_agent);
  state_.needs_route.empty_into(beat.driver, events.needs_route, by_agent);
  state_.seeks_space.empty_into(beat.driver, events.seeks_space, by_agent);
  state_.road_samples.empty_into(beat.driver, events.road_samples, by_road);
  state_.deadlocks.empty_into(beat.driver, events.deadlocks, by_road);
}

void Traffic::change_route(const ChangeRoute& change) {
  state_.reroutes.push_back(
      {change.agent, state_.add_steps(change.route), change.route.end_m, change.ending});
}

void Traffic::append_poses(const Network& network, Tick now, std::vector<Pose>& poses) const {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): `vehicle_pose` only reads
  const TrafficView t = const_cast<TrafficState&>(state_).view(network, now);
  const float elapsed_s = static_cast<float>((now + kTicksPerBeat - 1) % kTicksPerBeat + 1) * kTickS;
  for (const uint64_t word : state_.order) append_sections(t, index_of(word), elapsed_s, poses);
}

ModeTotals Traffic::totals() const {
  ModeTotals totals{state_.vehicle_ticks, state_.arrived_mm};
  for (const uint64_t word : state_.order) {
    const uint32_t slot = index_of(word);
    totals.travelled_mm +=
        whole_millimetres(state_.following.travelled_m[slot] + state_.following.moved_m[slot]);
  }
  return totals;
}

uint64_t Traffic::state_hash() const {
  const auto pair = [](float a, float b) {
    return keyed(maths::bits_as<uint32_t>(a), maths::bits_as<uint32_t>(b));
  };
  uint64_t sum = 0;
  for (const uint64_t word : state_.order) {
    const uint32_t slot = index_of(word);
    const Vehicle& vehicle = state_.vehicles[slot];
    const uint64_t place =
        mix(keyed(vehicle.agent.index, vehicle.lane.index), pair(vehicle.along_m, vehicle.left_m));
    sum += mix(place, pair(state_.following.moved_m[slot], state_.following.speed_m_s[slot]));
  }
  return sum;
}

}  // namespace boulevard
