#include "network/geometry/polyline.hpp"

#include <algorithm>
#include <utility>

#include "base/maths.hpp"

namespace boulevard {
namespace {

constexpr double kArcErrorM = 0.08;  ///< How far a rounded corner's pieces may stray from its arc.
constexpr double kLargestArcStepRad = 0.4;

/// Cuts out the loops that a line makes within a few pieces.
Polyline without_loops(const Polyline& line) {
  constexpr size_t kLongestLoop = 24;  // In pieces.
  Polyline result = {line.front()};
  for (size_t i = 0; i + 1 < line.size(); ++i) {
    const Vec2 from = result.back();
    for (size_t k = std::min(line.size() - 2, i + kLongestLoop); k > i + 1; --k) {
      if (const auto meet = pieces_meet(from, line[i + 1], line[k], line[k + 1])) {
        extend(result, from + unit(line[i + 1] - from) * meet->along_a_m);
        i = k;
        break;
      }
    }
    extend(result, line[i + 1]);
  }
  return result;
}

/// Drops the points at either end of an offset line that it only reaches by running backwards.
void drop_backward_ends(Polyline& line, Vec2 first_direction, Vec2 last_direction) {
  while (line.size() > 2 && dot(line[1] - line[0], first_direction) <= 0) line.erase(line.begin() + 1);
  while (line.size() > 2 && dot(line.back() - line[line.size() - 2], last_direction) <= 0) {
    line.erase(line.end() - 2);
  }
}

/// The tangent of half the angle between two unit vectors.
double half_angle_tangent(Vec2 a, Vec2 b) { return std::fabs(cross(a, b)) / std::max(1 + dot(a, b), 1e-6); }

void add_arc(Polyline& line, Vec2 corner, Vec2 in, Vec2 out, double reach_m) {
  const double angle = angle_between(in, out);
  const double radius_m = reach_m / half_angle_tangent(in, out);
  const double step = std::min(kLargestArcStepRad, std::sqrt(8 * kArcErrorM / radius_m));
  const int pieces = std::clamp(static_cast<int>(std::ceil(std::fabs(angle) / step)), 1, 16);
  const Vec2 start = corner - in * reach_m;
  const Vec2 centre = start + left_of(in) * (angle > 0 ? radius_m : -radius_m);
  const Vec2 turn = rotated({1, 0}, angle / pieces);
  Vec2 spoke = start - centre;
  extend(line, start);
  for (int k = 1; k < pieces; ++k) {
    spoke = spoke * turn.x + left_of(spoke) * turn.y;
    extend(line, centre + spoke);
  }
  extend(line, corner + out * reach_m);
}

}  // namespace

double length_of(const Polyline& line) {
  double sum_m = 0;
  for (size_t i = 1; i < line.size(); ++i) sum_m += distance(line[i - 1], line[i]);
  return sum_m;
}

Polyline reversed(Polyline line) {
  std::reverse(line.begin(), line.end());
  return line;
}

Place place_along(const Polyline& line, double along_m) {
  for (size_t i = 0;; ++i) {
    const double piece_m = distance(line[i], line[i + 1]);
    if (along_m <= piece_m || i + 2 == line.size()) {
      const Vec2 direction = piece_m > 0 ? (line[i + 1] - line[i]) / piece_m : Vec2{1, 0};
      return {line[i] + direction * along_m, direction};
    }
    along_m -= piece_m;
  }
}

Vec2 point_from(const Polyline& line, size_t k, double by_m) {
  const size_t last = by_m < 0 ? 0 : line.size() - 1;
  if (k == last) return line[k] + unit(by_m < 0 ? line[1] - line[0] : line[k] - line[k - 1]) * by_m;
  for (double left_m = std::fabs(by_m);; k = by_m < 0 ? k - 1 : k + 1) {
    const size_t next = by_m < 0 ? k - 1 : k + 1;
    const double piece_m = distance(line[k], line[next]);
    if (left_m <= piece_m || next == last) return lerp(line[k], line[next], left_m / std::max(piece_m, 1e-9));
    left_m -= piece_m;
  }
}

Polyline cut(const Polyline& line, double from_m, double to_m) {
  Polyline result;
  result.reserve(std::min<size_t>(line.size(), 16));
  result.push_back(place_along(line, from_m).at);
  double along_m = 0;
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    along_m += distance(line[i - 1], line[i]);
    if (along_m >= to_m - kSamePlaceM) break;
    if (along_m > from_m) extend(result, line[i]);
  }
  result.push_back(place_along(line, to_m).at);
  return result;
}

