#include "physics/tyres.hpp"

/// With the axles one radius of gyration from the centre, a sideways push on one does not move the other. So
/// each is a point of half the mass, whose velocity its tyres can change by at most grip x g in a second.
namespace boulevard::physics {
namespace {

constexpr double kWidestLockRad = 0.62;
constexpr double kLockToLockS = 0.36;
constexpr double kRearGripShare = 1.2;  ///< More than the front's, so a car runs wide before it spins.
constexpr double kSlidingShare = 0.8;   ///< Of the grip, for a locked wheel.
constexpr double kHandbrakeShare = 0.55;
constexpr double kBrakeShare = 0.9;
constexpr double kRollingMs2 = 0.25;
constexpr double kReverseMs = 8;
constexpr double kReverseBelowMs = 0.3;
constexpr double kFullSkidMs = 3;  ///< The slip at which a skid is at its blackest.

/// In the body's frame: x is forward, and y to the left.
struct Axle {
  Vec2 velocity;
  double slip_m_s = 0;

  void slide(double most_m_s) {
    const double speed_m_s = length(velocity);
    slip_m_s = maths::max(speed_m_s - most_m_s, 0.0);
    velocity = slip_m_s > 0 ? velocity * (slip_m_s / speed_m_s) : Vec2{};
  }

  /// Rolling and cornering share one circle of friction.
  void roll(Vec2 wheel, double drive_m_s, double brake_m_s, double most_m_s) {
    const double braked_m_s = maths::clamp(dot(velocity, wheel) + drive_m_s, -brake_m_s, brake_m_s);
    const double across_m_s = cross(wheel, velocity);
    Vec2 change = {drive_m_s - braked_m_s, maths::clamp(-across_m_s, -most_m_s, most_m_s)};
    if (const double asked_m_s = length(change); asked_m_s > most_m_s)
      change = change * (most_m_s / asked_m_s);
    velocity = velocity + wheel * change.x + left_of(wheel) * change.y;
    slip_m_s = std::fabs(across_m_s + change.y);
  }
};

struct Pedals {
  double drive_m_s2 = 0;
  double brake_m_s2 = 0;
};

Pedals read_pedals(const Body& body) {
  const Handling& handling = body.handling;
  const double speed_m_s = body.forward_m_s();
  const double throttle = maths::min(body.controls.throttle / double{Controls::kFull}, 1.0);
  const double brake = maths::min(body.controls.brake / double{Controls::kFull}, 1.0);
  const double hardest_m_s2 = kBrakeShare * handling.grip * kGravityMs2;
  const double drag_m_s2 =
      (handling.power_w_kg / handling.top_m_s - kRollingMs2) * maths::square(speed_m_s / handling.top_m_s);
  Pedals pedals = {0, kRollingMs2 + drag_m_s2};
  if (speed_m_s < -kReverseBelowMs) {
    pedals.brake_m_s2 += throttle * hardest_m_s2;
  } else {
    pedals.drive_m_s2 =
        throttle * maths::min(handling.traction_m_s2, handling.power_w_kg / maths::max(speed_m_s, 1.0));
  }
  if (speed_m_s > kReverseBelowMs || throttle > 0) {
    pedals.brake_m_s2 += brake * hardest_m_s2;
  } else if (speed_m_s > -kReverseMs) {
    pedals.drive_m_s2 -= brake * handling.traction_m_s2;
  }
  return pedals;
}

void turn_wheel(Body& body) {
  const double lock_rad = full_lock_rad(body);
  const double wanted_rad = lock_rad * maths::clamp(body.controls.steer / double{Controls::kFull}, -1.0, 1.0);
  const double most_rad = 2 * maths::max(lock_rad, std::fabs(body.steer_rad)) * kFrameS / kLockToLockS;
  body.steer_rad += maths::clamp(wanted_rad - body.steer_rad, -most_rad, most_rad);
}

}  // namespace

double full_lock_rad(const Body& body) {
  const double limit_m_s2 = 1.1 * body.handling.grip * kGravityMs2;
  return maths::min(kWidestLockRad,
                    wheelbase_m(body) * limit_m_s2 / maths::max(dot(body.velocity, body.velocity), 1.0));
}

double steer_towards(const Body& car, Vec2 target) {
  const Vec2 offset = target - car.centre;
  const double across_m = cross(car.forward, offset);
  if (dot(car.forward, offset) <= 0) return across_m < 0 ? -1 : 1;
  const double curvature = 2 * across_m / maths::max(dot(offset, offset), 1.0);
  return maths::atan2(wheelbase_m(car) * curvature, 1) / full_lock_rad(car);
}

void apply_tyres(Body& body) {
  const double arm_m = wheelbase_m(body) / 2;
  const Vec2 own = {body.forward_m_s(), cross(body.forward, body.velocity)};
  Axle front = {own + Vec2{0, body.spin_rad_s * arm_m}};
  Axle rear = {own - Vec2{0, body.spin_rad_s * arm_m}};
  const double grip_m_s = body.handling.grip * kGravityMs2 * kFrameS;
  if (body.role == Role::kLoose) {
    front.slide(grip_m_s * kSlidingShare);
    rear.slide(grip_m_s * kSlidingShare);
  } else {
    turn_wheel(body);
    const Pedals pedals = read_pedals(body);
    const double drive_m_s = pedals.drive_m_s2 * kFrameS;
    const double brake_m_s = pedals.brake_m_s2 * kFrameS;
    front.roll(direction_of(body.steer_rad), drive_m_s, brake_m_s, grip_m_s);
    if (body.controls.handbrake) {
      rear.slide(grip_m_s * kHandbrakeShare);
    } else {
      rear.roll({1, 0}, drive_m_s, brake_m_s, grip_m_s * kRearGripShare);
    }
  }
  const Vec2 mean = (front.velocity + rear.velocity) / 2.0;
  body.velocity = body.forward * mean.x + left_of(body.forward) * mean.y;
  body.spin_rad_s = (front.velocity.y - rear.velocity.y) / (2 * arm_m);
  body.skid = static_cast<float>(maths::min(maths::max(front.slip_m_s, rear.slip_m_s) / kFullSkidMs, 1.0));
  if (dot(mean, mean) + maths::square(body.spin_rad_s) < 1e-12) {
    body.velocity = {};
    body.spin_rad_s = 0;
  }
}

}  // namespace boulevard::physics
