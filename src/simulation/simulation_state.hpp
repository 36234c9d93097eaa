#pragma once

#include <chrono>
#include <ctime>
#include <functional>
#include <memory>
#include <optional>

#include "life/life.hpp"
#include "measure/backlog.hpp"
#include "motion/motion.hpp"
#include "simulation/edit_timeline.hpp"
#include "simulation/free_cars.hpp"
#include "simulation/simulation.hpp"

namespace boulevard {

/// The parts of a run, and the order in which a tick calls them. Only `Simulation`'s own sources include
/// this.
struct Simulation::State {
  State(std::shared_ptr<const StreetPlan> its_plan, std::shared_ptr<const Network> its_network,
        const RunDefinition& definition, Driver threads);

  /// Motion's tick. The long one, the beat, has the measuring of those before it run beside it.
  const Events& move();

  const Events& tick_on_cpu();

  /// Whether nothing needs this tick's events, or Motion's state, before the next beat has started.
  bool may_run_ahead() const;

  /// While the GPU runs a beat, the host takes in the events of the one before and plans the one after. Life
  /// and Measures get the same calls in the same order as on the CPU, but for the ticks with no events.
  void start_tick_on_gpu();

  /// Waits for the GPU.
  const Events& catch_up();

  const Events& tick_on_gpu();

  /// Takes everybody over to the city that the edits now make, if it is time and they can be.
  void follow_edits();

  void tick();

  /// For a trip that is added to a run with no duration.
  void extend_end_for(Tick departure);

  /// Without buses, trams and trains.
  ModeTotals car_totals() const;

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

}  // namespace boulevard
