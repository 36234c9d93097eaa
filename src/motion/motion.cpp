#include "motion/motion.hpp"

#include <algorithm>
#include <iterator>

#include "motion/junctions/held_signals.hpp"
#include "motion/motion_state.hpp"
#include "motion/onlooker.hpp"

namespace boulevard {
namespace {

/// Keeps the order of one agent's sections.
std::vector<Pose> sorted_by_agent(const std::vector<Pose>& items, const Driver& driver) {
  Table<uint64_t> order;
  Table<uint64_t> scratch;
  order.reserve(items.size());
  for (uint32_t k = 0; k < items.size(); ++k) order.push_back(keyed(items[k].agent.index, k));
  driver.sort_by_key(order, scratch);
  std::vector<Pose> sorted;
  sorted.reserve(order.size());
  for (const uint64_t word : order) sorted.push_back(items[index_of(word)]);
  return sorted;
}

/// While bodies glide onto an edit's paths, only their poses tell where they are.
std::vector<Whereabouts> places_in(const std::vector<Pose>& poses, bool people) {
  std::vector<Whereabouts> places;
  for (const Pose& pose : poses) {
    if ((pose.kind == AgentKind::kPerson) == people && pose.section <= 1)
      places.push_back({pose.agent, pose.centre, pose.speed_m_s});
  }
  return places;
}

}  // namespace

Motion::Motion(std::shared_ptr<const Network> network, const MotionSettings& settings, Driver driver,
               OpenGpu open_gpu)
    : state_(std::make_unique<State>(std::move(network), settings, std::move(driver), open_gpu)) {}

Motion::Motion(const Motion& other) {
  other.state_->present().driver.settle();
  state_ = std::make_unique<State>(*other.state_);
}

Motion::~Motion() = default;

void Motion::place_wanderers(uint32_t cars, uint32_t people, AgentId first) {
  state_->move_home();
  state_->traffic.place_wanderers(state_->present(), cars, first);
  state_->crowd.place_wanderers(state_->present(), people, AgentId(first.index + cars));
}

void Motion::move_to_gpu() { state_->move_to_gpu(); }

void Motion::submit(Commands commands) {
  Commands& pending = state_->pending;
  std::move(commands.starts.begin(), commands.starts.end(), std::back_inserter(pending.starts));
  std::move(commands.reroutes.begin(), commands.reroutes.end(), std::back_inserter(pending.reroutes));
  std::move(commands.redirects.begin(), commands.redirects.end(), std::back_inserter(pending.redirects));
  std::move(commands.detours.begin(), commands.detours.end(), std::back_inserter(pending.detours));
  if (!commands.road_times_s.empty()) pending.road_times_s = std::move(commands.road_times_s);
}

const Events& Motion::tick() {
  start_tick();
  return latest_events();
}

void Motion::start_tick() {
  State& s = *state_;
  s.events.clear();
  s.events_given = false;
  s.clock.start();
  if (s.now % kTicksPerBeat == 0) s.move_to_gpu();
  if (s.gpu.queue() == nullptr) {
    s.tick_on_cpu();
  } else {
    s.tick_on_gpu();
  }
  ++s.now;
}

const Events& Motion::earlier_events() {
  state_->gpu.queue()->deliver();
  state_->events_given = true;
  return state_->events;
}

const Events& Motion::latest_events() {
  State& s = *state_;
  if (std::exchange(s.events_given, false)) s.events.clear();
  PhaseDriver(s.driver, s.gpu.queue()).settle();
  return s.events;
}

bool Motion::can_run_ahead() const { return state_->gpu.queue() != nullptr && !state_->obstacles.any(); }

std::optional<Pose> Motion::release(AgentId agent) {
  return state_->handover.release(state_->present(), state_->traffic.state(), agent);
}

bool Motion::take_back(const Pose& body, LaneId lane) {
  return state_->handover.take_back(state_->present(), state_->traffic.state(), body, lane);
}

void Motion::forget(AgentId agent) { state_->handover.forget(agent); }

void Motion::place_obstacles(const std::vector<VehicleBody>& obstacles, uint32_t standing) {
  state_->present();
  state_->obstacles.place(state_->traffic.state(), obstacles, standing);
}

std::vector<Pose> Motion::vehicles_near(Span<const Point> places, float within_m) {
  return state_->obstacles.vehicles_near(state_->present(), state_->traffic.state(), places, within_m);
}

void Motion::hold_signal(SignalId signal, std::optional<uint8_t> phase) {
  State& s = *state_;
  const Beat beat = s.present();
  const Tick next_beat = (s.now + kTicksPerBeat - 1) / kTicksPerBeat * kTicksPerBeat;
  beat.driver.each<obey_signal_order>(
      {beat.network_view(), s.traffic.state().lights, signal, phase.value_or(kNotHeld),
       s.settings.fixed_time_signals, s.settings.last_beat(s.now), next_beat},
      1);
  beat.driver.settle();
}

const RoadFinder& Motion::road_finder() { return state_->obstacles.road_finder(); }

std::vector<Pose> Motion::poses() const {
  const Beat beat = state_->present();
  std::vector<Pose> poses;
  poses.reserve(vehicles_on_street() + people_on_street());
  state_->traffic.append_poses(beat, poses);
  state_->crowd.append_poses(beat.network_view(), poses, beat.driver);
  poses = sorted_by_agent(poses, state_->driver);
  if (state_->easings.any(now())) {
    for (Pose& pose : poses) state_->easings.apply(pose, now());
  }
  return poses;
}

std::vector<Whereabouts> Motion::vehicle_places() const {
  if (state_->easings.any(now())) return places_in(poses(), false);
  return state_->traffic.places(state_->present());
}

std::vector<Whereabouts> Motion::people_places(Naming naming) const {
  if (state_->easings.any(now())) return places_in(poses(), true);
  return state_->crowd.places(state_->present().driver, naming);
}

Onlooker Motion::onlooker() const {
  State& s = *state_;
  const Beat beat = s.present();
  return {*s.network,      beat.network_view(),     s.settings, beat.driver, s.traffic.state(),
          s.crowd.state(), s.meeting.view().verges, s.easings,  s.now};
}

Tick Motion::now() const { return state_->now; }
uint32_t Motion::vehicles_on_street() const { return state_->traffic.count(); }
uint32_t Motion::people_on_street() const { return state_->crowd.count(); }
ModeTotals Motion::vehicle_totals() const { return state_->traffic.tally(state_->present()).totals; }
ModeTotals Motion::people_totals() const { return state_->crowd.tally(state_->present().driver).totals; }

uint64_t Motion::state_hash() const {
  const Beat beat = state_->present();
  const uint64_t of_vehicles = state_->traffic.tally(beat).state_hash;
  return mix(of_vehicles, state_->crowd.tally(beat.driver).state_hash);
}

PhaseClock& Motion::clock() { return state_->clock; }

}  // namespace boulevard