Polyline offset(const Polyline& line, double left_m) {
  if (left_m == 0) return line;
  Polyline result;
  result.reserve(line.size() + 2);
  const Vec2 first = unit(line[1] - line[0]);
  Vec2 in = first;
  bool folds = false;
  const auto add = [&](Vec2 point) {
    folds = folds || dot(point - result.back(), in) <= 0;
    extend(result, point);
  };
  result.push_back(line[0] + left_of(in) * left_m);
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    const Vec2 out = unit(line[i + 1] - line[i]);
    if (dot(in, out) > 0) {
      add(line[i] + left_of(in + out) * (left_m / (1 + dot(in, out))));
    } else if (cross(in, out) * left_m < 0) {
      add(line[i] + left_of(in) * left_m + in * (0.4 * std::fabs(left_m)));
      extend(result, line[i] + left_of(out) * left_m - out * (0.4 * std::fabs(left_m)));
    } else {
      add(line[i] + left_of(in) * left_m);
      extend(result, line[i] + left_of(out) * left_m);
      folds = true;
    }
    in = out;
  }
  add(line.back() + left_of(in) * left_m);
  if (folds && result.size() > 2) {
    result = without_loops(result);
    drop_backward_ends(result, first, in);
  }
  if (result.size() < 2) result.push_back(result.back() + in * (2 * kSamePlaceM));
  return result;
}

Polyline round_corners(const Polyline& line, double radius_m, double most_shift_m, double least_radius_m) {
  if (line.size() < 3) return line;
  // How far from each corner its arc would like to start. Neighbours share a piece in that proportion.
  std::vector<double> reach_m(line.size());
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    const double tangent = half_angle_tangent(unit(line[i] - line[i - 1]), unit(line[i + 1] - line[i]));
    const double shift_per_radius = std::sqrt(1 + tangent * tangent) - 1;
    if (tangent < 0.07) continue;  // Under eight degrees.
    const double near_m = most_shift_m / shift_per_radius;
    reach_m[i] = tangent * std::min(radius_m, std::clamp(least_radius_m, near_m, 3 * near_m));
  }
  Polyline result;
  result.reserve(line.size() + 4);
  result.push_back(line.front());
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    const auto share = [&](size_t other) {
      const double room_m = distance(line[i], line[other]) * (reach_m[other] > 0 ? 1 : 0.95);
      return std::min(1.0, room_m / (reach_m[i] + reach_m[other]));
    };
    const Vec2 in = unit(line[i] - line[i - 1]);
    const Vec2 out = unit(line[i + 1] - line[i]);
    if (reach_m[i] == 0 || dot(in, out) < -0.9999) {
      extend(result, line[i]);
    } else {
      add_arc(result, line[i], in, out, reach_m[i] * std::min(share(i - 1), share(i + 1)));
    }
  }
  if (result.size() > 1 && distance(result.back(), line.back()) <= kSamePlaceM) result.pop_back();
  result.push_back(line.back());
  return result;
}

