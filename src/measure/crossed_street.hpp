#pragma once

#include "network/network.hpp"

namespace boulevard {

/// The street whose end is nearest to the middle of a crossing.
inline StreetId street_crossed_by(const Network& network, CrossingId id) {
  const Crossing& crossing = network.crossings[id];
  const auto across = network.line(network.walkways[crossing.walkway].path);
  const Point middle = across.front().at + (across.back().at - across.front().at) * 0.5F;
  StreetId nearest;
  float nearest_m = 0;
  for (const ArmId arm_id : network.junctions[crossing.junction].arms) {
    const Arm& arm = network.arms[arm_id];
    const auto line = network.line(network.streets[arm.street].centre);
    const float away_m = length((arm.at_start ? line.front() : line.back()).at - middle);
    if (nearest && away_m >= nearest_m) continue;
    nearest = arm.street;
    nearest_m = away_m;
  }
  return nearest;
}

}  // namespace boulevard
