#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "network/geometry/polyline.hpp"

namespace boulevard::walk {

/// An outer ring and then holes, none repeating its first point, all with the surface on their left.
using Rings = std::vector<Polyline>;

bool surface_contains(const Rings& rings, Vec2 point);

/// The place on the rings that is nearest to a point, moved a little on to the surface.
Vec2 just_inside(const Rings& rings, Vec2 point);

/// Straight lines over a surface, between its entrances and places beside the corners that are in the way.
struct SightLines {
  std::vector<Vec2> places;  ///< The entrances first.
  std::vector<std::array<uint32_t, 2>> lines;
};

/// Few lines, by which no walk between two entrances is more than a tenth longer than need be. The entrances
/// lie on the surface. The cost grows with the cube of their number.
SightLines sight_lines(const Rings& rings, std::vector<Vec2> entrances);

}  // namespace boulevard::walk
