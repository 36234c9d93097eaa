#pragma once

#include <string>
#include <vector>

#include "io/scenario/load.hpp"
#include "simulation/study/count_check.hpp"
#include "simulation/study/outcome.hpp"

namespace boulevard {

/// What a report says of a scenario, besides its results.
struct ScenarioFacts {
  Scenario scenario;
  std::vector<InputDigest> inputs;
  std::vector<EditRecord> edits;
  std::vector<CountCheck> counts;
  double from_s = 0;  ///< The time that was measured.
  double to_s = 0;

  /// That of its file, or else of its map.
  std::string name() const;
};

/// A run in detail, summed up.
struct ObservedRun {
  Outcome outcome;
  std::vector<CountCheck> counts;
};

/// `results` are the simulation's own.
ObservedRun observe_run(const Simulation& simulation, const StreetResults& results, const Scenario& scenario);

ScenarioFacts facts_of(const Scenario& scenario, const std::vector<InputDigest>& inputs,
                       const ObservedRun& run);

}  // namespace boulevard
