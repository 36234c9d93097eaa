#include "simulation/simulation.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/random.hpp"
#include "motion/onlooker.hpp"
#include "network/compile.hpp"
#include "simulation/simulation_state.hpp"

namespace boulevard {

Simulation::Simulation(StreetPlan plan, const RunDefinition& definition) {
  check_definition(definition);
  const Driver driver(definition.threads);
  if (residents_of(definition.demand) > 0) fit_for_population(plan);
  auto network = std::make_shared<const Network>(compile(plan, driver));
  state_ = std::make_unique<State>(std::make_shared<const StreetPlan>(std::move(plan)), std::move(network),
                                   definition, driver);
}

Simulation::Simulation(std::shared_ptr<const StreetPlan> plan, std::shared_ptr<const Network> network,
                       const RunDefinition& definition) {
  check_definition(definition);
  state_ =
      std::make_unique<State>(std::move(plan), std::move(network), definition, Driver(definition.threads));
}

Simulation::Simulation(const Simulation& other) : state_(std::make_unique<State>(*other.state_)) {
  state_->watcher = nullptr;
  state_->edit_watcher = nullptr;
}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::advance(uint32_t ticks) {
  state_->timed([&] {
    for (uint32_t k = 0; k < ticks && !finished(); ++k) state_->tick();
  });
}

void Simulation::tick(uint32_t ticks) {
  state_->timed([&] {
    for (uint32_t k = 0; k < ticks; ++k) state_->tick();
  });
}

void Simulation::frame() {
  State& state = *state_;
  if (state.frames_since_tick + 1 == kFramesPerTick) return tick();
  ++state.frames_since_tick;
  if (state.free_cars.any()) state.free_cars.frame(state.motion, state.frames_since_tick);
}

uint32_t Simulation::frames_since_tick() const { return state_->frames_since_tick; }

bool Simulation::take_wheel(AgentId agent) {
  return state_->free_cars.take_wheel(state_->motion, agent, state_->frames_since_tick);
}
void Simulation::set_controls(AgentId agent, const physics::Controls& controls) {
  state_->free_cars.set_controls(agent, controls);
}
void Simulation::hand_back(AgentId agent) { state_->free_cars.hand_back(agent, now()); }
const FreeCars& Simulation::free_cars() const { return state_->free_cars; }

std::vector<uint32_t> Simulation::add_trips(const std::vector<Trip>& trips) {
  State& state = *state_;
  if (state.life.log().trips() + trips.size() > kMostAgents)
    throw InputError("there would be more trips than the limit of " + std::to_string(kMostAgents));
  std::vector<ScheduledTrip> added;
  Tick last = 0;
  for (const Trip& trip : trips) {
    added.push_back(scheduled_trip(trip, state.plan->projection));
    last = maths::max(last, added.back().depart);
  }
  std::vector<uint32_t> numbers = state.life.add_trips(added);
  state.extend_end_for(last);
  return numbers;
}

void Simulation::hold_signal(SignalId signal, std::optional<uint8_t> phase) {
  state_->motion.hold_signal(signal, phase);
}

bool Simulation::finished() const {
  return now() >= state_->end || (state_->ends_with_trips && state_->life.log().all_ended());
}

Tick Simulation::start() const { return state_->start; }
Tick Simulation::now() const { return state_->motion.now(); }
Tick Simulation::end() const { return state_->end; }

std::vector<Pose> Simulation::poses() const {
  std::vector<Pose> poses = state_->motion.poses();
  for (const FreeCar& car : state_->free_cars.cars()) {
    const auto before = [&](const Pose& pose) { return pose.agent < car.left_as.agent; };
    poses.insert(std::partition_point(poses.begin(), poses.end(), before), state_->free_cars.pose_of(car));
  }
  return poses;
}

std::vector<Whereabouts> Simulation::vehicle_places() const {
  std::vector<Whereabouts> places = state_->motion.vehicle_places();
  for (const FreeCar& car : state_->free_cars.cars()) {
    const Pose pose = state_->free_cars.pose_of(car);
    places.push_back({car.left_as.agent, pose.centre, pose.speed_m_s});
  }
  return places;
}

std::vector<Whereabouts> Simulation::people_places(Naming naming) const {
  return state_->motion.people_places(naming);
}

Onlooker Simulation::onlooker() const { return state_->motion.onlooker(); }
void Simulation::watch(std::function<void(const Events&, Tick)> watcher) {
  state_->watcher = std::move(watcher);
}

TripStatus Simulation::trip_status(AgentId agent) const { return state_->life.log().status(agent); }

const ScheduledTrip* Simulation::trip_of(AgentId agent) const {
  return agent.index < state_->schedule->list.count() ? &state_->schedule->list[agent] : nullptr;
}

std::string Simulation::agent_name(AgentId agent) const {
  const Schedule& schedule = *state_->schedule;
  if (agent.index < schedule.list.count()) return schedule.list[agent].name;
  if (const Stay* stay = state_->life.stays().find(agent)) return stay->name;
  return schedule.wanderer_prefix + std::to_string(agent.index - schedule.list.count() + 1);
}

uint32_t Simulation::agent_number(AgentId agent) const {
  const Stay* stay = state_->life.stays().find(agent);
  return stay != nullptr ? stay->number : agent.index;
}

const Life& Simulation::life() const { return state_->life; }

uint64_t Simulation::state_hash() const {
  return mix(state_->motion.state_hash() + state_->free_cars.state_hash(), state_->life.hash());
}

std::vector<TripResult> Simulation::trip_results() const { return state_->life.results(poses(), now()); }
StreetResults Simulation::street_results() const { return state_->measures.results(now()); }
const Table<uint32_t>& Simulation::passed() const { return state_->measures.passed(); }
std::vector<EditRecord> Simulation::edits() const {
  std::vector<EditRecord> records;
  for (const RunEdit& each : state_->edits.edits()) {
    if (!each.withdrawn) records.push_back(each.record);
  }
  return records;
}

uint32_t Simulation::add_edit(const Edit& edit) {
  const uint32_t id = state_->edits.add(edit, now());
  if (frames_since_tick() == 0) state_->follow_edits();
  return id;
}

void Simulation::remove_edit(uint32_t id) {
  state_->edits.withdraw(id, now());
  if (frames_since_tick() == 0) state_->follow_edits();
}

void Simulation::watch_edits(std::function<void(const Remap&)> watcher) {
  state_->edit_watcher = std::move(watcher);
}

const EditTimeline& Simulation::edit_timeline() const { return state_->edits; }
const StreetPlan& Simulation::plan() const { return *state_->plan; }
const Network& Simulation::network() const { return *state_->network; }
PhaseClock& Simulation::clock() { return state_->motion.clock(); }

}  // namespace boulevard
