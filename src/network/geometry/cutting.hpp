#pragma once

#include <optional>
#include <vector>

#include "network/geometry/polyline.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

bool polygon_contains(const Polygon& shape, Vec2 point);

/// To the nearest of its rings.
double distance_to_edge_m(const Polygon& shape, Vec2 point);

/// What is left of a polygon without some convex, anticlockwise rings, the largest piece first; nothing if
/// they leave it whole. They cut from its edges inwards, and so never make a new hole.
std::optional<std::vector<Polygon>> cut_away(const Polygon& shape, std::vector<Polyline> cutters);

}  // namespace boulevard
