#pragma once

#include <cmath>

#include "base/maths.hpp"
#include "base/vec2.hpp"

namespace boulevard::walk {

/// A range of distances along a line. A default one holds nothing.
struct Stretch {
  double from_m = 1e30;
  double to_m = -1e30;

  bool empty() const { return to_m < from_m; }
  double length_m() const { return to_m - from_m; }
  void add(double along_m) {
    from_m = maths::min(from_m, along_m);
    to_m = maths::max(to_m, along_m);
  }
};

/// All that lies within a radius of a straight piece.
struct Capsule {
  Vec2 a;
  Vec2 b;
  double radius_m = 0;
};

/// An endless straight strip, measured along `direction` from `origin`.
struct Band {
  Vec2 origin;
  Vec2 direction;  ///< A unit vector.
  double half_width_m = 0;

  Vec2 at(double along_m) const { return origin + direction * along_m; }
  /// As a distance along the band and one to its left.
  Vec2 local(Vec2 point) const { return {dot(point - origin, direction), cross(direction, point - origin)}; }
};

enum class Ends : bool { kRound, kFlat };

/// From the nearest place on the capsule's axis to the point.
inline Vec2 offset_from(const Capsule& capsule, Vec2 point) {
  const Vec2 axis = capsule.b - capsule.a;
  const Vec2 offset = point - capsule.a;
  const double ahead = dot(offset, axis);
  if (ahead <= 0) return offset;
  return ahead >= dot(axis, axis) ? point - capsule.b : offset - axis * (ahead / dot(axis, axis));
}

/// The shares, from 0 to 1, of the piece from `a` to `b` over which `y` lies within `limit` of zero.
Stretch shares_within(Vec2 a, Vec2 b, double limit);

/// The stretch of a band that a capsule touches.
Stretch touched(const Band& band, const Capsule& capsule, Ends ends = Ends::kRound);

}  // namespace boulevard::walk
