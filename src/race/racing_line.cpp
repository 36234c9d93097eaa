#include "race/racing_line.hpp"

namespace boulevard::race {

RacingLine racing_line(const Circuit& circuit, const physics::Handling& handling) {
  constexpr double kCorneringShare = 0.8;  // Of the grip. The rest is for braking and correcting.
  constexpr double kBrakingShare = 0.6;
  const int64_t count = circuit.count();
  RacingLine line = {std::vector<double>(circuit.count()), std::vector<double>(circuit.count())};
  const auto point = [&](int64_t k) { return circuit[k].beside(line.left_m[circuit.wrap(k)]); };

  // Each point moves onto the cubic through its neighbours: far ones first, so that long bends settle
  // quickly.
  for (const int64_t stride : {8, 4, 2, 1}) {
    for (uint32_t round = 0; round < 40; ++round) {
      for (int64_t k = 0; k < count; ++k) {
        const Vec2 even =
            ((point(k - stride) + point(k + stride)) * 4.0 - point(k - 2 * stride) - point(k + 2 * stride)) /
            6.0;
        line.left_m[circuit.wrap(k)] =
            within_barriers(circuit[k], cross(circuit[k].direction, even - circuit[k].at));
      }
    }
  }

  const double grip_m_s2 = handling.grip * physics::kGravityMs2;
  for (int64_t k = 0; k < count; ++k) {
    const double curvature = std::fabs(curvature_per_m(point(k - 3), point(k), point(k + 3)));
    line.speed_m_s[circuit.wrap(k)] = maths::min(
        std::sqrt(kCorneringShare * grip_m_s2 / maths::max(curvature, 1e-6)), physics::kSpeedCapMs);
  }
  for (int64_t k = 2 * count; k >= 0; --k) {
    const double next_m_s = line.speed_m_s[circuit.wrap(k + 1)];
    const double shed_m2_s2 = 2 * kBrakingShare * grip_m_s2 * distance(point(k), point(k + 1));
    double& speed_m_s = line.speed_m_s[circuit.wrap(k)];
    speed_m_s = maths::min(speed_m_s, std::sqrt(next_m_s * next_m_s + shed_m2_s2));
  }
  return line;
}

}  // namespace boulevard::race
