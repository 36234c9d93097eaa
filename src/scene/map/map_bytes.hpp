#pragma once

#include <cstdint>
#include <vector>

#include "network/network.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

struct Places;
struct Doors;
struct Parking;

/// What a population adds to the map.
struct Settlement {
  const Places& places;
  const Doors& doors;
  const Parking& parking;
};

/// All of a city that stands still, as the page draws it: surfaces, markings, buildings, signal heads and
/// names. `network` was compiled from `plan`. The layout is in docs/rendering.md.
std::vector<uint8_t> map_bytes(const StreetPlan& plan, const Network& network,
                               const Settlement* settlement = nullptr);

}  // namespace boulevard
