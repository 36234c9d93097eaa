#pragma once

#include <optional>

#include "base/projection.hpp"
#include "network/agents.hpp"

namespace boulevard {

inline constexpr double kUsualClearingS = 600;

/// From `start_s`, the first vehicle to reach the place locks its wheels, and the next runs into it.
struct StagedCrash {
  LonLat place;
  double start_s = 0;
  std::optional<double> clear_after_s;  ///< By default, as for any other wreck.
};

/// Something that befell a car outside the traffic's control.
struct Incident {
  enum Kind : uint8_t { kTaken, kHandedBack, kStaged, kHit, kWrecked, kRejoined, kCleared };

  Tick tick = 0;
  Kind kind = kTaken;
  AgentId agent;
  Point at;
};

}  // namespace boulevard
