#pragma once

#include "network/geometry/polyline.hpp"
#include "network/roads.hpp"

namespace boulevard::streets {

/// The speed at which drivers take a curve.
float speed_on_radius(double radius_m);

/// The speed for the tightest part of a line.
float speed_along(const Polyline& line);

/// Appends the stretches of a road that bend too tightly for its speed limit.
Range add_slow_stretches(const Polyline& line, float limit_m_s, Table<SlowStretch>& stretches);

}  // namespace boulevard::streets
