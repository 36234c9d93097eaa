#pragma once

#include "network/streets/course.hpp"
#include "network/streets/routes.hpp"

namespace boulevard::streets {

/// One end of a turn.
struct LaneEnd {
  Place place;
  uint32_t lane = 0;  ///< Counted from the kerb.
};

/// The line of a turn: straight over the crossings, and between them as smooth as the route's kerbs allow.
Polyline shape_turn(const Draft& draft, const Cluster& cluster, const Route& route,
                    const std::vector<Station>& stations, const LaneEnd& from, const LaneEnd& to);

}  // namespace boulevard::streets
