#pragma once

#include <optional>
#include <vector>

#include "base/vec2.hpp"

namespace boulevard {

/// At least two points, unless a function says otherwise.
using Polyline = std::vector<Vec2>;

inline constexpr double kSamePlaceM = 0.01;

struct Place {
  Vec2 at;
  Vec2 direction;  ///< A unit vector.
};

/// Where a line comes closest to a point.
struct Nearest {
  Vec2 at;
  double along_m = 0;
  double distance_m = 0;
  bool on_left = false;  ///< The side of the line that the point lies on.
};

/// Where two lines meet, as a distance along each.
struct Meet {
  double along_a_m = 0;
  double along_b_m = 0;
};

double length_of(const Polyline& line);
Polyline reversed(Polyline line);

/// Adds a point, unless it lies within a centimetre of the last one. `line` may be empty.
inline void extend(Polyline& line, Vec2 point) {
  if (line.empty() || dot(point - line.back(), point - line.back()) > kSamePlaceM * kSamePlaceM)
    line.push_back(point);
}

/// Beyond an end the line goes straight on.
Place place_along(const Polyline& line, double along_m);

/// The place `by_m` further along than point `k`, or short of it if negative. It costs what it passes.
Vec2 point_from(const Polyline& line, size_t k, double by_m);

/// The stretch between two distances, `from_m` the smaller. Beyond an end the line goes straight on.
Polyline cut(const Polyline& line, double from_m, double to_m);

/// The parallel line `left_m` to the left. Sharp outer corners are bevelled, and the loops that tight inner
/// corners would make are left out.
Polyline offset(const Polyline& line, double left_m);

/// Replaces each corner by an arc of `radius_m`, or a tighter one where the pieces beside it are too short or
/// the arc would pass more than `most_shift_m` from the corner. That limit gives way,
/// up to threefold, to keep `least_radius_m`. The ends and their directions stay, and so do slight corners.
Polyline round_corners(const Polyline& line, double radius_m, double most_shift_m, double least_radius_m = 0);

/// Leaves out the points that the line can do without, moving it by no more than `tolerance_m`.
Polyline simplify(const Polyline& line, double tolerance_m);

inline Vec2 nearest_on_piece(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 span = to - from;
  const double ahead = dot(point - from, span);
  if (ahead <= 0) return from;
  return ahead >= dot(span, span) ? to : from + span * (ahead / dot(span, span));
}

Nearest nearest_on(const Polyline& line, Vec2 point);

/// Where two straight pieces meet, ends included. Parallel pieces never do.
std::optional<Meet> pieces_meet(Vec2 a_from, Vec2 a_to, Vec2 b_from, Vec2 b_to);

/// The meeting that comes first along `a`.
std::optional<Meet> first_meet(const Polyline& a, const Polyline& b);

/// The angle from one direction to another, in radians from -pi to pi; positive to the left.
double angle_between(Vec2 from, Vec2 to);

/// Turns a vector to the left.
Vec2 rotated(Vec2 vector, double radians);

/// Rises with the angle anticlockwise from east, from 0 to 4: for sorting directions without `atan2`.
double angle_order(Vec2 direction);

/// Of a ring that does not repeat its first point; positive if it runs anticlockwise.
double signed_area(const Polyline& ring);
bool ring_contains(const Polyline& ring, Vec2 point);

}  // namespace boulevard
