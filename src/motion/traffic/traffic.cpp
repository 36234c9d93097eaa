#include "motion/traffic/traffic.hpp"

#include <algorithm>

#include "motion/traffic/phases.hpp"
#include "motion/traffic/tallies.hpp"

namespace boulevard {
namespace {

constexpr Tick kRegroupTicks = 80;
constexpr uint32_t kCostlyGrain = 512;  ///< For phases whose element is a whole road or junction.

constexpr uint32_t kCheapGrain = 8 * Driver::kGrain;

}  // namespace

void Traffic::advance(const Beat& beat) {
  const PhaseDriver& driver = beat.driver;
  state_.steps.append(state_.new_steps);
  state_.new_steps.clear();
  state_.departures.append(state_.new_departures);
  state_.new_departures.clear();
  std::stable_sort(state_.reroutes.begin(), state_.reroutes.end(),
                   [](const Reroute& a, const Reroute& b) { return a.agent < b.agent; });
  state_.flags.fit(std::max(state_.order.size(), state_.departures.size()));

  count_distances(driver, state_.following_view(), state_.used_slots);
  state_.eventful.resize(count(), 1);
  take_new_goals(beat);
  driver.compact(state_.eventful, state_.picked);
  TrafficView t = view(beat);
  t.reroutes = driver.lend(state_.reroutes);
  driver.each<advance_vehicle>(t, state_.picked.count(), 2 * kCostlyGrain);
  state_.reroutes.clear();
  beat.clock.lap("vehicles: advance");
  sort_by_road(beat);
  beat.clock.lap("vehicles: sort");
}

List<const VehicleBody> Traffic::decide(const Beat& beat) {
  const PhaseDriver& driver = beat.driver;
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
  state_.bodies.fit(state_.picked.count());
  driver.each<show_body>(view(beat), state_.picked.count(), 2 * kCostlyGrain);
  show_driveways(beat);
  beat.clock.lap("vehicles: bodies near people");
  return state_.bodies;
}

void Traffic::conclude(const Beat& beat) {
  if (beat.settings.sightings) {
    beat.driver.each<sight_vehicle>({view(beat), beat.driver.append(beat.events.vehicle_sightings, count())},
                                    count());
  }
  if (beat.now % kDeadlockCheckTicks == 0) {
    const TrafficView t = view(beat);
    beat.driver.each<note_wait>(t, count());
    beat.driver.each<lend_seniority>(t, count());
    beat.driver.each<break_deadlock>(t, count());
    state_.deadlocks.empty_into(beat.driver, beat.events.deadlocks);
  }
  beat.clock.lap("vehicles: deadlocks");
  let_out(beat);
  hand_over_events(beat);
  beat.clock.lap("vehicles: departures and events");
}

void Traffic::move(const Beat& beat) {
  follow_leaders(beat.driver, state_.following_view(), state_.used_slots);
  state_.following.speed_m_s.swap(state_.following.next_speed_m_s);
  state_.following.moved_m.swap(state_.following.next_moved_m);
  state_.vehicle_ticks += count();
  beat.clock.lap("vehicles: follow");
}

TrafficView Traffic::view(const Beat& beat) {
  TrafficView view = state_.view(beat.network_view(), beat.now);
  view.meeting = beat.meeting.view();
  view.fixed_time_signals = beat.settings.fixed_time_signals;
  return view;
}

void Traffic::pick(const Beat& beat, Count count) {
  beat.driver.compact({state_.flags.data(), count}, state_.picked);
}

void Traffic::sort_by_road(const Beat& beat) {
  const uint32_t roads = beat.network.roads.count();
  beat.driver.sort_moved(state_.order, state_.eventful, state_.picked, state_.sort_scratch, roads);
  state_.order.fit(beat.driver.counts<count_on_roads, 1>(RoadOrder{state_.order, roads}, {count()})[0]);
  state_.eventful.fit(count());
  state_.sorted_count = count();
  if (beat.now % kRegroupTicks == 0) regroup(beat);
}

void Traffic::regroup(const Beat& beat) {
  TrafficState& s = state_;
  const PhaseDriver& driver = beat.driver;
  const auto regrouping = [&] {
    return RegroupView{view(beat), s.spare_vehicles, s.spare_journeys, s.first_passage, s.spare_passages};
  };
  s.spare_vehicles.resize(s.slots);
  s.spare_journeys.resize(s.slots);
  s.spare_floats.resize(s.slots);
  s.first_passage.fit(count());
  driver.each<lift_vehicle>(regrouping(), count());
  const uint32_t passages = driver.scan(s.first_passage, s.order.size() * kMostPassages).most();
  if (s.spare_passages.size() < passages) s.spare_passages.fit(passages + passages / 4);
  driver.each<lift_passages>(regrouping(), count());
  s.vehicles.swap(s.spare_vehicles);
  s.journeys.swap(s.spare_journeys);
  for (Buffer<float>* array : {&s.following.travelled_m, &s.following.free_m_s, &s.following.free_s}) {
    driver.each<gather_by_rank<float>>({s.order, *array, s.spare_floats}, count(), kCheapGrain);
    array->swap(s.spare_floats);
  }
  driver.each<take_slot>(regrouping(), count());
  s.used_slots = count();
  tidy_steps(beat);
}

/// Drops the steps that no itinerary needs any more, once they are most of the pool.
void Traffic::tidy_steps(const Beat& beat) {
  TrafficState& s = state_;
  if (s.steps.size() < 2 * size_t{s.steps_when_tidy} + 4096) return;
  const Count journeys = beat.driver.sum(count(), s.departures.count());
  s.first_passage.fit(journeys);
  TidyingView tidying = {view(beat), s.first_passage, {}};
  beat.driver.each<count_needed_steps>(tidying, journeys);
  Buffer<RouteStep> kept = s.steps.sibling();
  kept.fit(beat.driver.scan(s.first_passage, s.steps.size() + s.order.size() * kMostPassages));
  tidying.firsts = s.first_passage;
  tidying.kept = kept;
  beat.driver.each<keep_needed_steps>(tidying, journeys);
  s.steps.swap(kept);
  s.steps_when_tidy = s.steps.count();
}

void Traffic::let_out(const Beat& beat) {
  const PhaseDriver& driver = beat.driver;
  if (state_.departures.empty()) return;
  const Count waiting = state_.departures.count();
  TrafficView t = view(beat);
  driver.each<seek_gap>(t, waiting);
  driver.each<flag_departure>(t, waiting);
  pick(beat, waiting);
  if (state_.picked.empty()) return;

  const Count leaving = state_.picked.count();
  const Count used_slots = driver.sum(state_.used_slots, leaving);
  state_.reserve_slots(used_slots.most());
  state_.order.fit(driver.sum(count(), leaving));
  t = view(beat);
  t.started = driver.append(beat.events.started, leaving);
  driver.each<pull_out>(t, leaving);
  state_.used_slots = used_slots;
  driver.remove(state_.departures, state_.picked);
}

void Traffic::hand_over_events(const Beat& beat) {
  Events& events = beat.events;
  state_.arrived.empty_into(beat.driver, state_.arrivals);
  beat.driver.later([&state = state_, &events] {
    for (const Arrived& arrived : state.arrivals) state.arrived_mm += whole_millimetres(arrived.travelled_m);
    events.arrived.insert(events.arrived.end(), state.arrivals.begin(), state.arrivals.end());
    state.arrivals.clear();
  });
  state_.left_road.empty_into(beat.driver, events.left_road);
  state_.needs_route.empty_into(beat.driver, events.needs_route);
  if (state_.has_berths) state_.seeks_space.empty_into(beat.driver, events.seeks_space);
  if (beat.now % kSampleTicks == 0) state_.road_samples.empty_into(beat.driver, events.road_samples);
}

void Traffic::set_road_times(std::vector<float> times_s) {
  state_.latest_road_times_s = std::move(times_s);
  state_.road_times_s.assign(state_.latest_road_times_s);
}

void Traffic::change_route(const ChangeRoute& change) {
  state_.reroutes.push_back(
      {change.agent, state_.add_steps(change.route), change.route.end_m, change.ending});
}

void Traffic::append_poses(const Beat& beat, std::vector<Pose>& poses) {
  beat.driver.each<pose_vehicle>({view(beat), beat.driver.collect(poses, state_.most_sections())}, count(),
                                 kOnOneThread);
  beat.driver.settle();
}

std::vector<Whereabouts> Traffic::places(const Beat& beat) {
  std::vector<Whereabouts> places;
  beat.driver.each<place_vehicle>({view(beat), beat.driver.append(places, count())}, count());
  beat.driver.settle();
  return places;
}

Tally Traffic::tally(const Beat& beat) {
  std::vector<Word64> sums;
  beat.driver.each<tally_vehicle>({view(beat), beat.driver.sums<2>(sums)}, count(), kOnOneThread);
  beat.driver.settle();
  return {sums[0], {state_.vehicle_ticks, state_.arrived_mm + sums[1]}};
}

}  // namespace boulevard
