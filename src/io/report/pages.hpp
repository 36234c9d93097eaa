#pragma once

#include <string>

#include "io/study/study.hpp"

/// report.html: one file that needs no network and no script, and prints as it looks.
namespace boulevard {

std::string study_page(const Study& study);

/// `near_misses` are the run's own.
std::string run_page(const ScenarioFacts& facts, const Outcome& outcome, const StreetPlan& plan,
                     const std::vector<NearMiss>& near_misses);

}  // namespace boulevard
