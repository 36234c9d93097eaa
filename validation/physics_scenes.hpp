#pragma once

#include "base/random.hpp"
#include "physics/world.hpp"

/// What the tests of collisions and their benchmark share.
namespace boulevard::physics {

/// Exact, by separating axes. Gives the least move that parts two outlines, or a negative number no larger
/// than their distance if they are apart. It stops at the first axis that parts them by over `enough_m`.
inline double overlap_m(const Outline& a, const Outline& b, Vec2 offset, double enough_m = 1e30) {
  double least_m = 1e30;
  for (const Outline* edges : {&a, &b}) {
    for (size_t k = 0; k < edges->size() / 2; ++k) {  // Opposite edges are parallel.
      const Vec2 axis = unit(left_of((*edges)[k + 1] - (*edges)[k]));
      double reach_a = 0;
      double reach_b = 0;
      for (size_t corner = 0; corner < a.size() / 2; ++corner) {
        reach_a = maths::max(reach_a, std::fabs(dot(a[corner], axis)));
        reach_b = maths::max(reach_b, std::fabs(dot(b[corner], axis)));
      }
      least_m = maths::min(least_m, reach_a + reach_b - std::fabs(dot(offset, axis)));
      if (least_m < -enough_m) return least_m;
    }
  }
  return least_m;
}

inline double overlap_m(const Body& a, const Body& b) {
  return overlap_m(outline_of(half_extent_of(a.size), a.forward),
                   outline_of(half_extent_of(b.size), b.forward), b.centre - a.centre);
}

/// Cars of mixed sizes on a spiral, each driving flat out at its middle.
inline World pile_up(uint32_t cars, Response response = Response::kImpulse) {
  constexpr double kGoldenAngleRad = 2.399963229728653;
  World world(response);
  for (uint32_t k = 0; k < cars; ++k) {
    Random random(1, k, purpose("pile-up"));
    const Vec2 out = direction_of(k * kGoldenAngleRad);
    const float size = random.unit();
    Body body;
    body.id = k;
    body.role = Role::kDriven;
    body.controls.throttle = Controls::kFull;
    body.size = {4.8F - 0.8F * size, 1.85F - 0.15F * size};
    body.mass_kg = 1700 - 600 * size;
    body.centre = out * (3.2 * std::sqrt(k + 0.5));
    body.heading_rad = heading_of(-out) + random.between(-0.2F, 0.2F);
    body.velocity = direction_of(body.heading_rad) * 14.0;
    world.add(body);
  }
  return world;
}

/// A frame of the pile-up, after which those who have crashed have their wheels locked.
inline size_t step_pile_up(World& world) {
  const std::vector<Touch>& touches = world.step();
  for (const Touch& touch : touches)
    world.bodies()[touch.a].role = world.bodies()[touch.b].role = Role::kLoose;
  return touches.size();
}

}  // namespace boulevard::physics
