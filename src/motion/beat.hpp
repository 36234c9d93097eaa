#pragma once

#include "base/driver.hpp"
#include "base/phase_clock.hpp"
#include "motion/meeting.hpp"
#include "motion/settings.hpp"
#include "network/messages.hpp"

namespace boulevard {

/// What Motion lends to the traffic and the crowd for the length of one call.
struct Beat {
  const Network& network;
  const MotionSettings& settings;
  const Driver& driver;
  Meeting& meeting;
  Events& events;
  PhaseClock& clock;
  Tick now;
};

}  // namespace boulevard
