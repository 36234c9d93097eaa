#pragma once

#include "physics/body.hpp"

namespace boulevard::physics {

/// Where and how two things touch. Bitmaps say only that they do.
struct Contact {
  Vec2 at;
  Vec2 normal;  ///< A unit vector from the first to the second.
  double depth_m = 0;
};

/// For two bodies whose bitmaps overlap, with the half extents of their outlines. The normal is that of the
/// side by which one came into the other in the last `step_s`.
Contact contact_between(const Body& a, Vec2 half_a, const Body& b, Vec2 half_b, double step_s);

}  // namespace boulevard::physics
