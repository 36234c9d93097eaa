#pragma once

#include <cmath>
#include <cstdint>

#include "base/portable.hpp"

namespace boulevard {

/// East and north, in metres.
template <class T>
struct BasicVec2 {
  T x = 0;
  T y = 0;

  friend constexpr BasicVec2 operator+(BasicVec2 a, BasicVec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr BasicVec2 operator-(BasicVec2 a, BasicVec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr BasicVec2 operator-(BasicVec2 a) { return {-a.x, -a.y}; }
  friend constexpr BasicVec2 operator*(BasicVec2 a, T k) { return {a.x * k, a.y * k}; }
  friend constexpr BasicVec2 operator/(BasicVec2 a, T k) { return {a.x / k, a.y / k}; }
  friend constexpr bool operator==(BasicVec2 a, BasicVec2 b) { return a.x == b.x && a.y == b.y; }
  friend constexpr T dot(BasicVec2 a, BasicVec2 b) { return a.x * b.x + a.y * b.y; }
  /// Positive when `b` points to the left of `a`.
  friend constexpr T cross(BasicVec2 a, BasicVec2 b) { return a.x * b.y - a.y * b.x; }
  friend constexpr BasicVec2 left_of(BasicVec2 a) { return {-a.y, a.x}; }
  friend constexpr BasicVec2 lerp(BasicVec2 a, BasicVec2 b, T t) { return a + (b - a) * t; }
};

using Vec2 = BasicVec2<double>;  ///< Places in a plan, and all geometry at compile time.
using Vec2f = BasicVec2<float>;  ///< Offsets and velocities in the tick.

template <class T>
BOULEVARD_PORTABLE T length(BasicVec2<T> a) {
  return std::sqrt(dot(a, a));
}
template <class T>
BOULEVARD_PORTABLE T distance(BasicVec2<T> a, BasicVec2<T> b) {
  return length(b - a);
}
/// The zero vector gives east.
template <class T>
BOULEVARD_PORTABLE BasicVec2<T> unit(BasicVec2<T> a) {
  const T size = length(a);
  return size > 0 ? a / size : BasicVec2<T>{1, 0};
}

/// A place in fixed point: steps of a quarter of a millimetre, up to 524 km from the origin.
struct Point {
  static constexpr int32_t kPerMetre = 4096;

  int32_t x = 0;
  int32_t y = 0;

  friend constexpr bool operator==(Point a, Point b) { return a.x == b.x && a.y == b.y; }
  /// For points less than 524 km apart.
  friend constexpr Vec2f operator-(Point a, Point b) {
    return Vec2f{static_cast<float>(a.x - b.x), static_cast<float>(a.y - b.y)} * (1.0F / kPerMetre);
  }
  /// Rounds the offset towards zero.
  friend constexpr Point operator+(Point a, Vec2f offset) {
    return {a.x + static_cast<int32_t>(offset.x * kPerMetre),
            a.y + static_cast<int32_t>(offset.y * kPerMetre)};
  }
};

BOULEVARD_PORTABLE Point to_point(Vec2 a) {
  return {static_cast<int32_t>(std::floor(a.x * Point::kPerMetre + 0.5)),
          static_cast<int32_t>(std::floor(a.y * Point::kPerMetre + 0.5))};
}
constexpr Vec2 to_vec2(Point a) {
  return Vec2{static_cast<double>(a.x), static_cast<double>(a.y)} / double{Point::kPerMetre};
}

}  // namespace boulevard
