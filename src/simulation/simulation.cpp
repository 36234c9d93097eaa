#include "simulation/simulation.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>

#include "base/error.hpp"
#include "base/random.hpp"
#include "life/life.hpp"
#include "measure/backlog.hpp"
#include "motion/motion.hpp"
#include "motion/onlooker.hpp"
#include "network/compile.hpp"
#include "simulation/edit_timeline.hpp"
#include "simulation/free_cars.hpp"
#include "simulation/transit_summary.hpp"
#include "simulation/worst_streets.hpp"

namespace boulevard {
namespace {

constexpr double kUsualStartS = 8 * 3600;
constexpr double kUsualDurationS = 3600;
constexpr double kGraceAfterLastDepartureS = 3 * 3600;

Tick start_of(const RunDefinition& definition) {
  const double first_s = first_departure_s(definition.demand).value_or(kUsualStartS);
  return ticks_of(definition.start_s.value_or(std::floor(first_s / 60) * 60));
}

Tick end_of(const RunDefinition& definition, Tick start, const Schedule& schedule) {
  if (definition.duration_s) return start + ticks_of(*definition.duration_s);
  if (schedule.list.empty()) return start + ticks_of(kUsualDurationS);
  return schedule.list.back().depart + ticks_of(kGraceAfterLastDepartureS);
}

ModeSummary summarise_mode(const ModeTally& tally, ModeTotals totals, ModeTotals in_warmup) {
  const Passings travel = {0, totals.agent_ticks - in_warmup.agent_ticks, 0,
                           totals.travelled_mm - in_warmup.travelled_mm};
  return {tally.trips, tally.arrived, seconds_of(tally.ticks) / maths::max(tally.timed, 1U),
          travel.mean_speed_kmh()};
}

ParkingSummary summarise_parking(const Days& days) {
  const ParkingTally& tally = days.drives().tally();
  return {days.habitat().parking->spaces,
          days.habitat().population->car_owners.count(),
          days.fleet().peak_parked(),
          tally.parkings,
          tally.searches,
          tally.turned_away,
          seconds_of(tally.search_ticks) / maths::max(tally.parkings, 1U)};
}

HeldBackSummary summarise_held_back(const HeldBackTally& tally) {
  return {tally.drives, tally.cars_left, seconds_of(tally.ticks) / maths::max(tally.drives, 1U)};
}

}  // namespace

struct Simulation::State {
  State(std::shared_ptr<const StreetPlan> its_plan, std::shared_ptr<const Network> its_network,
        const RunDefinition& definition, Driver threads)
      : edits({std::move(its_plan), std::move(its_network)}, definition.edits, start_of(definition), threads),
        plan(edits.city().plan),
        network(edits.city().network),
        seed(definition.seed),
        start(start_of(definition)),
        schedule(std::make_shared<const Schedule>(
            make_schedule(definition.demand, *edits.unedited().network, *plan, seed, start))),
        end(end_of(definition, start, *schedule)),
        measured_from(start + ticks_of(definition.warmup_s)),
        ends_with_trips(!definition.duration_s && !schedule->list.empty()),
        driver(std::move(threads)),
        motion(network,
               {seed, start, definition.fixed_time_signals, definition.informed_share, definition.in_detail},
               driver, definition.open_gpu),
        life(*network, schedule, definition.demand.wandering_cars + definition.demand.wandering_people, seed,
             driver),
        measures(*network, measured_from, definition.in_detail),
        free_cars(*plan, *network,
                  set_stages(definition.crashes, definition.clear_after_s, plan->projection, *network),
                  definition.clear_after_s) {
    timing.threads = driver.threads();
    const Demand& demand = definition.demand;
    if (residents_of(demand) > 0) {
      life.open_days(
          tie_habitat(settle_habitat(*edits.unedited().plan, demand, seed, driver), *plan, *network, driver),
          start, measured_from);
    }
    life.open_service(plan, start, measured_from);
    if (life.lines() != nullptr) edits.note_lines(*life.lines());
    if (demand.wandering_cars > 0 || demand.wandering_people > 0) {
      motion.place_wanderers(demand.wandering_cars, demand.wandering_people, AgentId(schedule->list.size()));
    }
    timing.on_gpu = definition.open_gpu != nullptr;
    motion.move_to_gpu();
  }

  /// Motion's tick. The long one, the beat, has the measuring of those before it run beside it.
  const Events& move() {
    if (backlog.empty() || motion.now() % kTicksPerBeat != 0) return motion.tick();
    const Events* events = nullptr;
    driver.both([&] { events = &motion.tick(); }, [&] { backlog.work_off(measures); });
    return *events;
  }

