#pragma once

#include <array>

#include "base/driver.hpp"
#include "network/network.hpp"
#include "network/walkways/hazards.hpp"
#include "network/walkways/sketch.hpp"
#include "network/walkways/walls.hpp"

namespace boulevard::walk {

/// The sidewalk or verge on one side of a street.
struct Margin {
  double width_m = 0;   ///< 0 if there is none.
  double offset_m = 0;  ///< From the street's centre line to its own.
  WalkwayKind kind = WalkwayKind::kSidewalk;
};

/// What every stage works on.
struct Site {
  const StreetPlan& plan;
  const Driver& driver;
  Network& network;
  const Hazards hazards;
  const Walls walls;
  Table<std::array<Margin, 2>> margins = {};
  Sketch sketch = {};

  const Margin& margin(StreetId street, Side side) const {
    return margins[street][side == Side::kLeft ? 0 : 1];
  }
};

}  // namespace boulevard::walk
