#pragma once

#include <vector>

#include "base/projection.hpp"
#include "network/network.hpp"
#include "routing/travel_mode.hpp"

namespace boulevard {

struct DrawnRoute {
  Route route;                   ///< Its `length_m` covers the turns too; `duration_s` is for empty streets.
  std::vector<LonLat> geometry;  ///< At least two points.
};

/// Along a route that has steps, with its turns.
std::vector<LonLat> geometry_of(const Network& network, const Projection& projection, const Route& route,
                                bool walking);

/// The best route between two places, without any preprocessing. Throws `InputError` with the reason if
/// there is none.
DrawnRoute find_route(const Network& network, const Projection& projection, TravelMode mode, LonLat from,
                      LonLat to);

}  // namespace boulevard
