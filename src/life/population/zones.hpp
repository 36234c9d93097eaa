#pragma once

#include <vector>

#include "base/projection.hpp"
#include "life/demand.hpp"
#include "network/geometry/box_grid.hpp"
#include "network/places/places.hpp"

namespace boulevard {

/// A zone as it lies on one map.
struct PlacedZone {
  Vec2 centre;
  /// Those with residents, jobs or anything else to go to. A zone that is a point has those that are nearer
  /// to it than to any other such zone. A zone on the map with none of its own has the one nearest its
  /// centre. It is empty only for a zone beyond the map.
  Table<PlaceId> places;
  PlaceId nearest;  ///< To its centre or the map's side that faces it, if it has none of its own and the map
                    ///< has any.
  bool mostly_off_map = false;  ///< It has places, but the larger part of it lies beyond them all.
};

struct PlacedZones {
  std::vector<PlacedZone> zones;  ///< In the order given.
  Box map;                        ///< Round all the places.
};

PlacedZones place_zones(const std::vector<DemandZone>& zones, const Places& places,
                        const Projection& projection);

}  // namespace boulevard
