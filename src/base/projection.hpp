#pragma once

#include <string>

#include "base/vec2.hpp"

namespace boulevard {

/// Degrees on WGS 84.
struct LonLat {
  double lon = 0;
  double lat = 0;
};

/// A transverse Mercator projection about the map's centre, so that its metres are ground metres. It works
/// across the antimeridian.
struct Projection {
  LonLat origin;

  Vec2 to_plane(LonLat place) const;
  LonLat to_lon_lat(Vec2 point) const;
  /// The same projection in PROJ's notation.
  std::string proj_string() const;
};

}  // namespace boulevard
