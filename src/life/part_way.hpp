#pragma once

#include "network/network.hpp"

/// Shortens the routes of those who are under way when a run starts. `share` is of the route's length.
namespace boulevard {

/// It then starts off the carriageway.
void skip_part_of_walk(const Network& network, float share, Route& route);

/// It then starts where a car stands wholly on a road, and before its last road if it has several.
void skip_part_of_drive(const Network& network, float share, Route& route);

}  // namespace boulevard
