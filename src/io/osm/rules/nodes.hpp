#pragma once

#include "io/osm/tags.hpp"
#include "plan/street_plan.hpp"

namespace boulevard::osm {

/// Of a node or a footway; `kNone` if the tags do not say what kind it is.
CrossingKind read_crossing(const Tags& tags);

/// Sets a node's signal or sign, crossing and barrier.
void read_node(const Tags& tags, PlanNode& node);

}  // namespace boulevard::osm
