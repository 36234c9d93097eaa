#include "io/scenario/load_people.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "io/scenario/load.hpp"
#include "life/population/population.hpp"

namespace boulevard {
namespace {

constexpr size_t kLargestZonesFileMb = 200;
constexpr size_t kLargestZoneTableMb = 500;
constexpr double kUsualMatrixStartS = 8 * 3600;

bool gives_no_demand(const Scenario& scenario) {
  return scenario.trips_file.empty() && scenario.run.demand.events.empty() && !scenario.wander_given &&
         scenario.zoned.matrix_file.empty() && !scenario.population_given;
}

/// From the counts by zone if there are any, or else from the map.
uint32_t estimate_population(const Scenario& scenario, const Places& places, double counted,
                             const Warn& warn) {
  const double residents = std::round(counted > 0 ? counted : places.total.residents);
  const std::string map = name_of(scenario.map);
  if (residents == 0)
    throw InputError(map + ": has no building or street where people could live; give --trips or --wander");
  if (residents > kMostAgents) {
    throw InputError(
        fmt::format("{}: has about {:.0f} residents, more than the limit of {} in one run; give a "
                    "smaller --population",
                    map, residents, kMostAgents));
  }
  if (counted == 0) {
    warn(fmt::format("{}the map is estimated to house {:.0f} people; set another number with --population",
                     scenario.estimate_population ? "" : "no demand was given, and ", residents));
  }
  return static_cast<uint32_t>(residents);
}

void warn_of_idle_settings(const Scenario& scenario, double counted, const Warn& warn) {
  const Demand& demand = scenario.run.demand;
  const ZoneSources& zoned = scenario.zoned;
  const bool has_matrix = !zoned.matrix_file.empty();
  if (demand.population == 0 && !demand.rates.empty())
    warn("[population] sets the rates of a population, and there is none; give --population");
  if (demand.scale != 1 && demand.population == 0 && !has_matrix && scenario.trips_file.empty())
    warn("scale multiplies a trips file, a population or a matrix, and there is none");
  if (!zoned.zones_file.empty() && !has_matrix && counted == 0) {
    warn(zoned.zones_file.string() +
         ": is not used; give --matrix or --residents, or give its zones the property \"population\"");
  }
  if (!has_matrix && (zoned.mode || zoned.start_s)) warn("matrix_mode and matrix_period need a matrix");
}

}  // namespace

ZonedDemand read_zoned_demand(Scenario& scenario, const ReadInput& read, const Warn& warn) {
  ZoneSources& sources = scenario.zoned;
  check_zone_sources(sources);
  if (sources.zones_file.empty()) return {};
  ZoneFileBytes bytes;
  bytes.zones = read(sources.zones_file, kLargestZonesFileMb);
  if (!sources.matrix_file.empty()) bytes.matrix = read(sources.matrix_file, kLargestZoneTableMb);
  if (!sources.residents_file.empty()) bytes.residents = read(sources.residents_file, kLargestZoneTableMb);
  const bool has_population = scenario.run.demand.population > 0 || needs_population_figure(scenario);
  return parse_zoned_demand(std::move(bytes), sources, scenario.run.start_s.value_or(kUsualMatrixStartS),
                            has_population, warn);
}

bool needs_population_figure(const Scenario& scenario) {
  const bool has_census = !scenario.zoned.residents_file.empty();
  return !scenario.population_given &&
         (scenario.estimate_population || has_census || gives_no_demand(scenario));
}

void resolve_population(Scenario& scenario, ZonedDemand& zoned, StreetPlan& plan, const Warn& warn) {
  Demand& demand = scenario.run.demand;
  double counted = 0;
  if (!zoned.zones.empty() || needs_population_figure(scenario)) {
    const Places places = make_places(plan);
    if (!zoned.zones.empty()) counted = fit_zones_to_map(zoned, plan, places, scenario.zoned, warn);
    if (needs_population_figure(scenario))
      demand.population = estimate_population(scenario, places, counted, warn);
  }
  warn_of_idle_settings(scenario, counted, warn);
  if (residents_of(demand) > 0) fit_for_population(plan);
}

}  // namespace boulevard
