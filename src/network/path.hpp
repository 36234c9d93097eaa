#pragma once

#include <cstdint>

#include "base/maths.hpp"
#include "base/span.hpp"
#include "base/vec2.hpp"
#include "plan/modes.hpp"

namespace boulevard {

using JunctionId = Id<struct JunctionTag>;
using ArmId = Id<struct ArmTag>;
using StreetId = Id<struct StreetTag>;
using RoadId = Id<struct RoadTag>;
using LaneId = Id<struct LaneTag>;
using MovementId = Id<struct MovementTag>;
using TurnId = Id<struct TurnTag>;
using WalkwayId = Id<struct WalkwayTag>;
using WalkNodeId = Id<struct WalkNodeTag>;
using CrossingId = Id<struct CrossingTag>;
using SquareId = Id<struct SquareTag>;
using SignalId = Id<struct SignalTag>;

struct PathPoint {
  Point at;
  float along_m = 0;  ///< From the start of the path; strictly rising.
  int16_t z_cm = 0;   ///< A height eased from the levels.
  int8_t level = 0;   ///< Of the piece that starts here.
};

/// Anything that can be travelled: a road, a turn or a walkway.
struct Path {
  Range points;  ///< At least two.
  float length_m = 0;
  float width_m = 0;
};

struct PathSample {
  Point at;
  Vec2f direction;
  float z_m = 0;
  int8_t level = 0;
};

/// The index of the piece of a polyline that holds `along_m`; the first or last piece beyond the ends.
BOULEVARD_PORTABLE uint32_t piece_at(Span<const PathPoint> line, float along_m) {
  uint32_t low = 0;
  uint32_t high = line.size() - 1;
  while (high - low > 1) {
    const uint32_t middle = (low + high) / 2;
    (line[middle].along_m <= along_m ? low : high) = middle;
  }
  return low;
}

inline constexpr float kBlendM = 2;

/// The place `along_m` along a polyline and `left_m` to its left. Beyond an end the line goes straight on.
/// The direction turns gradually within `kBlendM` of a vertex, so a place beside the line moves without a
/// jump.
BOULEVARD_PORTABLE PathSample sample(Span<const PathPoint> line, float along_m, float left_m = 0) {
  const uint32_t k = piece_at(line, along_m);
  const PathPoint& a = line[k];
  const PathPoint& b = line[k + 1];
  const float span_m = b.along_m - a.along_m;
  const float t = (along_m - a.along_m) / span_m;
  const float blend_m = maths::min(kBlendM, span_m / 2);
  Vec2f direction = unit(b.at - a.at);
  if (k > 0 && along_m - a.along_m < blend_m) {
    direction =
        unit(lerp(unit(a.at - line[k - 1].at), direction, 0.5F + 0.5F * (along_m - a.along_m) / blend_m));
  } else if (k + 2 < line.size() && b.along_m - along_m < blend_m) {
    direction =
        unit(lerp(unit(line[k + 2].at - b.at), direction, 0.5F + 0.5F * (b.along_m - along_m) / blend_m));
  }
  const float z_cm =
      static_cast<float>(a.z_cm) + static_cast<float>(b.z_cm - a.z_cm) * maths::clamp(t, 0.0F, 1.0F);
  return {a.at + ((b.at - a.at) * t + left_of(direction) * left_m), direction, z_cm / 100, a.level};
}

}  // namespace boulevard
