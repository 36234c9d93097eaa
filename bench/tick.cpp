// bench_tick [INPUT [FLOOR_MS]]: the time of each phase with 100,000 cars and 100,000 walkers wandering.
#include <fmt/core.h>
#include <sys/resource.h>

#include <exception>
#include <memory>
#include <string>

#include "base/isa.hpp"
#include "io/scenario/load.hpp"
#include "io/scenario/scenario_file.hpp"
#include "network/compile.hpp"

namespace boulevard {
namespace {

constexpr uint32_t kAgentsOfEachKind = 100'000;
constexpr uint32_t kSettlingTicks = 300;  ///< Queues have formed by then.
constexpr uint32_t kTimedTicks = 1200;

struct TickCost {
  double cpu_ms = 0;
  double wall_ms = 0;
  uint64_t agent_updates = 0;
  uint64_t state_hash = 0;
  PhaseClock clock;
};

TickCost time_ticks(const std::shared_ptr<const StreetPlan>& plan,
                    const std::shared_ptr<const Network>& network, uint32_t threads) {
  RunDefinition run;
  run.threads = threads;
  run.demand.wandering_cars = run.demand.wandering_people = kAgentsOfEachKind;
  Simulation simulation(plan, network, run);
  simulation.advance(kSettlingTicks);
  const Timing before = simulation.summary().timing;
  simulation.clock().on = true;
  simulation.advance(kTimedTicks);
  const Timing after = simulation.summary().timing;
  return {(after.step_cpu_s - before.step_cpu_s) * 1000 / kTimedTicks,
          (after.step_wall_s - before.step_wall_s) * 1000 / kTimedTicks,
          after.agent_updates - before.agent_updates, simulation.state_hash(), simulation.clock()};
}

double phase_ms(const TickCost& cost, std::string_view name) {
  double seconds = 0;
  for (const PhaseClock::Phase& phase : cost.clock.phases())
    seconds += phase.name == name ? phase.seconds : 0;
  return seconds * 1000 / kTimedTicks;
}

double peak_memory_mb() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

int print_tick_costs(const MapSource& map, double floor_ms) {
  const auto plan = std::make_shared<const StreetPlan>(load_plan(map, 1));
  const auto network = std::make_shared<const Network>(compile(*plan));
  const uint32_t cores = Driver(0).threads();
  const TickCost one = time_ticks(plan, network, 1);
  const double peak_mb = peak_memory_mb();
  const TickCost all = time_ticks(plan, network, cores);

  fmt::print("{}: {} cars and as many walkers, ticks {} to {}, {}\n\n", name_of(map), kAgentsOfEachKind,
             kSettlingTicks, kSettlingTicks + kTimedTicks, active_isa());
  fmt::print("{:<44}{:>10}{:>8}{:>4} threads\n", "Wall ms per tick", "1 thread", "share", cores);
  for (const PhaseClock::Phase& phase : one.clock.phases()) {
    const double ms = phase_ms(one, phase.name);
    fmt::print("  {:<42}{:>10.3f}{:>7.1f}%{:>12.3f}\n", phase.name, ms, 100 * ms / one.wall_ms,
               phase_ms(all, phase.name));
  }
  fmt::print("  {:<42}{:>10.3f}{:>20.3f}\n\n", "the whole tick", one.wall_ms, all.wall_ms);
  fmt::print("One thread: {:.2f} ms of CPU a tick, {:.1f} million updates a second, {:.0f} MB at the peak\n",
             one.cpu_ms, static_cast<double>(one.agent_updates) / kTimedTicks / one.cpu_ms / 1000, peak_mb);
  fmt::print("{} threads: {:.2f} times as fast\n", cores, one.wall_ms / all.wall_ms);
  if (floor_ms > 0)
    fmt::print("Floor: {:.2f} ms a tick, so one thread takes {:.1f} times the floor\n", floor_ms,
               one.cpu_ms / floor_ms);
  fmt::print("State hash: {:016x}{}\n", one.state_hash,
             one.state_hash == all.state_hash ? "" : ", but the threads gave another");
  return one.state_hash == all.state_hash ? 0 : 1;
}

}  // namespace
}  // namespace boulevard

int main(int argc, char** argv) try {
  const auto scenario = boulevard::scenario_of_input(argc > 1 ? argv[1] : "town:13");
  return boulevard::print_tick_costs(scenario.map, argc > 2 ? std::stod(argv[2]) : 0);
} catch (const std::exception& error) {
  fmt::print(stderr, "bench_tick: {}\n", error.what());
  return 1;
}
