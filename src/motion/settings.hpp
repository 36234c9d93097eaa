#pragma once

#include <cstdint>

#include "base/units.hpp"

namespace boulevard {

struct MotionSettings {
  uint64_t seed = 1;
  Tick start = 0;
  bool fixed_time_signals = false;
  float informed_share = 0.7F;  ///< Of drivers: those who hear of jams on their route and look for another.
  bool sightings = false;       ///< Whether each beat gives those of network/sightings.hpp.

  /// The latest that has run when `now` is the next tick; at first, the start.
  Tick last_beat(Tick now) const { return now == start ? now : (now - 1) / kTicksPerBeat * kTicksPerBeat; }
};

}  // namespace boulevard
