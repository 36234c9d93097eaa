#include "network/streets/speeds.hpp"

#include <algorithm>

namespace boulevard::streets {
namespace {

constexpr double kLateralMS2 = 3.0;  ///< About what drivers accept in town: 15 km/h on a radius of 6 m.
constexpr double kSlowestMS = 2.5;
constexpr double kWidestRadiusM = 10000;

/// Of the circle through three points.
double radius_through(Vec2 a, Vec2 b, Vec2 c) {
  const double sides = std::sqrt(dot(b - a, b - a) * dot(c - b, c - b) * dot(c - a, c - a));
  const double twice_area = std::fabs(cross(b - a, c - b));
  if (dot(b - a, c - b) <= 0) return distance(a, c) / 2;
  return sides < 2 * kWidestRadiusM * twice_area ? sides / (2 * twice_area) : kWidestRadiusM;
}

}  // namespace

float speed_on_radius(double radius_m) {
  return static_cast<float>(
      std::max(kSlowestMS, std::sqrt(kLateralMS2 * std::min(radius_m, kWidestRadiusM))));
}

float speed_along(const Polyline& line) {
  double tightest_m = kWidestRadiusM;
  for (size_t k = 2; k < line.size(); ++k) {
    tightest_m = std::min(tightest_m, radius_through(line[k - 2], line[k - 1], line[k]));
  }
  return speed_on_radius(tightest_m);
}

Range add_slow_stretches(const Polyline& line, float limit_m_s, Table<SlowStretch>& stretches) {
  constexpr double kHoldM = 3;  // On either side of a corner.
  const uint32_t first = stretches.count();
  const double length_m = length_of(line);
  // Drivers iron out the kinks of a mapped line over more than half a second's travel.
  const double window_m = std::max(5.0, 0.6 * limit_m_s);
  double along_m = 0;
  for (size_t k = 1; k + 1 < line.size(); ++k) {
    along_m += distance(line[k - 1], line[k]);
    const auto neighbour = [&](size_t other, double sign) {
      return distance(line[k], line[other]) >= window_m ? line[other] : point_from(line, k, sign * window_m);
    };
    const float speed_m_s =
        speed_on_radius(radius_through(neighbour(k - 1, -1), line[k], neighbour(k + 1, 1)));
    if (speed_m_s > 0.85F * limit_m_s) continue;
    const SlowStretch next = {static_cast<float>(std::max(0.0, along_m - kHoldM)),
                              static_cast<float>(std::min(length_m - 0.01, along_m + kHoldM)), speed_m_s};
    if (stretches.count() > first && next.from_m < stretches.back().to_m + 2 * kHoldM) {
      stretches.back() = {stretches.back().from_m, next.to_m,
                          std::min(stretches.back().speed_m_s, speed_m_s)};
    } else {
      stretches.push_back(next);
    }
  }
  return {first, stretches.count() - first};
}

}  // namespace boulevard::streets
