#pragma once

#include <array>
#include <cstdint>

#include "base/vec2.hpp"

/// The ends of a leg that lie off its route: the path to a door, and the way into a parking space.
namespace boulevard {

/// A short polyline from a place on a walkway out to a door or a parked car, without that first place. An
/// empty one means that the walk starts or ends on the walkway itself.
struct Approach {
  static constexpr uint32_t kMostPoints = 8;

  std::array<Point, kMostPoints> points = {};
  uint32_t count = 0;

  /// A full one has its last point replaced, so that it still ends where it should.
  constexpr void add(Point point) { points[count < kMostPoints ? count++ : count - 1] = point; }
};

enum class BerthKind : uint8_t {
  kNone,
  kAlongside,  ///< A space at the kerb.
  kDriveway,   ///< The way into a garage or a car park, square to the road.
};

/// Where the centre of a car is, by its first or last road, when it appears or is gone.
struct Berth {
  float along_m = 0;
  float left_m = 0;  ///< From the road's polyline.
  BerthKind kind = BerthKind::kNone;

  constexpr explicit operator bool() const { return kind != BerthKind::kNone; }
};

}  // namespace boulevard
