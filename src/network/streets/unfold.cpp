#include "network/streets/unfold.hpp"

#include <algorithm>

namespace boulevard::streets {
namespace {

constexpr double kFoldSpanM = 6;       ///< About a car and its gap.
constexpr double kLeastChordM = 4.65;  ///< Across that span on a radius of 2.5 m.

/// Where a line bends most.
struct Fold {
  size_t point = 0;
  double chord_m = kFoldSpanM;
  bool to_left = false;
};

Fold tightest_fold(const Polyline& line) {
  Fold fold;
  for (size_t k = 1; k + 1 < line.size(); ++k) {
    const Vec2 before = point_from(line, k, -kFoldSpanM / 2);
    const Vec2 after = point_from(line, k, kFoldSpanM / 2);
    if (distance(before, after) < fold.chord_m)
      fold = {k, distance(before, after), cross(line[k] - before, after - line[k]) > 0};
  }
  return fold;
}

/// A cheap test: whether a line turns through a right angle between pieces that are close together.
bool may_fold(const Polyline& line) {
  double between_m = 0;  // From the end of piece `first` to the start of piece `last`.
  for (size_t first = 0, last = 1; last + 1 < line.size(); ++last) {
    for (; between_m > kFoldSpanM - 1; ++first) between_m -= distance(line[first + 1], line[first + 2]);
    if (dot(line[first + 1] - line[first], line[last + 1] - line[last]) < 0) return true;
    between_m += distance(line[last], line[last + 1]);
  }
  return false;
}

double smooth_step(double t) {
  t = std::clamp(t, 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

/// Moves the line round a fold a little outwards, which adds as much to its radius.
Polyline opened(const Polyline& line, const Fold& fold) {
  constexpr double kOutwardsM = 0.35;
  constexpr double kStepM = 0.7;
  constexpr double kTaperM = 5;
  const double length_m = length_of(line);
  const double fold_m = length_of({line.begin(), line.begin() + static_cast<std::ptrdiff_t>(fold.point) + 1});
  const int steps = static_cast<int>(length_m / kStepM) + 1;
  Polyline result = {line.front()};
  for (int step = 1; step < steps; ++step) {
    const double along_m = length_m * step / steps;
    const double share = smooth_step((kFoldSpanM / 2 + kTaperM - std::fabs(along_m - fold_m)) / kTaperM) *
                         smooth_step((std::min(along_m, length_m - along_m) - kStepM) / 3);
    const Vec2 left =
        left_of(unit(place_along(line, along_m + kStepM).at - place_along(line, along_m - kStepM).at));
    extend(result,
           place_along(line, along_m).at + left * (fold.to_left ? -kOutwardsM * share : kOutwardsM * share));
  }
  result.push_back(line.back());
  return simplify(result, 0.03);
}

}  // namespace

Polyline unfolded_curve(const Place& from, const Place& to, std::vector<Waypoint> waypoints,
                        Hairpin hairpin) {
  constexpr int kMostLetGo = 8;
  Polyline best;
  double best_m = -1;
  for (int let_go = 0;; ++let_go) {
    Polyline line;
    line.reserve(16);
    add_curve(line, from, to, waypoints, hairpin);
    // In a cut-out the waypoints are the lane itself.
    if (hairpin == Hairpin::kStraight || line.size() < 3 || !may_fold(line)) return line;
    const Fold fold = tightest_fold(line);
    if (fold.chord_m >= kLeastChordM) return line;
    const Vec2 at = line[fold.point];
    if (fold.chord_m > best_m + 0.1) {
      best = std::move(line);
      best_m = fold.chord_m;
    }
    if (waypoints.empty() || let_go == kMostLetGo) return best;
    waypoints.erase(
        std::min_element(waypoints.begin(), waypoints.end(), [at](const Waypoint& a, const Waypoint& b) {
          return distance(a.place.at, at) < distance(b.place.at, at);
        }));
  }
}

Polyline swung_wide(Polyline line) {
  constexpr int kMostRounds = 8;
  for (int round = 0; round < kMostRounds && may_fold(line); ++round) {
    const Fold fold = tightest_fold(line);
    if (fold.chord_m >= kLeastChordM) break;
    line = opened(line, fold);
  }
  return line;
}

}  // namespace boulevard::streets
