#pragma once

#include <cstdint>
#include <string>

#include "plan/street_plan.hpp"

namespace boulevard {

/// The way that has this id in the source map; null if the plan has none.
const PlanWay* way_with_source_id(const StreetPlan& plan, int64_t source_id);

/// What `inspect --way` says: the way as it was understood.
std::string to_json(const PlanWay& way);
std::string to_text(const PlanWay& way);

}  // namespace boulevard
