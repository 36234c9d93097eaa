#include "network/walkways/walls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "network/walkways/capsule.hpp"

namespace boulevard::walk {
namespace {

/// A stretch of wall beside a line: its distance from the line, and its length.
using Frontage = std::pair<double, double>;

/// The wall from `a` to `b` is given along and to the left of a piece of the line.
std::optional<Frontage> frontage_of(Vec2 a, Vec2 b, double piece_m, std::optional<Side> side,
                                    double enough_m) {
  const double from_m = std::max(std::min(a.x, b.x), 0.0);
  const double to_m = std::min(std::max(a.x, b.x), piece_m);
  if (to_m <= from_m || std::fabs(b.y - a.y) > std::fabs(b.x - a.x) / 2) return std::nullopt;
  const double left_m = a.y + (b.y - a.y) * ((from_m + to_m) / 2 - a.x) / (b.x - a.x);
  if (std::fabs(left_m) >= enough_m || (side && (left_m > 0) != (side == Side::kLeft))) return std::nullopt;
  return Frontage(std::fabs(left_m), to_m - from_m);
}

}  // namespace

Walls::Walls(const StreetPlan& plan) {
  std::vector<Box> boxes;
  for (const Building& building : plan.buildings) {
    for (const Polygon& part : building.parts) {
      if (part.outer.size() < 3) continue;
      outlines_.push_back(&part.outer);
      boxes.push_back(box_of(part.outer));
    }
  }
  grid_ = BoxGrid(std::move(boxes), 48);
}

double Walls::room_m(const Polyline& line, std::optional<Side> side, double enough_m) const {
  constexpr double kJuttingM = 4;
  std::vector<Frontage> frontages;
  for (size_t k = 1; k < line.size(); ++k) {
    const Band band = {line[k - 1], unit(line[k] - line[k - 1]), 0};
    const double piece_m = distance(line[k - 1], line[k]);
    near(box_of(line[k - 1], line[k]).grown(enough_m), [&](const Polyline& outline) {
      Vec2 before = band.local(outline.back());
      for (const Vec2 corner : outline) {
        const Vec2 here = band.local(corner);
        if (const auto frontage = frontage_of(before, here, piece_m, side, enough_m))
          frontages.push_back(*frontage);
        before = here;
      }
    });
  }
  if (frontages.empty()) return enough_m;
  std::sort(frontages.begin(), frontages.end());
  double overlooked_m = std::max(kJuttingM, length_of(line) / 10);
  for (const auto& [distance_m, length_m] : frontages) {
    overlooked_m -= length_m;
    if (overlooked_m < 0) return distance_m;
  }
  return enough_m;
}

bool Walls::lie_between(Vec2 from, Vec2 to) const {
  bool found = false;
  near(box_of(from, to), [&](const Polyline& outline) {
    for (size_t k = 0; k < outline.size() && !found; ++k)
      found = pieces_meet(from, to, outline[k], outline[(k + 1) % outline.size()]).has_value();
  });
  return found;
}

}  // namespace boulevard::walk
