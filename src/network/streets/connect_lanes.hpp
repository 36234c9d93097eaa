#pragma once

#include <vector>

#include "network/network.hpp"

namespace boulevard::streets {

inline constexpr double kBackBeyondDeg = 150;  ///< A movement that turns further turns back.

/// A movement from one road, as far as the choice of lanes goes. Angles and offsets count positive away from
/// the kerb, so that one set of rules serves both driving sides.
struct Exit {
  RoadId to;
  double angle_deg = 0;
  Modes modes = 0;
  int8_t joined = 0;    ///< -1 if a ramp joins `to` beside it on the kerb side, +1 on the far side.
  double offset_m = 0;  ///< Of the middle of `to` from the middle of the road it is reached from.
};

/// Lanes are counted from the kerb.
struct LanePair {
  uint32_t exit = 0;
  uint32_t from = 0;
  uint32_t to = 0;
  Modes modes = 0;
  bool weaves = false;
};

/// The turns from the lanes of a road, sorted by the lane that they start from. Every lane gets one, and
/// every lane of each exit is reached.
std::vector<LanePair> connect_lanes(const Network& network, const Road& road, const std::vector<Exit>& exits);

}  // namespace boulevard::streets
