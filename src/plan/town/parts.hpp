#pragma once

#include "plan/plan_builder.hpp"
#include "plan/town/layout.hpp"

namespace boulevard::town {

/// The cross-section, class and speed of an edge's street, when it is two-way.
StreetSpec street_spec(const Layout& layout, Edge edge);

/// Unique to a line: "Oak Avenue", and farther out "Oak Avenue 2".
std::string line_name(const Layout& layout, Edge edge);

/// Streets, signals, roundabouts and zebras.
void lay_streets(const Layout& layout, PlanBuilder& builder);

/// Buildings, and parks and squares with their paths.
void fill_blocks(const Layout& layout, PlanBuilder& builder);

}  // namespace boulevard::town
