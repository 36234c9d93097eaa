#include "io/study/observed_run.hpp"

#include "io/results/segment_names.hpp"

namespace boulevard {

std::string ScenarioFacts::name() const {
  return scenario.files.empty() ? name_of(scenario.map) : scenario.files.front().filename().string();
}

ObservedRun observe_run(const Simulation& simulation, const StreetResults& results,
                        const Scenario& scenario) {
  const SegmentNames names(simulation.plan(), simulation.network());
  const bool emptied =
      simulation.finished() && simulation.now() < simulation.end() && scenario.run.demand.wandering_cars == 0;
  return {outcome_of(simulation, results, names.of_streets()),
          check_counts(scenario.counts, simulation.plan(), simulation.network(), results, emptied)};
}

ScenarioFacts facts_of(const Scenario& scenario, const std::vector<InputDigest>& inputs,
                       const ObservedRun& run) {
  return {scenario, inputs, run.outcome.edits, run.counts, run.outcome.from_s, run.outcome.to_s};
}

}  // namespace boulevard
