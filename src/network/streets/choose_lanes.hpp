#pragma once

#include <array>

#include "network/streets/connect_lanes.hpp"

namespace boulevard::streets {

inline constexpr double kMainWithinDeg = 45;  ///< An exit this nearly straight on may be the main one.

/// Some lanes of one road, in order from the kerb.
struct LaneList {
  std::array<uint32_t, kMostLanes> lanes = {};
  uint32_t count = 0;

  void add(uint32_t lane) { lanes[count++] = lane; }
};

/// A set of lanes, as bits.
using LaneBits = uint32_t;

LaneList list_of(LaneBits bits);
LaneBits lanes_open_to(const Network& network, const Road& road, Modes mode);

/// For each exit, the lanes of `road` from which a mode takes it: by their arrows, or else by default. Buses
/// keep to the cars' turns, `pairs`, where those admit them.
std::vector<LaneBits> choose_lanes(const Network& network, const Road& road, const std::vector<Exit>& exits,
                                   Modes mode, const std::vector<LanePair>& pairs);

}  // namespace boulevard::streets
