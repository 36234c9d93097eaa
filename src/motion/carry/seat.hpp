#pragma once

#include <vector>

#include "motion/traffic/view.hpp"
#include "network/edits/remap.hpp"

namespace boulevard::carry {

/// Where a vehicle is in the new network, as at the last beat.
struct Seat {
  LaneId lane;  ///< That its front is on, or is turning into.
  float along_m = 0;
  float left_m = 0;
  /// Those that it holds. One that it had no counterpart of has no `since` yet.
  std::vector<Passage> passages;
  uint32_t entered = 0;
  bool unmoved = false;  ///< Nothing under it has changed its shape.
  Fit fit = Fit::kGood;
};

/// `t` views the old network. With `Fit::kImpossible`, the seat may have no lane.
Seat find_seat(const TrafficView& t, uint32_t slot, const Remap& remap);

/// Whether a road lies on no loop and leads to none, even against the rules.
bool is_sink(const Network& network, RoadId road);

/// Points a passage at a turn of the new network.
void aim_passage(const Network& network, TurnId id, Passage& passage);

}  // namespace boulevard::carry
