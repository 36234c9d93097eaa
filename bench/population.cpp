// bench_population [INPUT [PEOPLE]]: the time and memory that it takes to give a map its people and their
// day.
#include <fmt/core.h>
#include <sys/resource.h>

#include <ctime>
#include <exception>
#include <filesystem>

#include "io/scenario/load.hpp"
#include "io/scenario/scenario_file.hpp"
#include "io/scenario/settings.hpp"
#include "life/population/day_plan.hpp"
#include "network/places/places.hpp"

namespace boulevard {
namespace {

constexpr const char* kMilan = "../shared/data/maps/milan.osm.pbf";
constexpr double kMostCpuS = 20;
constexpr double kMostMb = 1000;

double cpu_so_far_s() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double peak_mb() {
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

template <class Work>
auto timed(const char* stage, const Work& work) {
  const double before_s = cpu_so_far_s();
  auto result = work();
  fmt::print("  {:<34}{:>8.2f}{:>10.0f}\n", stage, cpu_so_far_s() - before_s, peak_mb());
  return result;
}

void generate(const Scenario& scenario) {
  const Demand& demand = scenario.run.demand;
  fmt::print("{} people for {}, one thread\n  {:<34}{:>8}{:>10}\n", residents_of(demand),
             name_of(scenario.map), "", "CPU s", "peak MB");
  const StreetPlan plan = timed("reading the map", [&] { return load_plan(scenario.map, 1); });
  const Places places = timed("places", [&] { return make_places(plan); });
  const Population population = timed("households, jobs and cars", [&] {
    return make_population(places, demand, plan.projection, &plan.timetable, scenario.run.seed, Driver());
  });
  const DayPlan day = timed("one day's plans", [&] { return plan_day(population, 0, Driver()); });
  fmt::print("  {:<34}{:>8.2f}{:>10.0f}   (a million are to take {} s and {} MB)\n", "in all", cpu_so_far_s(),
             peak_mb(), kMostCpuS, kMostMb);
  fmt::print("  {} places, {} households, {} cars, {} visitors, {} trips\n", places.all.size(),
             population.households.size(), population.car_owners.size(), day.visitors.size(),
             day.activities.size());
}

}  // namespace
}  // namespace boulevard

int main(int argc, char** argv) try {
  const char* usual = std::filesystem::exists(boulevard::kMilan) ? boulevard::kMilan : "town:15";
  boulevard::Scenario scenario = boulevard::scenario_of_input(argc > 1 ? argv[1] : usual);
  boulevard::apply_setting(scenario, "demand.population", argc > 2 ? argv[2] : "1000000");
  boulevard::generate(scenario);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "bench_population: {}\n", error.what());
  return 1;
}
