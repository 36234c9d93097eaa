#include "network/streets/unfold.hpp"

#include <algorithm>
#include <optional>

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

/// The middle of a loop by which a line crosses or grazes itself. Vehicles on one turn only follow each
/// other, so nothing would keep them apart there.
std::optional<Vec2> find_knot(const Polyline& line) {
  constexpr double kGrazeM = 1.8;
  const auto grazes = [&](size_t point, size_t piece) {
    return distance(line[point], nearest_on_piece(line[piece - 1], line[piece], line[point])) < kGrazeM;
  };
  const Vec2 outset = line[1] - line[0];
  bool turns_back = false;  // As every loop does somewhere.
  for (size_t k = 2; k < line.size(); ++k) turns_back |= dot(line[k] - line[k - 1], outset) < 0;
  for (size_t a = 1; turns_back && a < line.size(); ++a) {
    double between_m = 0;
    for (size_t b = a + 2; b < line.size(); ++b) {
      between_m += distance(line[b - 2], line[b - 1]);
      if (pieces_meet(line[a - 1], line[a], line[b - 1], line[b]) ||
          (between_m > kFoldSpanM && (grazes(a - 1, b) || grazes(b, a))))
        return line[(a + b) / 2];
    }
  }
  return std::nullopt;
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
  constexpr double kFarthestStrayM = 9;
  Polyline best;
  double best_m = -1;  // 0 for a knot.
  for (int let_go = 0;; ++let_go) {
    Polyline line;
    line.reserve(16);
    add_curve(line, from, to, waypoints, hairpin);
    // In a cut-out the waypoints are the lane itself.
    if (hairpin == Hairpin::kStraight || line.size() < 3) return line;
    const std::optional<Vec2> knot = find_knot(line);
    const Fold fold = !knot && may_fold(line) ? tightest_fold(line) : Fold();
    // With too few waypoints left, it may find a way round that leaves the junction.
    const auto strays = [&](Vec2 point) { return nearest_on(best, point).distance_m > kFarthestStrayM; };
    if (best_m == 0 && std::any_of(line.begin(), line.end(), strays)) return best;
    if (!knot && fold.chord_m >= kLeastChordM) return line;
    const Vec2 at = knot.value_or(line[fold.point]);
    if (const double chord_m = knot ? 0 : fold.chord_m; chord_m > best_m + 0.1) {
      best = std::move(line);
      best_m = chord_m;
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
