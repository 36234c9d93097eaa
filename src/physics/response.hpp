#pragma once

#include "physics/contact.hpp"
#include "physics/shape.hpp"

namespace boulevard::physics {

enum class Response : uint8_t {
  kImpulse,  ///< Mass, restitution, friction and spin, at 240 headings.
  kClassic,  ///< Swap the velocities and magnify them, at 24 headings.
};

constexpr uint32_t headings_of(Response response) {
  return response == Response::kClassic ? kClassicHeadings : kFineHeadings;
}

inline constexpr double kMagnify = 17.0 / 16;  ///< One shift and one add.
inline constexpr double kPartingMs = 1.0;      ///< The least speed at which `classic` throws two cars apart.
inline constexpr double kRestitution = 0.2;    ///< Real cars' is about 0 to 0.3.
inline constexpr double kBounceAboveMs = 1.0;  ///< Anything slower does not rebound, so that heaps settle.
inline constexpr double kBodyFriction = 0.4;

/// A vector's parts along a normal and to its left.
inline Vec2 in_frame_of(Vec2 normal, Vec2 vector) { return {dot(vector, normal), cross(normal, vector)}; }

/// What a contact has done to two bodies.
struct Blow {
  double closing_m_s = 0;
  Vec2 change_a;  ///< Of velocity.
  Vec2 change_b;
};

/// Does nothing unless they are closing, or energy would grow without bound.
Blow swap_velocities(Body& a, Body& b, Vec2 normal);

/// The normal points into the wall. `classic` bounces the car as a
/// ball, with no spin.
Blow strike_wall(Body& body, const Contact& contact, Response response);

}  // namespace boulevard::physics
