#pragma once

#include "io/osm/plan/draft.hpp"

namespace boulevard::osm {

/// The polygons of a closed way or a multipolygon. Roles and the order and direction of members do not
/// matter: a ring inside another is its hole. With `mend`, a closed ring that lacks some nodes is cut short
/// across the gap.
std::vector<Polygon> read_outline(const Draft& draft, const OsmGroup& object, MapObject::Type type,
                                  bool mend);

bool polygon_contains(const Polygon& polygon, Vec2 point);

}  // namespace boulevard::osm
