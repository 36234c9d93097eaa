#pragma once

#include "network/geometry/polyline.hpp"

/// Rings here run anticlockwise and do not repeat their first point.
namespace boulevard {

Polyline convex_hull(Polyline points);

/// Wherever a ring crosses itself, keeps the larger loop. Spikes go too.
Polyline untangled(Polyline ring);

/// The outer edge of two rings together, any holes filled. It is `ring` if the two do not cross.
Polyline united(const Polyline& ring, const Polyline& other);

}  // namespace boulevard
