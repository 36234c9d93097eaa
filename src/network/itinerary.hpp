#pragma once

#include <cstdint>
#include <vector>

#include "network/path.hpp"

namespace boulevard {

/// A path and a direction: a road for a vehicle, or a walkway, either way, for a person.
struct Traversal {
  uint32_t code = kNoIndex;

  static constexpr Traversal of(RoadId road) { return {road.index * 2}; }
  static constexpr Traversal of(WalkwayId walkway, bool backward) {
    return {walkway.index * 2 + (backward ? 1 : 0)};
  }
  constexpr RoadId road() const { return RoadId(code / 2); }
  constexpr WalkwayId walkway() const { return WalkwayId(code / 2); }
  constexpr bool backward() const { return (code & 1U) != 0; }
  constexpr Traversal reversed() const { return {code ^ 1U}; }
  constexpr explicit operator bool() const { return code != kNoIndex; }
  friend constexpr bool operator==(Traversal a, Traversal b) { return a.code == b.code; }
};

/// A way from one place to another, for any mode. A vehicle's fixes its roads; it picks lanes as it drives.
struct Route {
  std::vector<Traversal> steps;
  float start_m = 0;  ///< On the first step, along its polyline whichever the direction.
  float end_m = 0;    ///< Likewise on the last.
  float length_m = 0;
  float duration_s = 0;  ///< As expected when it was planned.
};

/// An agent's place in its route, whose steps lie in a pool. An empty one means that the agent wanders, or
/// has left its route and waits for another.
struct Itinerary {
  uint32_t cursor = 0;  ///< The latest step that the agent is committed to.
  uint32_t end = 0;

  constexpr bool empty() const { return cursor == end; }
  constexpr bool on_last_step() const { return cursor + 1 == end; }
};

}  // namespace boulevard
