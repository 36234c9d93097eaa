#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "network/geometry/box_grid.hpp"
#include "network/geometry/four.hpp"
#include "network/walkways/capsule.hpp"

namespace boulevard::walk {

/// A set of levels, as bits. Those beyond the seventh share one.
using Levels = uint16_t;
constexpr Levels level_bit(int level) {
  return static_cast<Levels>(1U << static_cast<uint32_t>(maths::clamp(level, -8, 7) + 8));
}

/// Straight pieces.
struct FourPieces {
  FourVec start;
  FourVec span;

  static FourPieces of(Vec2 from, Vec2 to) { return {FourVec::of(from), FourVec::of(to - from)}; }

  /// From the nearest place on each piece to the point.
  FourVec offset_to(FourVec point) const {
    const FourVec offset = point - start;
    return offset - span * least(most(dot(offset, span) / (dot(span, span) + 1e-12F), Four{}), four(1));
  }
  Four squared_distance(FourVec point) const {
    const FourVec offset = offset_to(point);
    return dot(offset, offset);
  }
  FourFlags straddles(const FourPieces& other) const {
    const Four side = cross(span, other.start - start);
    return side * (side + cross(span, other.span)) < 0;
  }
  /// The same as below, but for the distances from `other`'s own two ends.
  Four squared_distance_between_ends(const FourPieces& other) const {
    const Four nearest = least(other.squared_distance(start), other.squared_distance(start + span));
    return (straddles(other) & other.straddles(*this)) != 0 ? Four{} : nearest;
  }
  Four squared_distance(const FourPieces& other) const {
    return least(squared_distance_between_ends(other),
                 least(squared_distance(other.start), squared_distance(other.start + other.span)));
  }
};

/// Stretches of a band. Those where `hit` is 0 mean nothing.
struct FourStretches {
  Four from_m;
  Four to_m;
  FourFlags hit;
};

/// Up to four like capsules of ground that vehicles sweep; spare lanes repeat the last. A large city has
/// millions, so they are packed. Places are good to 4 mm at 50 km from the origin.
struct Bundle {
  static constexpr float kStepsPerM = 8;

  FourPieces axes;
  std::array<int16_t, 4> from_steps = {};  ///< How far along its turn each capsule starts.
  std::array<int16_t, 4> to_steps = {};
  float radius_m = 0;
  Levels levels = 0;
  uint8_t count = 0;
  bool bodies = false;  ///< A lorry's poses on a bend, not pieces of the path itself.

  Capsule capsule(uint32_t k) const {
    const Vec2 start = {axes.start.x[k], axes.start.y[k]};
    return {start, start + Vec2{axes.span.x[k], axes.span.y[k]}, radius_m};
  }
  double from_m(uint32_t k) const { return static_cast<float>(from_steps[k]) / kStepsPerM; }
  double to_m(uint32_t k) const { return static_cast<float>(to_steps[k]) / kStepsPerM; }

  /// Holds what `touched` gives for each capsule, grown by `room_m`, and is longer only at their round ends.
  [[gnu::always_inline]] FourStretches roughly_touched(const Band& band, double room_m = 0) const {
    const FourVec direction = FourVec::of(band.direction);
    const FourVec start = axes.start - FourVec::of(band.origin);
    const Four left = cross(direction, start);
    const Four rise = cross(direction, axes.span);
    const Four reach = four(radius_m + room_m);
    const Four limit = reach + four(band.half_width_m);
    const Four per_rise = 1 / (rise == 0 ? four(1e-9) : rise);
    const auto along = [&](Four edge) {
      return dot(direction, start) +
             dot(direction, axes.span) * least(most((edge - left) * per_rise, Four{}), four(1));
    };
    const Four first = along(-limit);
    const Four second = along(limit);
    // An endless capsule gives the other bound, which is the tighter one where they lie askew.
    const Four slope = dot(direction, axes.span) * per_rise;
    const Four middle = dot(direction, start) - left * slope;
    const Four half = most(slope, -slope) * four(band.half_width_m) + reach * roots(1 + slope * slope);
    const FourFlags askew = most(rise, -rise) > 0.05F;
    const Four from_m = least(first, second) - reach;
    const Four to_m = most(first, second) + reach;
    return {askew ? most(from_m, middle - half) : from_m, askew ? least(to_m, middle + half) : to_m,
            (least(left, left + rise) < limit) & (most(left, left + rise) > -limit)};
  }
};

}  // namespace boulevard::walk
