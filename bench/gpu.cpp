// bench_gpu [INPUT [AGENTS [SETTLING_S [TIMED_S [KERNELS_S]]]]]: a run on the GPU, and then some more with
// each kernel timed. AGENTS cars and as many walkers wander; with 0, INPUT is a scenario that has its own
// demand.
#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <string>

#include "base/error.hpp"
#include "base/gpu.hpp"
#include "cuda/open_gpu.hpp"
#include "io/scenario/load.hpp"
#include "io/scenario/scenario_file.hpp"

namespace boulevard {
namespace {

Gpu* latest_gpu = nullptr;

std::unique_ptr<Gpu> open_and_note_gpu() {
  std::unique_ptr<Gpu> gpu = open_cuda_gpu();
  latest_gpu = gpu.get();
  return gpu;
}

/// The phase's own name, from the signature that holds it.
std::string short_name(const std::string& name) {
  const size_t equals = name.find("= ");
  if (equals == std::string::npos) return name;
  const std::string phase = name.substr(equals + 2, name.find_first_of("<];", equals) - equals - 2);
  return phase.substr(phase.rfind(':') + 1);
}

void print_clock(const char* title, const PhaseClock& clock, uint32_t ticks) {
  std::vector<PhaseClock::Phase> phases = clock.phases();
  std::sort(phases.begin(), phases.end(), [](const auto& a, const auto& b) { return a.seconds > b.seconds; });
  const double microseconds_a_beat = 1e6 * kTicksPerBeat / ticks;
  double total_s = 0;
  fmt::print("\n{}, in microseconds a beat\n", title);
  for (const PhaseClock::Phase& phase : phases) {
    total_s += phase.seconds;
    fmt::print("  {:<36}{:>8.1f}\n", short_name(phase.name), phase.seconds * microseconds_a_beat);
  }
  fmt::print("  {:<36}{:>8.1f}\n", "all", total_s * microseconds_a_beat);
}

void time_run(Scenario scenario, uint32_t settling_ticks, uint32_t ticks, uint32_t kernel_ticks) {
  scenario.run.open_gpu = &open_and_note_gpu;
  LoadedRun loaded = load_run(std::move(scenario), [](const std::string& /*warning*/) {});
  Simulation& simulation = loaded.simulation;
  simulation.advance(settling_ticks);
  const Timing before = simulation.summary().timing;
  simulation.clock().on = true;
  simulation.advance(ticks);
  simulation.clock().on = false;
  const Timing after = simulation.summary().timing;
  fmt::print("{} agents on the street, {:.0f} ticks a second\n",
             (after.agent_updates - before.agent_updates) / ticks,
             ticks / (after.step_wall_s - before.step_wall_s));
  print_clock("The host", simulation.clock(), ticks);
  latest_gpu->clock.on = true;
  simulation.advance(kernel_ticks);
  print_clock("The kernels, one at a time", latest_gpu->clock, kernel_ticks);
}

}  // namespace
}  // namespace boulevard

int main(int argc, char** argv) try {
  using boulevard::ticks_of;
  const auto number = [&](int k, double usual) { return argc > k ? std::stod(argv[k]) : usual; };
  try {
    boulevard::open_cuda_gpu();
  } catch (const boulevard::InputError& error) {
    fmt::print("bench_gpu is skipped: {}\n", error.what());
    return 0;
  }
  boulevard::Scenario scenario = boulevard::scenario_of_input(argc > 1 ? argv[1] : "town:70");
  if (const auto agents = static_cast<uint32_t>(number(2, 1e6)); agents > 0) {
    scenario.run.demand.wandering_cars = scenario.run.demand.wandering_people = agents;
    scenario.wander_given = true;
  }
  boulevard::time_run(std::move(scenario), ticks_of(number(3, 200)), ticks_of(number(4, 200)),
                      ticks_of(number(5, 40)));
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "bench_gpu: {}\n", error.what());
  return 1;
}
