// bench_day [INPUT [PEOPLE [HOURS]]]: the cost of a population's day, from 04:00, on two threads.
#include <fmt/core.h>

#include <exception>
#include <filesystem>
#include <string>

#include "io/scenario/load.hpp"
#include "io/scenario/scenario_file.hpp"

namespace boulevard {
namespace {

constexpr const char* kAachen = "../shared/data/maps/aachen.osm.pbf";
constexpr double kTargetS = 300;

void time_day(const char* input, uint32_t people, uint32_t hours) {
  constexpr uint32_t kHoursInRow = 3;
  Scenario scenario = scenario_of_input(input);
  scenario.run.demand.population = people;
  scenario.population_given = true;
  scenario.run.start_s = 4 * 3600;
  scenario.run.duration_s = hours * 3600.0;
  scenario.run.threads = 2;
  LoadedRun run = load_run(scenario, [](const std::string& /*warning*/) {});
  fmt::print("{} people's {} hours on {}, two threads\n", people, hours, name_of(scenario.map));
  fmt::print("  {:<8}{:>10}{:>10}{:>16}{:>10}\n", "until", "wall s", "CPU s", "on the street", "arrived");
  for (Timing before; !run.simulation.finished();) {
    run.simulation.advance(kHoursInRow * 3600 * kTicksPerSecond);
    const Summary summary = run.simulation.summary();
    const Timing& now = summary.timing;
    fmt::print(
        "  {:02}:00   {:>10.1f}{:>10.1f}{:>16}{:>10}\n", run.simulation.now() / kTicksPerSecond / 3600 % 24,
        now.step_wall_s - before.step_wall_s, now.step_cpu_s - before.step_cpu_s,
        (now.agent_updates - before.agent_updates) / (now.ticks - before.ticks), summary.trips.arrived);
    before = now;
  }
  const Summary summary = run.simulation.summary();
  fmt::print("  {} of {} trips arrived; mean search for a space {:.0f} s\n", summary.trips.arrived,
             summary.trips.total, summary.parking->mean_search_s);
  fmt::print(
      "  {:.0f} s in all, loading included; a whole day of 50,000 in Aachen should take under {:.0f} s\n",
      run.load_s + summary.timing.step_wall_s, kTargetS);
}

}  // namespace
}  // namespace boulevard

int main(int argc, char** argv) try {
  const char* usual = std::filesystem::exists(boulevard::kAachen) ? boulevard::kAachen : "town:4";
  boulevard::time_day(argc > 1 ? argv[1] : usual, argc > 2 ? std::stoul(argv[2]) : 50'000,
                      argc > 3 ? std::stoul(argv[3]) : 24);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "bench_day: {}\n", error.what());
  return 1;
}
