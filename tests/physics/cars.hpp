#pragma once

#include "validation/physics_scenes.hpp"

namespace boulevard::physics {

/// A car that rolls freely. On ice, nothing but a collision changes its velocity.
inline Body car_at(uint32_t id, Vec2 centre, double heading_rad, double speed_m_s) {
  Body body;
  body.id = id;
  body.role = Role::kDriven;
  body.centre = centre;
  body.heading_rad = heading_rad;
  body.velocity = direction_of(heading_rad) * speed_m_s;
  return body;
}

inline Body on_ice(Body body) {
  body.handling.grip = 0;
  body.role = Role::kLoose;
  return body;
}

/// Gives the number of touches.
inline size_t run_for(World& world, double seconds) {
  size_t touches = 0;
  for (int k = 0; k < seconds * kFramesPerSecond; ++k) touches += world.step().size();
  return touches;
}

inline constexpr double kTunnelTestMs = 200 / 3.6;

}  // namespace boulevard::physics
