#include "network/geometry/curves.hpp"

#include <algorithm>

#include "base/maths.hpp"

namespace boulevard {
namespace {

constexpr double kCurveStepRad = 0.33;  ///< The most that a curve turns at one point.
constexpr double kSharpCosine = -0.5;   ///< Turning further than this, a vehicle may need a loop.

void add_bezier(Polyline& line, const Place& from, double from_handle_m, const Place& to,
                double to_handle_m) {
  const Vec2 b = from.at + from.direction * from_handle_m;
  const Vec2 c = to.at - to.direction * to_handle_m;
  const Vec2 middle = unit(c - b);
  const double bend = distance(from.direction, middle) + distance(middle, to.direction);  // Nearly radians.
  // Enough pieces for small steps in direction, and to stay within 10 cm of the curve.
  const double needed = std::max(bend / kCurveStepRad, std::sqrt(bend * distance(from.at, to.at) / 0.8));
  const int pieces = std::clamp(static_cast<int>(std::ceil(needed)), bend > 0.06 ? 3 : 1, 16);
  extend(line, from.at);
  for (int k = 1; k < pieces; ++k) {
    const double t = static_cast<double>(k) / pieces;
    const double u = 1 - t;
    extend(line, from.at + (b - from.at) * (3 * u * u * t) + (c - from.at) * (3 * u * t * t) +
                     (to.at - from.at) * (t * t * t));
  }
  extend(line, to.at);
}

/// With the handles that make a circular arc when the two places lie on one.
void add_bezier(Polyline& line, const Place& from, const Place& to) {
  const double half_cosine = std::sqrt(std::max(0.0, (1 + dot(from.direction, to.direction)) / 2));
  double handle_m = distance(from.at, to.at) * 2 / (3 * (1 + half_cosine));
  // A wide turn back is flattened, as the junction is seldom as deep as it is wide.
  if (half_cosine < 0.4) handle_m = std::min(handle_m, 6 + handle_m / 3);
  add_bezier(line, from, handle_m, to, handle_m);
}

bool in_line(const Place& from, const Place& to) {
  const Vec2 chord = to.at - from.at;
  return dot(chord, from.direction) >= 0 && dot(from.direction, to.direction) > 0.999 &&
         std::fabs(cross(chord, from.direction)) < 0.05 && std::fabs(cross(chord, to.direction)) < 0.05;
}

Place advanced(const Place& place, double by_m) {
  return {place.at + place.direction * by_m, place.direction};
}

/// How much further `from` lies than `to` from where their lines meet, or would meet if they were parallel.
double head_start_m(const Place& from, const Place& to) {
  const Vec2 axis = from.direction - to.direction;
  return 2 * dot(to.at - from.at, axis) / dot(axis, axis);
}

/// Moves the place that lies further back along its line, so that one arc joins the two.
void level_up(Place& from, Place& to) {
  const double lead_m = head_start_m(from, to);
  if (std::fabs(lead_m) < 0.5) return;
  if (lead_m > 0) from = advanced(from, lead_m);
  if (lead_m < 0) to = advanced(to, lead_m);
}

void add_loop(Polyline& line, Place from, Place to) {
  level_up(from, to);
  const Vec2 axis = unit(from.direction - to.direction);
  const Vec2 across = left_of(axis) * (cross(axis, to.at - from.at) >= 0 ? kLoopRadiusM : -kLoopRadiusM);
  const Vec2 centre = lerp(from.at, to.at, 0.5) + axis * kLoopNeckM;
  const Place first = {centre - across, axis};
  const Place last = {centre + across, -axis};
  add_bezier(line, from, first);
  add_bezier(line, first, last);
  add_bezier(line, last, to);
}

/// Whether the two lines meet ahead of `from` and behind `to`, and not much nearer to one than to the other.
bool makes_corner(const Place& from, const Place& to) {
  const double sine = cross(from.direction, to.direction);
  if (dot(from.direction, to.direction) < kSharpCosine) return true;
  if (std::fabs(sine) < 0.4) return false;
  const double before_m = cross(to.at - from.at, to.direction) / sine;
  const double after_m = cross(from.direction, to.at - from.at) / sine;
  return std::min(before_m, after_m) > std::min(3.0, 0.25 * std::max(before_m, after_m)) && before_m > 0 &&
         after_m > 0;
}

/// From a point to the nearest place on a line, or to any that is within `near_m`. The search starts at
/// `piece`, which is left at the piece found.
Vec2 offset_to(const Polyline& line, Vec2 point, double near_m, size_t& piece) {
  Vec2 best = {1e9, 0};
  for (size_t tried = 1, k = piece; tried < line.size() && dot(best, best) > near_m * near_m; ++tried) {
    const Vec2 off = nearest_on_piece(line[k], line[k + 1], point) - point;
    if (dot(off, off) < dot(best, best)) {
      best = off;
      piece = k;
    }
    k = k + 2 == line.size() ? 0 : k + 1;
  }
  return best;
}

}  // namespace

bool needs_loop(const Place& from, const Place& to) {
  if (dot(from.direction, to.direction) > kSharpCosine) return false;
  const Vec2 turn = from.direction - to.direction;
  const double across_m = std::fabs(cross(unit(turn), to.at - from.at));
  const double radius_m =
      (across_m - std::fabs(head_start_m(from, to) * cross(unit(turn), from.direction))) / length(turn);
  return radius_m < 0.8 * kLoopRadiusM;
}

void add_curve(Polyline& line, const Place& from, const Place& to, Hairpin hairpin) {
  const Vec2 chord = to.at - from.at;
  const bool doubles_back =
      dot(from.direction, to.direction) < -0.85 || dot(chord, from.direction + to.direction) < 0;
  extend(line, from.at);
  if (from.at == to.at || in_line(from, to)) return extend(line, to.at);
  if (hairpin == Hairpin::kLoop && needs_loop(from, to)) {
    add_loop(line, from, to);
  } else if (hairpin == Hairpin::kLoop || !doubles_back) {
    Place first = from;
    Place last = to;
    if (makes_corner(from, to)) level_up(first, last);
    add_bezier(line, first, last);
  }
  extend(line, to.at);
}

void add_curve(Polyline& line, const Place& from, const Place& to, Span<const Waypoint> waypoints,
               Hairpin hairpin) {
  if (waypoints.empty()) return add_curve(line, from, to, hairpin);
  Polyline direct;
  direct.reserve(16);
  add_curve(direct, from, to, hairpin);
  if (direct.size() < 2) direct.push_back(to.at);
  uint32_t worst = kNoIndex;
  double worst_m = 0;
  size_t piece = 0;
  for (uint32_t k = 0; k < waypoints.size(); ++k) {
    const Waypoint& waypoint = waypoints[k];
    const Vec2 off =
        offset_to(direct, waypoint.place.at, std::min(waypoint.left_m, waypoint.right_m) + worst_m, piece);
    const bool passes_left = cross(waypoint.place.direction, off) > 0;
    const double excess_m = length(off) - (passes_left ? waypoint.left_m : waypoint.right_m);
    if (excess_m <= worst_m) continue;
    worst = k;
    worst_m = excess_m;
  }
  if (worst == kNoIndex) {
    for (const Vec2 point : direct) extend(line, point);
    return;
  }
  add_curve(line, from, waypoints[worst].place, waypoints[Range{0, worst}], hairpin);
  add_curve(line, waypoints[worst].place, to, waypoints[Range{worst + 1, waypoints.size() - worst - 1}],
            hairpin);
}

}  // namespace boulevard
