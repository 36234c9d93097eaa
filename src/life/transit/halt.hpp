#pragma once

#include <cstdint>

#include "base/units.hpp"
#include "plan/timetable.hpp"

/// What the service and its riders say to each other. The service calls `Riders::exchange` when a vehicle has
/// opened its doors and again before it shuts them, `Riders::depart` when it has shut them or passed the stop
/// by, and `Riders::end_run` once for each run that it has finished with, or will never start.
namespace boulevard {

struct DoorsOpen {
  RunId run;
  uint32_t call = 0;      ///< Of its pattern.
  uint32_t capacity = 0;  ///< Seated and standing.
};

/// Those who got off and on since the last such answer at this halt.
struct Exchange {
  uint32_t alighted = 0;
  uint32_t boarded = 0;
  uint32_t left_behind = 0;  ///< Who would have boarded, and found no room. Each counts once at a halt.
  uint32_t load = 0;         ///< Aboard now.
};

}  // namespace boulevard
