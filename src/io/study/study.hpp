#pragma once

#include <functional>
#include <memory>

#include "io/study/observed_run.hpp"
#include "simulation/study/comparison.hpp"

namespace boulevard {

inline constexpr uint32_t kUsualSeeds = 10;
inline constexpr uint32_t kMostSeeds = 1000;

/// Two scenarios, each run with several seeds.
struct Study {
  ScenarioFacts base;  ///< Its modelled counts are means over the seeds.
  ScenarioFacts change;
  std::shared_ptr<const StreetPlan> plan;  ///< The base's, in whose plane every place is given.
  Comparison comparison;
};

/// The seeds of pair `k`. They count up from the scenarios' own. Where those differ they go in steps too long
/// for one scenario ever to get a seed that the other had, which would tie the pairs to each other.
std::pair<uint64_t, uint64_t> seeds_of_pair(uint64_t base, uint64_t change, uint32_t k);

/// Runs as many at once as the base has threads; the result does not depend on that. `progress` is told how
/// many pairs are done. On a GPU they go one at a time. `warn` may be called from another thread.
Study run_study(const RunParts& base, const RunParts& change, uint32_t seeds,
                const std::function<void(uint32_t)>& progress, const Warn& warn = {});

}  // namespace boulevard
