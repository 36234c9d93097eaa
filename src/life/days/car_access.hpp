#pragma once

#include "life/days/habitat.hpp"

namespace boulevard {

/// How a driver gets from the walkways to a parked car, and back.
struct CarAccess {
  WalkEnd walk;  ///< Where the walk on the street ends or starts.
  /// Between that and the drive: getting in or out, and the stairs, aisles and ramps of a lot.
  Tick ticks = 0;
};

CarAccess car_access(const Habitat& habitat, SpaceId id, Dispatch& dispatch);

}  // namespace boulevard
