#pragma once

#include <memory>
#include <string>
#include <vector>

#include "io/scenario/scenario.hpp"
#include "network/network.hpp"
#include "simulation/simulation.hpp"

namespace boulevard {

/// The file's name, or "town:KM".
std::string name_of(const MapSource& map);

StreetPlan load_plan(const MapSource& map, uint32_t threads);

struct InputDigest {
  std::string name;
  std::string digest;
};

/// All that a simulation is made from.
struct RunParts {
  Scenario scenario;  ///< As resolved: with the demand that was chosen for it, and places mended.
  std::vector<InputDigest> inputs;
  std::shared_ptr<const StreetPlan> plan;
  std::shared_ptr<const Network> network;
  RunDefinition definition;
};

/// Checks what is quick to check first, then reads the trips and the map. A scenario with no demand gets
/// the population that its map would house.
RunParts load_parts(Scenario scenario, const Warn& warn);

/// Names the scenario's file in an `InputError`.
Simulation begin_run(const RunParts& parts);

/// A scenario that is ready to run.
struct LoadedRun {
  Scenario scenario;  ///< As in `RunParts`.
  std::vector<InputDigest> inputs;
  Simulation simulation;
  double load_s = 0;
};

LoadedRun load_run(Scenario scenario, const Warn& warn);

/// Says how many trips were due before the start.
void warn_of_early_trips(const Simulation& simulation, const Warn& warn);

/// Names the lines that do not run as their feed says.
void warn_of_lines(const Simulation& simulation, const Warn& warn);

}  // namespace boulevard
