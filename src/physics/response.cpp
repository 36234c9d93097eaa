#include "physics/response.hpp"

namespace boulevard::physics {
namespace {

constexpr double kClassicWallBounce = 0.35;
constexpr double kClassicWallFriction = 0.12;
constexpr double kWallFriction = 0.25;

Vec2 capped(Vec2 velocity) {
  const double speed_m_s = length(velocity);
  return speed_m_s > kSpeedCapMs ? velocity * (kSpeedCapMs / speed_m_s) : velocity;
}

}  // namespace

Blow swap_velocities(Body& a, Body& b, Vec2 normal) {
  const Vec2 was_a = a.velocity;
  const Vec2 was_b = b.velocity;
  const double closing_m_s = dot(was_a - was_b, normal);
  if (closing_m_s <= 0) return {};
  const Vec2 shove = normal * (maths::max(kPartingMs - closing_m_s * kMagnify, 0.0) / 2);
  a.velocity = capped(was_b * kMagnify - shove);
  b.velocity = capped(was_a * kMagnify + shove);
  return {closing_m_s, a.velocity - was_a, b.velocity - was_b};
}

Blow strike_wall(Body& body, const Contact& contact, Response response) {
  const bool classic = response == Response::kClassic;
  const Vec2 arm = classic ? Vec2{} : in_frame_of(contact.normal, contact.at - body.centre);
  const Vec2 velocity = in_frame_of(contact.normal, body.velocity);
  const double closing_m_s = velocity.x - body.spin_rad_s * arm.y;
  if (closing_m_s <= 0) return {};
  const double bounce = closing_m_s <= kBounceAboveMs ? 0 : classic ? kClassicWallBounce : kRestitution;
  const double gyration_m2 = body.gyration_m2();
  const double push = (1 + bounce) * closing_m_s / (1 + arm.y * arm.y / gyration_m2);
  body.spin_rad_s += push * arm.y / gyration_m2;
  const double sliding_m_s = velocity.y + body.spin_rad_s * arm.x;
  const double most = (classic ? kClassicWallFriction : kWallFriction) * push;
  const double rub = maths::clamp(sliding_m_s / (1 + arm.x * arm.x / gyration_m2), -most, most);
  body.spin_rad_s -= rub * arm.x / gyration_m2;
  const Vec2 change = -(contact.normal * push + left_of(contact.normal) * rub);
  body.velocity = body.velocity + change;
  return {closing_m_s, change, {}};
}

}  // namespace boulevard::physics