  const Events& tick_on_cpu() {
    const Tick now = motion.now();
    PhaseClock& clock = motion.clock();
    if (now % kTicksPerBeat == 0 && life.has_demand()) {
      clock.start();
      motion.submit(life.beat(now));
      clock.lap("routing");
    }
    const Events& events = move();
    clock.start();
    life.observe(events, now);
    if (driver.threads() > 1) {
      backlog.observe(measures, events, now);
    } else {
      measures.observe(events, now);
    }
    clock.lap("measures");
    return events;
  }

  /// Whether nothing needs this tick's events, or Motion's state, before the next beat has started.
  bool may_run_ahead() const {
    const Tick now = motion.now();
    const bool may_end = ends_with_trips && now + kTicksPerBeat >= schedule->list.back().depart;
    return motion.can_run_ahead() && !watcher && free_cars.is_idle(now + 1) && now + 1 != measured_from &&
           !may_end;
  }

  /// While the GPU runs a beat, the host takes in the events of the one before and plans the one after. Life
  /// and Measures get the same calls in the same order as on the CPU, but for the ticks with no events.
  void start_tick_on_gpu() {
    const Tick now = motion.now();
    if (now % kTicksPerBeat != 0) return motion.start_tick();
    if (life.has_demand()) motion.submit(life.hand_over(now));
    const std::optional<Tick> before = std::exchange(unheard_beat, now);
    const auto live = [&](const Events& events) {
      if (before) life.observe(events, *before);
      if (life.has_demand()) life.plan_ahead(now);
    };
    const auto measure = [&](const Events& events) {
      if (before) measures.observe(events, *before, driver);
    };
    if (life.has_demand() && driver.threads() > 2) {
      // Life is the longest task, so it does not wait for the beat to be queued.
      motion.clock().start();
      if (before) heard = motion.latest_events();
      motion.clock().lap("waiting and fetching events");
      driver.both([&] { live(heard); },
                  [&] { driver.both([&] { motion.start_tick(); }, [&] { measure(heard); }); });
    } else {
      motion.start_tick();
      const Events& events = before ? motion.earlier_events() : heard;
      motion.clock().lap("fetching events");
      driver.both([&] { live(events); }, [&] { measure(events); });
    }
    motion.clock().lap("routing and measures");
  }

  /// Waits for the GPU.
  const Events& catch_up() {
    const Events& events = motion.latest_events();
    if (const std::optional<Tick> beat = std::exchange(unheard_beat, std::nullopt))
      driver.both([&] { life.observe(events, *beat); }, [&] { measures.observe(events, *beat, driver); });
    return events;
  }

  const Events& tick_on_gpu() {
    catch_up();
    start_tick_on_gpu();
    return catch_up();
  }

  /// Takes everybody over to the city that the edits now make, if it is time and they can be.
  void follow_edits() {
    const Tick now = motion.now();
    if (!edits.is_due(now) || now % kTicksPerBeat != 0) return;
    if (unheard_beat) catch_up();
    const auto remap = edits.step(now, [this](const Remap& tried) { return motion.fit_for(tried); });
    if (!remap) return;
    const City& city = edits.city();
    backlog.work_off(measures);
    motion.submit(std::exchange(life.next_commands(), {}));
    motion.remap(*remap, city.network);
    life.remap(*remap, *city.plan);
    measures.remap(*remap);
    free_cars.move_to(*city.plan, *city.network);
    if (life.lines() != nullptr) edits.note_lines(*life.lines());
    const City before = {std::exchange(plan, city.plan), std::exchange(network, city.network)};
    if (edit_watcher) edit_watcher(*remap);
  }

  void tick() {
    while (free_cars.any() && frames_since_tick < kFramesPerTick)
      free_cars.frame(motion, ++frames_since_tick);
    frames_since_tick = 0;
    follow_edits();
    const Tick now = motion.now();
    if (may_run_ahead()) return start_tick_on_gpu();
    const Events& events = timing.on_gpu ? tick_on_gpu() : tick_on_cpu();
    for (const Pose& wreck : free_cars.after_tick(motion)) life.crash(wreck, motion.now());
    for (; incidents_named < free_cars.incidents().size(); ++incidents_named)
      life.keep_name(free_cars.incidents()[incidents_named].agent);
    if (watcher) watcher(events, now);
    if (now + 1 == measured_from) {
      vehicles_in_warmup = car_totals();
      people_in_warmup = motion.people_totals();
    }
  }

