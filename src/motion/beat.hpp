#pragma once

#include "base/phase_clock.hpp"
#include "base/phase_driver.hpp"
#include "motion/meeting.hpp"
#include "motion/settings.hpp"
#include "network/messages.hpp"

namespace boulevard {

/// Sums over all the vehicles, or over all the people.
struct Tally {
  uint64_t state_hash = 0;
  ModeTotals totals;
};

/// What Motion lends to the traffic and the crowd for the length of one call.
struct Beat {
  const Network& network;
  const MotionSettings& settings;
  PhaseDriver driver;
  Meeting& meeting;
  Events& events;
  PhaseClock& clock;
  Tick now;
  const NetworkView* network_on_gpu = nullptr;

  /// As phases see it. `network` is for the host.
  NetworkView network_view() const { return network_on_gpu != nullptr ? *network_on_gpu : network.view(); }
};

}  // namespace boulevard
