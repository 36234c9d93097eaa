#include "network/walkways/mouth.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "network/agents.hpp"

namespace boulevard::walk {

namespace {

/// How far the corner of a lorry reaches over the stop line, because it stands askew on a bend.
double overreach_m(const Network& network, const Arm& arm, const Mouth& mouth) {
  double most_m = 0;
  for (const RoadId road : {arm.in, arm.out}) {
    if (!road) continue;
    const Path& path = network.roads[road].path;
    const Span<const PathPoint> line = network.points[path.points];
    const bool arrives = road == arm.in;
    const Point end = arrives ? line.back().at : line.front().at;
    const Point far =
        sample(line, arrives ? path.length_m - kLargestLorry.length_m : kLargestLorry.length_m).at;
    const double askew = std::fabs(cross(mouth.outward, unit(to_vec2(far) - to_vec2(end))));
    most_m =
        std::max(most_m, dot(to_vec2(end) - mouth.at, -mouth.outward) + askew * kLargestLorry.width_m / 2);
  }
  return most_m;
}

/// Whether a crossing that had to go far beyond its own arm did so over one alongside, as on a divided road,
/// and not through the middle of the junction.
bool keeps_to_arms(const Site& site, JunctionId junction, const Mouth& own, const CrossingFit& fit) {
  constexpr double kFlareM = 7;  // The most that turning lorries add to a crossing, on each side.
  constexpr double kAlongsideM = 10;
  Stretch arms = {-own.half_width_m, own.half_width_m};
  const auto covered = [&] {
    return fit.kerbs.from_m > arms.from_m - kFlareM && fit.kerbs.to_m < arms.to_m + kFlareM;
  };
  if (covered()) return true;
  for (const ArmId arm : site.network.junctions[junction].arms) {
    const Mouth other = mouth_of(site, site.network.arms[arm]);
    const Vec2 place = fit.band.local(other.at);
    if (dot(other.outward, own.outward) < 0.6 || std::fabs(place.y) > kAlongsideM) continue;
    arms.add(place.x - other.half_width_m);
    arms.add(place.x + other.half_width_m);
  }
  return covered();
}

}  // namespace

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
  constexpr std::array<Attempt, 8> kAttempts = {
      {{100, 0}, {2, 0}, {2, 0.6}, {2, 1.5}, {2, 3}, {1, 0}, {2, 5}, {1, 3}}};

  const Mouth mouth = mouth_of(site, arm);
  const double room_m = arm.crossing_width_m > 0 ? arm.crossing_width_m : kUsualWidthM;
  const double gap_m = kStopLineGapM + overreach_m(site.network, arm, mouth);
  const auto behind_m = [](const Margin& margin) { return std::max(margin.width_m / 2 + 0.05, 0.9); };
  for (const Attempt attempt : kAttempts) {
    const double half_m =
        std::min(attempt.most_width_m, std::max(room_m - gap_m - kStopLineGapM, kUsualWidthM - 0.7)) / 2;
    const Vec2 origin = mouth.at - mouth.outward * (gap_m + half_m + attempt.inward_m);
    const CrossingWish wish = {junction,
                               {origin, left_of(mouth.outward), half_m},
                               {-mouth.half_width_m, mouth.half_width_m},
                               behind_m(mouth.right),
                               behind_m(mouth.left)};
    const std::optional<CrossingFit> fit = fit_crossing(site.hazards, site.network, wish);
    if (fit && keeps_to_arms(site, junction, mouth, *fit)) return fit;
  }
  return std::nullopt;
}

}  // namespace boulevard::walk
