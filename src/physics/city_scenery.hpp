#pragma once

#include "network/network.hpp"
#include "physics/scenery.hpp"
#include "plan/street_plan.hpp"

namespace boulevard::physics {

/// The streets as decks. Buildings, shores and the sides of bridges and tunnels are walls, less the parts
/// that stand on a carriageway: streets run through buildings, and their widths are often guessed.
/// A fence runs round the whole map.
Scenery city_scenery(const StreetPlan& plan, const Network& network);

}  // namespace boulevard::physics
