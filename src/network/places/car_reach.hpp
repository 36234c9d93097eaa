#pragma once

#include "plan/street_plan.hpp"

namespace boulevard::siting {

/// The lanes of a way that cars may use in a direction.
uint32_t car_lanes(const PlanWay& way, Direction direction);

/// Where cars can get by a plan's one-way rules, before it is compiled. The core is the largest set of nodes
/// that can all be reached from one another, of a few that are tried.
struct CarReach {
  /// With `by_streets`, service roads and anything less are not driven.
  explicit CarReach(const StreetPlan& plan, bool by_streets = false);

  Table<uint8_t> to_core;  ///< By node, like `from_core`.
  Table<uint8_t> from_core;
};

}  // namespace boulevard::siting