  /// Without buses, trams and trains.
  ModeTotals car_totals() const {
    const ModeTotals all = motion.vehicle_totals();
    if (life.service() == nullptr) return all;
    const ModeTotals transit = life.service()->totals(motion.poses(), motion.now());
    return {all.agent_ticks - transit.agent_ticks, all.travelled_mm - transit.travelled_mm};
  }

  /// Runs `steps` and adds its time to `timing`.
  template <class Steps>
  void timed(const Steps& steps) {
    const auto wall_before = std::chrono::steady_clock::now();
    const std::clock_t cpu_before = std::clock();
    steps();
    if (unheard_beat) catch_up();
    backlog.work_off(measures);
    timing.step_cpu_s += static_cast<double>(std::clock() - cpu_before) / CLOCKS_PER_SEC;
    timing.step_wall_s +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - wall_before).count();
  }

  EditTimeline edits;
  // Copies share these, and so what `life` and `measures` borrow outlives every copy.
  std::shared_ptr<const StreetPlan> plan;
  std::shared_ptr<const Network> network;
  uint64_t seed;
  Tick start;
  std::shared_ptr<const Schedule> schedule;
  Tick end;
  Tick measured_from;
  bool ends_with_trips;
  Driver driver;

  Motion motion;
  Life life;
  Measures measures;
  Backlog backlog;                   ///< Empty between calls.
  std::optional<Tick> unheard_beat;  ///< One that a GPU has started. None between calls.
  Events heard;                      ///< Of the beat before that one.
  FreeCars free_cars;
  ModeTotals vehicles_in_warmup;
  ModeTotals people_in_warmup;
  uint32_t frames_since_tick = 0;
  size_t incidents_named = 0;
  Timing timing;
  std::function<void(const Events&, Tick)> watcher;
  std::function<void(const Remap&)> edit_watcher;
};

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
  if (state.ends_with_trips) state.end = maths::max(state.end, last + ticks_of(kGraceAfterLastDepartureS));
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

TripCounts Simulation::trip_counts() const {
  const Life& life = state_->life;
  TripCounts counts = {0,
                       life.count(TripStatus::kArrived),
                       life.count(TripStatus::kUnderWay),
                       life.count(TripStatus::kWaiting),
                       life.count(TripStatus::kUnroutable),
                       life.count(TripStatus::kCrashed)};
  counts.total = counts.arrived + counts.under_way + counts.waiting + counts.unroutable + counts.crashed;
  return counts;
}

Summary Simulation::summary() const {
  const State& state = *state_;
  const ModeTotals vehicles = state.car_totals();
  const ModeTotals people = state.motion.people_totals();
  Summary summary;
  summary.seed = state.seed;
  summary.start_s = seconds_of(state.start);
  summary.simulated_s = seconds_of(now() - state.start);
  summary.state_hash = state_hash();
  summary.trips = trip_counts();
  summary.trips_before_start = state.schedule->before_start;
  summary.trips_not_due = state.life.not_due(now());
  const bool warming_up = now() < state.measured_from;
  summary.car = summarise_mode(state.life.tally(TravelMode::kCar, state.measured_from, now()), vehicles,
                               warming_up ? vehicles : state.vehicles_in_warmup);
  summary.walk = summarise_mode(state.life.tally(TravelMode::kWalk, state.measured_from, now()), people,
                                warming_up ? people : state.people_in_warmup);
  const ModeTally riding = state.life.tally(TravelMode::kTransit, state.measured_from, now());
  summary.by_transit = summarise_mode(riding, {riding.arrived_ticks, riding.arrived_m * 1000}, {});
  if (const Service* service = state.life.service()) summary.transit = summarise_transit(*service, now());
  if (const Days* days = state.life.days()) {
    summary.parking = summarise_parking(*days);
    summary.held_back = summarise_held_back(days->drives().held_back());
  }
  summary.collisions = state.free_cars.log().between_bodies();
  summary.crashes_unstaged = state.free_cars.crashes_unstaged();
  summary.deadlocks_resolved = state.measures.deadlocks();
  if (summary.trips.under_way + summary.trips.waiting > summary.trips_not_due) {
    summary.worst_streets =
        worst_streets(*state.network, state.measures.latest_samples(now()), state.life.held_at_kerb(now()));
  }
  summary.timing = state.timing;
  summary.timing.ticks = now() - state.start;
  summary.timing.agent_updates = state.motion.vehicle_totals().agent_ticks + people.agent_ticks;
  return summary;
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
