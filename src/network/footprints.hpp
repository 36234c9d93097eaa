#pragma once

#include <vector>

#include "network/network.hpp"

namespace boulevard {

/// The plan's buildings, in its order, with their walls set back behind every carriageway and walkway on the
/// ground. Mapped streets often have less room between their walls than two vehicles and their sidewalks
/// need, so these are the walls to draw and to collide with. Where a way is mapped through a building, as
/// through an archway, the building stays over it. One that stood wholly in the way is left with no parts.
std::vector<Building> set_back_buildings(const StreetPlan& plan, const Network& network);

}  // namespace boulevard
