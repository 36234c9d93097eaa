#pragma once

#include "io/scenario/scenario.hpp"
#include "network/edits/edited_city.hpp"

namespace boulevard {

/// Compiles a scenario's plan, with the edits that are in force at its start, or else at 08:00. It warns of
/// those that are not.
City city_at_start(StreetPlan plan, const Scenario& scenario, const Driver& driver, const Warn& warn);

}  // namespace boulevard
