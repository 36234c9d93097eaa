#pragma once

#include "network/geometry/curves.hpp"
#include "network/streets/draft.hpp"

namespace boulevard::streets {

/// A place on the centre line of one of a route's legs, in the direction of travel.
struct Station {
  Place place;
  End leg;
  double progress = 0;     ///< From 0 at the mouth that the route comes by, to 1 at the one it leaves by.
  double per_m = 0;        ///< The progress made in a metre.
  double opening_m = 0;    ///< How far the ground opens out beyond the leg's kerbs, near a vertex.
  bool in_corner = false;  ///< The leg is all corner, so no kerb passes here.
};

/// Places along a way through a junction, from mouth to mouth, but for those near its corners. Turns and
/// kerbs follow them, each at its own offset. A plain crossroads has none.
std::vector<Station> stations_along(const Draft& draft, const Cluster& cluster, const std::vector<End>& legs);

/// The height and level along a turn that takes the same way, from stop line to stop line.
Profile profile_along(const Draft& draft, const std::vector<End>& legs, const Polyline& turn);

}  // namespace boulevard::streets
