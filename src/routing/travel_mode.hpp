#pragma once

#include <cstdint>

namespace boulevard {

/// How a trip is made. Without a timetable, a transit trip has no route.
enum class TravelMode : uint8_t { kCar, kWalk, kTransit };

/// As files and flags spell it.
constexpr const char* name_of(TravelMode mode) {
  if (mode == TravelMode::kCar) return "car";
  return mode == TravelMode::kWalk ? "walk" : "transit";
}

}  // namespace boulevard
