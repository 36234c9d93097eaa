#pragma once

#include <vector>

#include "physics/world.hpp"

namespace boulevard::physics {

/// One meeting of two things, however many frames it lasted.
struct Collision {
  uint64_t frame = 0;  ///< When it began.
  Touch touch;         ///< The first one, with the changes of velocity summed over the first quarter second.
};

/// Turns touches into collisions. A pair that scrapes along or rebounds has had one.
class CollisionLog {
 public:
  static constexpr double kGentlestMs = 0.5;  ///< Anything that closes more slowly is a nudge.

  void add(uint64_t frame, const std::vector<Touch>& touches);
  const std::vector<Collision>& collisions() const { return collisions_; }
  /// Those that were not with a wall.
  uint32_t between_bodies() const { return between_bodies_; }

 private:
  struct Open {
    uint32_t index = 0;
    uint64_t last_frame = 0;
  };

  std::vector<Collision> collisions_;
  std::vector<Open> open_;
  uint32_t between_bodies_ = 0;
};

}  // namespace boulevard::physics
