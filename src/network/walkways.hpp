#pragma once

#include <cstdint>

#include "network/path.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

enum class WalkwayKind : uint8_t { kSidewalk, kVerge, kCorner, kCrossing, kFootway, kSteps, kSquare };

/// A path for people, walked both ways. Its surface is all within half its width of its polyline, round ends
/// included. No vehicle sweeps that surface, except on a crossing between its kerbs.
struct Walkway {
  Path path;  ///< Its polyline starts and ends exactly at its nodes.
  WalkNodeId from;
  WalkNodeId to;
  StreetId street;  ///< For a sidewalk or verge: the street that it runs along, in the same direction.
  WayId way;        ///< For a footway, steps or a drawn crossing.
  CrossingId crossing;
  SquareId square;  ///< For a line across a square, whose whole surface is walkable.
  WalkwayKind kind = WalkwayKind::kFootway;
  Side side = Side::kLeft;  ///< Of `street`.
};

struct WalkNode {
  Point at;
  Range exits;        ///< In `Network::walk_exits`.
  uint32_t part = 0;  ///< The connected part that it lies in, the longest being 0.
};

/// A walkway over a junction's turns. The junction decides when people may step onto it.
struct Crossing {
  WalkwayId walkway;
  JunctionId junction;
  /// Along the walkway. Short of the first and past the second, its whole width is safe from vehicles.
  float near_kerb_m = 0;
  float far_kerb_m = 0;
  CrossingKind kind = CrossingKind::kUnmarked;
  uint8_t signal_group = 0;  ///< Set by `assign_control`.
};

struct Square {
  Range rings;  ///< In `Network::square_rings`: the outer ring, then holes, with the surface on their left.
  int8_t level = 0;
};

/// A crossing is cut into 32 equal slices from kerb to kerb. This gives, as bits, those that the stretch from
/// `from_m` to `to_m` along its walkway touches.
BOULEVARD_PORTABLE uint32_t slices_between(const Crossing& crossing, float from_m, float to_m) {
  if (to_m < crossing.near_kerb_m || from_m > crossing.far_kerb_m) return 0;
  const float per_m = 32 / maths::max(crossing.far_kerb_m - crossing.near_kerb_m, 0.1F);
  const auto first =
      static_cast<uint32_t>(maths::clamp((from_m - crossing.near_kerb_m) * per_m, 0.0F, 31.0F));
  const auto last = static_cast<uint32_t>(maths::clamp((to_m - crossing.near_kerb_m) * per_m, 0.0F, 31.0F));
  return (0xFFFFFFFFU << first) & (0xFFFFFFFFU >> (31 - last));
}

}  // namespace boulevard
