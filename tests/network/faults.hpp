#pragma once

#include <string>
#include <vector>

#include "network/agents.hpp"
#include "network/network.hpp"

namespace boulevard {

/// Something that `build_streets` promises and a network does not keep.
struct Fault {
  std::string kind;
  Vec2 at;
  bool cosmetic = false;  ///< It looks wrong, but traffic does not rely on it.
};

/// Checks the arrays against their contracts: ranges, order, lengths, smooth turns, lanes that can be
/// reached, conflicts listed from both sides and outlines that are simple.
std::vector<Fault> structure_faults(const Network& network);

/// A body, and where it is driven.
struct Driven {
  BodySize size;
  Modes modes = kVehicles;
  float overhang_m = 0;  ///< Of each end, beyond the two points that lie on its path.
};
inline constexpr Driven kDrivenBus = {kBusBody, kBus, (kBusBody.length_m - kLargestLorry.length_m) / 2};

/// Drives rectangles along every lane and turn, and lists each pair of paths on which a body of one size can
/// overlap one of the other with no conflict to keep them apart. It shares no code with the compiler's own
/// search.
std::vector<Fault> body_faults(const Network& network, BodySize one, BodySize other);
std::vector<Fault> driven_faults(const Network& network, Driven first, Driven second);

/// The first few, for a test's message; empty if there are none.
std::string describe(const std::vector<Fault>& faults);

}  // namespace boulevard
