#pragma once

#include <vector>

#include "network/network.hpp"

/// An edit can leave a vehicle on a street that it may not be on, or may not leave. It gets out by the way
/// that breaks the new rules least.
namespace boulevard {

/// Sets `Movement::leads_out` on one movement of each road outside the main part that the main part can be
/// reached from, under the rules as they were, and opens its turns.
void find_ways_out(Network& network);

/// None if the road is in the main part, or nothing leads there.
BOULEVARD_PORTABLE MovementId way_out_of(const NetworkView& network, RoadId road) {
  for (const MovementId id : network.roads[road].movements) {
    if (network.movements[id].leads_out) return id;
  }
  return {};
}

/// Whether an edit has closed a road to cars, or its way out.
bool is_shut_in(const Network& network, RoadId road);

/// The roads from one to the main part, both ends included; itself alone if nothing leads there.
std::vector<Traversal> route_out_of(const Network& network, RoadId road);

}  // namespace boulevard
