#pragma once

#include <cstdint>
#include <vector>

#include "plan/street_plan.hpp"

namespace boulevard {

struct WayCut {
  WayId way;
  uint32_t position = 0;  ///< In the way's nodes. A cut at either end does nothing.
};

/// Splits ways, and keeps the turn restrictions true. The first piece of each keeps its id, and the others
/// are appended. Returns, for each way that there was, its pieces in order; nothing for one that stays whole.
Table<std::vector<WayId>> split_ways(StreetPlan& plan, std::vector<WayCut> cuts);

/// Takes ways out, with any restriction that names one. Later ways get lower ids.
void remove_ways(StreetPlan& plan, const std::vector<WayId>& ways);

}  // namespace boulevard
