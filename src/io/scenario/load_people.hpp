#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "io/zones/zoned_demand.hpp"

/// The part of loading a scenario that concerns its population and its demand by zone.
namespace boulevard {

/// Gives a file's bytes, and notes it among the run's inputs.
using ReadInput = std::function<std::string(const std::filesystem::path& file, size_t most_mb)>;

/// It needs no map. What it had to assume is written into `scenario`.
ZonedDemand read_zoned_demand(Scenario& scenario, const ReadInput& read, const Warn& warn);

/// Whether the number of residents is to come from the map or a census.
bool needs_population_figure(const Scenario& scenario);

/// Fits the zones to the map, settles the scenario's population as a number, and readies the plan for it.
void resolve_population(Scenario& scenario, ZonedDemand& zoned, StreetPlan& plan, const Warn& warn);

}  // namespace boulevard
