#pragma once

#include <vector>

#include "network/network.hpp"
#include "plan/edits/locator.hpp"

/// What a `Locator` names in a network that was compiled from the plan. Each throws as `locate` does.
namespace boulevard {

/// The roads of the place that run in its direction: at least one. With `at`, the nearest comes first, and
/// is the one to count traffic on; if both directions were named, the other one of its street comes second.
std::vector<RoadId> locate_roads(const StreetPlan& plan, const Network& network, const Locator& place);

/// The junction that is nearest to `at`. One where streets meet goes before a bend or a crossing beside it.
JunctionId locate_junction(const StreetPlan& plan, const Network& network, LonLat at);

}  // namespace boulevard