Polyline simplify(const Polyline& line, double tolerance_m) {
  if (line.size() < 3) return line;
  Polyline result;
  result.reserve(std::min<size_t>(line.size(), 8));
  result.push_back(line.front());
  thread_local std::vector<size_t> ends;
  ends.assign(1, line.size() - 1);
  for (size_t from = 0; !ends.empty();) {
    const size_t to = ends.back();
    size_t farthest = from;
    double worst_m2 = tolerance_m * tolerance_m;
    for (size_t i = from + 1; i < to; ++i) {
      const Vec2 error = line[i] - nearest_on_piece(line[from], line[to], line[i]);
      if (dot(error, error) <= worst_m2) continue;
      worst_m2 = dot(error, error);
      farthest = i;
    }
    if (farthest != from) {
      ends.push_back(farthest);
      continue;
    }
    result.push_back(line[to]);
    from = to;
    ends.pop_back();
  }
  return result;
}

Nearest nearest_on(const Polyline& line, Vec2 point) {
  size_t best = 0;
  double best_m2 = 1e300;
  for (size_t i = 0; i + 1 < line.size(); ++i) {
    const Vec2 gap = point - nearest_on_piece(line[i], line[i + 1], point);
    best = dot(gap, gap) < best_m2 ? i : best;
    best_m2 = maths::min(best_m2, dot(gap, gap));
  }
  const Vec2 best_at = nearest_on_piece(line[best], line[best + 1], point);
  double along_m = distance(line[best], best_at);
  for (size_t i = 0; i < best; ++i) along_m += distance(line[i], line[i + 1]);
  return {best_at, along_m, distance(point, best_at),
          cross(line[best + 1] - line[best], point - best_at) > 0};
}

std::optional<Meet> pieces_meet(Vec2 a_from, Vec2 a_to, Vec2 b_from, Vec2 b_to) {
  const Vec2 a = a_to - a_from;
  const Vec2 b = b_to - b_from;
  const double sign = cross(a, b) < 0 ? -1 : 1;
  const double whole = sign * cross(a, b);
  const double on_a = sign * cross(b_from - a_from, b);
  const double on_b = sign * cross(b_from - a_from, a);
  if (whole < 1e-12 || on_a < 0 || on_a > whole || on_b < 0 || on_b > whole) return std::nullopt;
  return Meet{length(a) * on_a / whole, length(b) * on_b / whole};
}

std::optional<Meet> first_meet(const Polyline& a, const Polyline& b) {
  double before_m = 0;
  for (size_t i = 0; i + 1 < a.size(); ++i) {
    std::optional<Meet> first;
    for (size_t k = 0; k + 1 < b.size(); ++k) {
      auto meet = pieces_meet(a[i], a[i + 1], b[k], b[k + 1]);
      if (!meet || (first && first->along_a_m <= meet->along_a_m)) continue;
      for (size_t j = 0; j < k; ++j) meet->along_b_m += distance(b[j], b[j + 1]);
      first = meet;
    }
    if (first) return Meet{before_m + first->along_a_m, first->along_b_m};
    before_m += distance(a[i], a[i + 1]);
  }
  return std::nullopt;
}

double angle_between(Vec2 from, Vec2 to) { return maths::atan2(cross(from, to), dot(from, to)); }

Vec2 rotated(Vec2 vector, double radians) {
  return vector * maths::cos(radians) + left_of(vector) * maths::sin(radians);
}

double angle_order(Vec2 direction) {
  const double size = std::fabs(direction.x) + std::fabs(direction.y);
  const double east = size > 0 ? direction.x / size : 1;
  return direction.y >= 0 ? 1 - east : 3 + east;
}

double signed_area(const Polyline& ring) {
  double twice = 0;
  for (size_t i = 2; i < ring.size(); ++i) twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return twice / 2;
}

bool ring_contains(const Polyline& ring, Vec2 point) {
  bool inside = false;
  if (ring.empty()) return inside;
  bool above = ring.back().y > point.y;
  for (size_t i = 0; i < ring.size(); ++i) {
    if ((ring[i].y > point.y) == above) continue;
    above = !above;
    const Vec2 before = ring[i > 0 ? i - 1 : ring.size() - 1];
    if ((cross(ring[i] - before, point - before) > 0) == above) inside = !inside;
  }
  return inside;
}

}  // namespace boulevard
