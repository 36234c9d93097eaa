#pragma once

#include <cstdint>
#include <vector>

#include "plan/modes.hpp"

namespace boulevard {

enum class StripKind : uint8_t {
  kLane,        ///< For the motor modes in `modes`; a bus lane lacks `kCar`.
  kCentreTurn,  ///< Takes up width and carries no through traffic.
  kCycle,
  kParking,
  kShoulder,
  kBuffer,    ///< A painted or raised divider.
  kSidewalk,  ///< Only ever the first or the last strip.
  kVerge,     ///< The walkable edge of a street that has no sidewalk. Only ever first or last.
  kFootway,   ///< The one strip of a way that no motor vehicle uses.
  kTrack,     ///< The one strip of a railway or tramway.
};

/// Relative to the order of a street's nodes. A lane that runs `kBoth` ways is shared in turns.
enum class Direction : uint8_t { kForward, kBackward, kBoth };

/// The arrows painted on a lane, as a set of bits; none means that they are not mapped.
using Arrows = uint8_t;
inline constexpr Arrows kArrowReverse = 1;
inline constexpr Arrows kArrowLeft = 2;
inline constexpr Arrows kArrowSlightLeft = 4;
inline constexpr Arrows kArrowThrough = 8;
inline constexpr Arrows kArrowSlightRight = 16;
inline constexpr Arrows kArrowRight = 32;

struct Strip {
  StripKind kind = StripKind::kLane;
  Direction direction = Direction::kBoth;
  Modes modes = 0;
  Arrows arrows = 0;
  float width_m = 0;

  friend bool operator==(const Strip&, const Strip&) = default;
};

/// From left to right, looking along the order of the nodes. The centre line runs down the middle of what
/// lies between the sidewalks or verges. A side with neither is closed to walkers or has its sidewalk drawn
/// apart.
using CrossSection = std::vector<Strip>;

}  // namespace boulevard
