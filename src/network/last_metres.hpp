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
  kBay,        ///< One that is square to it, which a car backs out of.
  kDriveway,   ///< The way into a garage or a car park, square to the road.
};

/// Where the centre of a car is, by its first or last road, when it appears or is gone.
struct Berth {
  float along_m = 0;
  float left_m = 0;  ///< From the road's polyline.
  BerthKind kind = BerthKind::kNone;

  constexpr explicit operator bool() const { return kind != BerthKind::kNone; }
};

/// A car turns off its lane this far before a space that is square to the road.
inline constexpr float kTurnInM = 2.5F;

/// Along the road: the line that a car takes in its space. In a driveway, those who come and go pass each
/// other.
constexpr float berth_line_m(const Berth& berth, bool leaving) {
  constexpr float kHalfDrivewayM = 1.3F;
  return berth.along_m + (berth.kind != BerthKind::kDriveway ? 0
                          : leaving                          ? kHalfDrivewayM
                                                             : -kHalfDrivewayM);
}

/// Along the road: where the front of a car is in its lane, before it pulls in or after it has pulled out.
constexpr float lane_front_m(const Berth& berth, bool leaving) {
  constexpr float kHalfCarM = 2.2F;
  constexpr float kReversedM = 1.5F;
  const float line_m = berth_line_m(berth, leaving) + kHalfCarM;
  if (berth.kind == BerthKind::kAlongside) return line_m + kReversedM;
  return line_m + (berth.kind == BerthKind::kDriveway && leaving ? kTurnInM : -kTurnInM);
}

}  // namespace boulevard
