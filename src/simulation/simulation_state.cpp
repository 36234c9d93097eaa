#include "simulation/simulation_state.hpp"

#include <cmath>
#include <utility>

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

}  // namespace

Simulation::State::State(std::shared_ptr<const StreetPlan> its_plan,
                         std::shared_ptr<const Network> its_network, const RunDefinition& definition,
                         Driver threads)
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

const Events& Simulation::State::move() {
  if (backlog.empty() || motion.now() % kTicksPerBeat != 0) return motion.tick();
  const Events* events = nullptr;
  driver.both([&] { events = &motion.tick(); }, [&] { backlog.work_off(measures); });
  return *events;
}

const Events& Simulation::State::tick_on_cpu() {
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

bool Simulation::State::may_run_ahead() const {
  const Tick now = motion.now();
  const bool may_end = ends_with_trips && now + kTicksPerBeat >= schedule->list.back().depart;
  return motion.can_run_ahead() && !watcher && free_cars.is_idle(now + 1) && now + 1 != measured_from &&
         !may_end;
}

void Simulation::State::start_tick_on_gpu() {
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

const Events& Simulation::State::catch_up() {
  const Events& events = motion.latest_events();
  if (const std::optional<Tick> beat = std::exchange(unheard_beat, std::nullopt))
    driver.both([&] { life.observe(events, *beat); }, [&] { measures.observe(events, *beat, driver); });
  return events;
}

const Events& Simulation::State::tick_on_gpu() {
  catch_up();
  start_tick_on_gpu();
  return catch_up();
}

void Simulation::State::follow_edits() {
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

void Simulation::State::tick() {
  while (free_cars.any() && frames_since_tick < kFramesPerTick) free_cars.frame(motion, ++frames_since_tick);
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

ModeTotals Simulation::State::car_totals() const {
  const ModeTotals all = motion.vehicle_totals();
  if (life.service() == nullptr) return all;
  const ModeTotals transit = life.service()->totals(motion.poses(), motion.now());
  return {all.agent_ticks - transit.agent_ticks, all.travelled_mm - transit.travelled_mm};
}

void Simulation::State::extend_end_for(Tick departure) {
  if (ends_with_trips) end = maths::max(end, departure + ticks_of(kGraceAfterLastDepartureS));
}

}  // namespace boulevard
