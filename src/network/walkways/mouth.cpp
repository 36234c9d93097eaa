#include "network/walkways/mouth.hpp"

#include <algorithm>
#include <array>

namespace boulevard::walk {

Mouth mouth_of(const Site& site, const Arm& arm) {
  const Network& network = site.network;
  const Street& street = network.streets[arm.street];
  const Span<const PathPoint> line = network.points[street.centre.points];
  const PathPoint& end = arm.at_start ? line.front() : line.back();
  const PathPoint& next = line[arm.at_start ? 1 : line.size() - 2];
  return {to_vec2(end.at),
          unit(to_vec2(next.at) - to_vec2(end.at)),
          street.centre.width_m / 2,
          static_cast<float>(end.z_cm) / 100,
          site.margin(arm.street, arm.at_start ? Side::kLeft : Side::kRight),
          site.margin(arm.street, arm.at_start ? Side::kRight : Side::kLeft)};
}

std::optional<CrossingFit> fit_arm_crossing(const Site& site, JunctionId junction, const Arm& arm) {
  constexpr double kStopLineGapM = 0.15;
  constexpr double kUsualWidthM = 2.5;
  struct Attempt {
    double most_width_m, inward_m;
  };
  // Beside a neighbouring arm whose stop line lies farther in, a crossing must move in too.
  constexpr std::array<Attempt, 7> kAttempts = {{{100, 0}, {2, 0}, {2, 1.5}, {2, 3}, {1, 0}, {2, 5}, {1, 3}}};

  const Mouth mouth = mouth_of(site, arm);
  const double room_m = arm.crossing_width_m > 0 ? arm.crossing_width_m : kUsualWidthM;
  const auto behind_m = [](const Margin& margin) { return std::max(margin.width_m / 2 + 0.05, 0.9); };
  for (const Attempt attempt : kAttempts) {
    const double half_m = std::min(attempt.most_width_m, room_m - 2 * kStopLineGapM) / 2;
    const Vec2 origin = mouth.at - mouth.outward * (kStopLineGapM + half_m + attempt.inward_m);
    const CrossingWish wish = {junction,
                               {origin, left_of(mouth.outward), half_m},
                               {-mouth.half_width_m, mouth.half_width_m},
                               behind_m(mouth.right),
                               behind_m(mouth.left)};
    if (const std::optional<CrossingFit> fit = fit_crossing(site.hazards, site.network, wish)) return fit;
  }
  return std::nullopt;
}

}  // namespace boulevard::walk
