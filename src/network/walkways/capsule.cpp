#include "network/walkways/capsule.hpp"

#include <initializer_list>

namespace boulevard::walk {

Stretch shares_within(Vec2 a, Vec2 b, double limit) {
  if (maths::min(a.y, b.y) > limit || maths::max(a.y, b.y) < -limit) return {};
  if (a.y == b.y) return {0, 1};
  const double per_m = 1 / (b.y - a.y);
  const double first = (-limit - a.y) * per_m;
  const double second = (limit - a.y) * per_m;
  return {maths::clamp(maths::min(first, second), 0.0, 1.0),
          maths::clamp(maths::max(first, second), 0.0, 1.0)};
}

Stretch touched(const Band& band, const Capsule& capsule, Ends ends) {
  const Vec2 a = band.local(capsule.a);
  const Vec2 b = band.local(capsule.b);
  const double reach_m = band.half_width_m + capsule.radius_m;
  Stretch stretch;
  if (maths::min(a.y, b.y) >= reach_m || maths::max(a.y, b.y) <= -reach_m) return stretch;

  const auto add_edge = [&](Vec2 from, Vec2 to) {
    const Stretch shares = shares_within(from, to, band.half_width_m);
    if (shares.empty()) return;
    stretch.add(lerp(from, to, shares.from_m).x);
    stretch.add(lerp(from, to, shares.to_m).x);
  };
  const Vec2 side = left_of(unit(b - a)) * capsule.radius_m;
  add_edge(a + side, b + side);
  add_edge(a - side, b - side);
  for (const Vec2 end : {a, b}) {
    const double outside_m = maths::max(0.0, std::fabs(end.y) - band.half_width_m);
    if (ends == Ends::kFlat) {
      add_edge(end - side, end + side);
    } else if (outside_m < capsule.radius_m) {
      const double half_m = std::sqrt(maths::square(capsule.radius_m) - maths::square(outside_m));
      stretch.add(end.x - half_m);
      stretch.add(end.x + half_m);
    }
  }
  return stretch;
}

}  // namespace boulevard::walk
