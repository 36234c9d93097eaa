#include "physics/contact.hpp"

#include <array>

namespace boulevard::physics {
namespace {

/// The middle of the part of `other` that has come in through one side of `body`, which faces `normal`.
Vec2 middle_of_overlap(const Body& body, Vec2 normal, double to_side_m, double half_side_m, const Body& other,
                       Vec2 other_half) {
  // In a frame with x out of the side and y along it, take the edge of the other that faces the side most.
  const Vec2 offset = other.centre - body.centre;
  const Vec2 centre = {dot(offset, normal) - to_side_m, cross(normal, offset)};
  const Vec2 forward = {dot(other.forward, normal), cross(normal, other.forward)};
  const bool end_on = std::fabs(forward.x) > std::fabs(forward.y);
  Vec2 out = end_on ? forward * other_half.x : left_of(forward) * other_half.y;
  Vec2 along = end_on ? left_of(forward) * other_half.y : forward * other_half.x;
  if (out.x > 0) out = -out;
  if (along.y < 0) along = -along;
  const Vec2 middle = centre + out;
  const double slope = along.x / along.y;

  double low = maths::clamp(middle.y - along.y, -half_side_m, half_side_m);
  double high = maths::clamp(middle.y + along.y, -half_side_m, half_side_m);
  const auto depth_at = [&](double y) { return -(middle.x + (y - middle.y) * slope); };
  double low_depth = depth_at(low);
  double high_depth = depth_at(high);
  double y = low_depth > high_depth ? low : high;
  if (low_depth > 0 || high_depth > 0) {
    if (low_depth < 0) low += (high - low) * low_depth / (low_depth - high_depth);
    if (high_depth < 0) high -= (high - low) * high_depth / (high_depth - low_depth);
    low_depth = maths::max(low_depth, 0.0);
    high_depth = maths::max(high_depth, 0.0);
    y = low + (high - low) * (low_depth + 2 * high_depth) / (3 * (low_depth + high_depth));
  } else if (std::fabs(low_depth - high_depth) < 0.01) {
    y = (low + high) / 2;
  }
  return body.centre + normal * (to_side_m - depth_at(y) / 2) + left_of(normal) * y;
}

}  // namespace

Contact contact_between(const Body& a, Vec2 half_a, const Body& b, Vec2 half_b, double step_s) {
  const Vec2 offset = b.centre - a.centre;
  const Vec2 before = offset - (b.velocity - a.velocity) * step_s;
  const double c = std::fabs(dot(a.forward, b.forward));
  const double s = std::fabs(cross(a.forward, b.forward));
  const std::array<Vec2, 4> axes = {a.forward, left_of(a.forward), b.forward, left_of(b.forward)};
  const std::array<double, 4> reaches_m = {
      half_a.x + half_b.x * c + half_b.y * s, half_a.y + half_b.x * s + half_b.y * c,
      half_b.x + half_a.x * c + half_a.y * s, half_b.y + half_a.x * s + half_a.y * c};

  // The axis on which they were farthest apart a step ago. The shallowest one now would turn a fast offset
  // crash into a glancing blow.
  uint32_t best = 0;
  double least_m = 1e30;
  for (uint32_t k = 0; k < 4; ++k) {
    const double depth_m = reaches_m[k] - std::fabs(dot(before, axes[k]));
    best = depth_m < least_m ? k : best;
    least_m = maths::min(least_m, depth_m);
  }
  const Vec2 normal = dot(before, axes[best]) < 0 ? -axes[best] : axes[best];
  const Vec2 half = best < 2 ? half_a : half_b;
  const double to_side_m = best % 2 == 0 ? half.x : half.y;
  const double half_side_m = best % 2 == 0 ? half.y : half.x;
  const Vec2 at = best < 2 ? middle_of_overlap(a, normal, to_side_m, half_side_m, b, half_b)
                           : middle_of_overlap(b, -normal, to_side_m, half_side_m, a, half_a);
  return {at, normal, reaches_m[best] - dot(offset, normal)};
}

}  // namespace boulevard::physics
