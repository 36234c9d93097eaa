#pragma once

#include "io/osm/plan/draft.hpp"
#include "network/geometry/polyline.hpp"

namespace boulevard::osm {

/// The polygons of a closed way or a multipolygon. Roles and the order and direction of members do not
/// matter: a ring inside another is its hole. With `mend`, a closed ring that lacks some nodes is cut short
/// across the gap.
std::vector<Polygon> read_outline(const Draft& draft, const OsmGroup& object, MapObject::Type type,
                                  bool mend);

/// Rings may run either way and repeat their first point. Those without area are left out.
std::vector<Polygon> nest_rings(std::vector<Polyline> rings);

/// The ids of a multipolygon's outer and inner ways.
std::vector<int64_t> outline_members(const Draft& draft, const OsmGroup& relation);

/// The ways joined end to end, and cut where nodes are missing. A ring repeats its first point.
std::vector<Polyline> joined_lines(const Draft& draft, std::vector<int64_t> way_ids);

}  // namespace boulevard::osm
