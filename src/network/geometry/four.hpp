#pragma once

#include <cmath>
#include <cstdint>

#include "base/maths.hpp"
#include "base/vec2.hpp"
#include "network/geometry/box_grid.hpp"

namespace boulevard {

/// The compilers' own vectors: every processor has this width, and each lane rounds as a `float` does.
using Four = float __attribute__((vector_size(16)));
using FourFlags = int32_t __attribute__((vector_size(16)));

inline Four four(double value) { return Four{} + static_cast<float>(value); }

// GCC makes several instructions of each of these where the processor has one, with the same result.
#if defined(__SSE__) && !defined(__clang__)
inline Four least(Four a, Four b) { return __builtin_ia32_minps(a, b); }
inline Four most(Four a, Four b) { return __builtin_ia32_maxps(a, b); }
inline Four roots(Four a) { return __builtin_ia32_sqrtps(a); }
/// Bit k is set if lane k is.
inline uint32_t set_lanes(FourFlags flags) {
  return static_cast<uint32_t>(__builtin_ia32_movmskps(maths::bits_as<Four>(flags)));
}
#else
inline Four least(Four a, Four b) { return a < b ? a : b; }
inline Four most(Four a, Four b) { return a > b ? a : b; }
inline Four roots(Four a) { return Four{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])}; }
inline uint32_t set_lanes(FourFlags flags) {
  flags &= FourFlags{1, 2, 4, 8};
  return static_cast<uint32_t>(flags[0] | flags[1] | flags[2] | flags[3]);
}
#endif

inline bool any(FourFlags flags) { return set_lanes(flags) != 0; }

struct FourVec {
  Four x = {};
  Four y = {};

  static FourVec of(Vec2 point) { return {four(point.x), four(point.y)}; }
  friend FourVec operator+(FourVec a, FourVec b) { return {a.x + b.x, a.y + b.y}; }
  friend FourVec operator-(FourVec a, FourVec b) { return {a.x - b.x, a.y - b.y}; }
  friend FourVec operator*(FourVec a, Four k) { return {a.x * k, a.y * k}; }
  friend Four dot(FourVec a, FourVec b) { return a.x * b.x + a.y * b.y; }
  friend Four cross(FourVec a, FourVec b) { return a.x * b.y - a.y * b.x; }
};

/// A box that is tested against another in one step.
struct Bounds {
  Four sides = four(1e30);  ///< West, south, and the negatives of east and north.

  static Bounds of(const Box& box) {
    return {Four{static_cast<float>(box.low.x), static_cast<float>(box.low.y),
                 static_cast<float>(-box.high.x), static_cast<float>(-box.high.y)}};
  }
  Box box() const { return {{sides[0], sides[1]}, {-sides[2], -sides[3]}}; }
  void add(const Bounds& other) { sides = least(sides, other.sides); }
  bool holds(const Bounds& other) const { return !any(other.sides < sides); }
  bool meets(const Bounds& other) const {
    return !any(sides > -Four{other.sides[2], other.sides[3], other.sides[0], other.sides[1]});
  }
};

}  // namespace boulevard
