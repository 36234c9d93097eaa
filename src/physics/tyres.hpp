#pragma once

#include "physics/body.hpp"

namespace boulevard::physics {

/// Between the axles, which lie one radius of gyration from the centre.
inline double wheelbase_m(const Body& body) { return 2 * std::sqrt(body.gyration_m2()); }

/// The angle of the front wheels at full lock. It narrows with speed, to a little more than the tyres can
/// follow, so that a key held down is a hard turn and not a spin.
double full_lock_rad(const Body& body);

/// The share of full lock that puts a car on the arc to a point. It is beyond 1 if that is too tight.
double steer_towards(const Body& car, Vec2 target);

/// Changes a free body's velocity and spin by one frame of its engine, brakes and tyres.
void apply_tyres(Body& body);

}  // namespace boulevard::physics
