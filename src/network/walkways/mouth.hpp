#pragma once

#include <optional>

#include "network/walkways/crossing_fit.hpp"

namespace boulevard::walk {

/// The sidewalk or verge on one side of a street.
struct Margin {
  double width_m = 0;   ///< 0 if there is none.
  double offset_m = 0;  ///< From the street's centre line to its own.
  WalkwayKind kind = WalkwayKind::kSidewalk;
};

Margin margin_of(const Network& network, const Street& street, Side side);

/// Where a street opens into a junction. Left and right are as seen looking out of the junction.
struct Mouth {
  Vec2 at;
  Vec2 outward;
  double half_width_m = 0;
  float z_m = 0;
  Margin left;
  Margin right;
};

Mouth mouth_of(const Network& network, const Arm& arm);

/// A crossing from the right of an arm to its left, as near the stop line and as wide as there is room for.
std::optional<CrossingFit> fit_arm_crossing(const Hazards& hazards, const Network& network,
                                            JunctionId junction, const Arm& arm);

}  // namespace boulevard::walk
