#pragma once

#include "network/network.hpp"

namespace boulevard {

/// How much of the network lies apart from its main part.
struct Unreachable {
  double lane_km = 0;
  double walkway_km = 0;
};

/// Also adds a warning for each street that cars cannot enter or cannot leave, the longest first. A road over
/// the map's edge counts as a way in or out. The compiler has already warned of the walkways.
Unreachable find_unreachable(const Network& network, Warnings& warnings);

/// The length of a road's lanes that are open to ordinary cars.
double car_lane_m(const Network& network, const Road& road);

}  // namespace boulevard
