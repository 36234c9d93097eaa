#pragma once

#include <optional>

#include "network/walkways/crossing_fit.hpp"
#include "network/walkways/site.hpp"

namespace boulevard::walk {

/// Where a street opens into a junction. Left and right are as seen looking out of the junction.
struct Mouth {
  Vec2 at;
  Vec2 outward;
  double half_width_m = 0;
  float z_m = 0;
  Margin left;
  Margin right;
};

Mouth mouth_of(const Site& site, const Arm& arm);

/// A crossing from the right of an arm to its left, as near the stop line and as wide as there is room for.
std::optional<CrossingFit> fit_arm_crossing(const Site& site, JunctionId junction, const Arm& arm);

}  // namespace boulevard::walk
