#include <algorithm>

#include "network/agents.hpp"
#include "network/streets/course.hpp"
#include "network/streets/rim.hpp"
#include "network/streets/trims.hpp"

namespace boulevard::streets {
namespace {

constexpr double kKerbToleranceM = 0.3;

Place facing_back(const Place& place) { return {place.at, -place.direction}; }

/// The kerb from the stop line of `arm` to that of `next`.
void add_kerb(const Draft& draft, const Cluster& cluster, End arm, End next, Polyline& outline) {
  const double arm_m = draft.link(arm).half_width_m;
  const double next_m = draft.link(next).half_width_m;
  std::vector<Waypoint> waypoints;
  const std::vector<End> legs = rim_after(draft, arm);
  if (legs.back() == next && (arm != next || legs.size() > 2)) {
    for (const Station& station : stations_along(draft, cluster, legs)) {
      const Vec2 at =
          station.place.at - left_of(station.place.direction) * draft.link(station.leg).half_width_m;
      // A kerb may swing out from the links' edges more freely than cut into them.
      const double outwards_m =
          cluster.cut_out ? kKerbToleranceM : 1.0 + std::max(0.0, 12 - station.free_m) * 0.3;
      waypoints.push_back({{at, station.place.direction}, kKerbToleranceM, outwards_m});
    }
  }
  extend(outline, draft.place(arm, draft.at(arm).trim_m, arm_m).at);
  add_curve(outline, facing_back(draft.place(arm, draft.at(arm).mouth_m, arm_m)),
            draft.place(next, draft.at(next).mouth_m, -next_m), waypoints, Hairpin::kStraight);
  extend(outline, draft.place(next, draft.at(next).trim_m, -next_m).at);
}

/// Anticlockwise. Andrew's monotone chain.
Polyline convex_hull(Polyline points) {
  std::sort(points.begin(), points.end(), [](Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
  Polyline hull;
  for (int half = 0; half < 2; ++half) {
    const size_t kept = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= kept + 2 && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

/// Where a ring crosses itself, keeps the larger of the two loops. Returns whether it did cross.
bool untangle_once(Polyline& ring) {
  for (size_t i = 0; i + 2 < ring.size(); ++i) {
    for (size_t k = i + 2; k < ring.size() - (i == 0 ? 1 : 0); ++k) {
      const auto meet = pieces_meet(ring[i], ring[i + 1], ring[k], ring[(k + 1) % ring.size()]);
      if (!meet) continue;
      const Vec2 at = ring[i] + unit(ring[i + 1] - ring[i]) * meet->along_a_m;
      Polyline between = {at};
      Polyline around = {at};
      for (size_t n = i + 1; n <= k; ++n) extend(between, ring[n]);
      for (size_t n = k + 1; n <= i + ring.size(); ++n) extend(around, ring[n % ring.size()]);
      ring = signed_area(between) > signed_area(around) ? between : around;
      if (ring.size() > 1 && distance(ring.back(), at) < 0.02) ring.pop_back();
      return true;
    }
  }
  return false;
}

/// A place on a ring: on the piece that starts at point `piece`.
struct RingPlace {
  size_t piece = 0;
  Vec2 at;
};

RingPlace nearest_on_ring(const Polyline& ring, Vec2 point) {
  RingPlace best = {0, ring[0]};
  for (size_t k = 0; k < ring.size(); ++k) {
    const Vec2 at = nearest_on_piece(ring[k], ring[(k + 1) % ring.size()], point);
    if (dot(at - point, at - point) < dot(best.at - point, best.at - point)) best = {k, at};
  }
  return best;
}

/// Moves the kerb out, point by point, to take in the outer edge of a loop.
void take_in_loop(const Draft& draft, const Cluster& cluster, const Polyline& loop, Polyline& outline) {
  const auto is_stop_line = [&](const RingPlace& place) {
    return std::any_of(cluster.arms.begin(), cluster.arms.end(), [&](End arm) {
      const Place line = draft.place(arm, draft.at(arm).trim_m);
      const Vec2 middle = lerp(outline[place.piece], outline[(place.piece + 1) % outline.size()], 0.5);
      return distance(middle, line.at) < 0.05;
    });
  };
  for (const Vec2 point : offset(loop, (signed_area(loop) > 0 ? -1 : 1) * (kLargestCar.width_m / 2 + 0.3))) {
    if (ring_contains(outline, point)) continue;
    const RingPlace nearest = nearest_on_ring(outline, point);
    if (distance(nearest.at, point) < 0.1 || is_stop_line(nearest)) continue;
    outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(nearest.piece) + 1, point);
  }
}

Polyline dead_end_outline(const Draft& draft, End arm, const std::vector<Polyline>& loops) {
  const double half_m = draft.link(arm).half_width_m;
  const Place line = draft.place(arm, draft.at(arm).trim_m);
  const Vec2 across = left_of(line.direction) * half_m;
  Polyline points = {line.at + across, line.at - across, line.at + across - line.direction,
                     line.at - across - line.direction};
  for (const Polyline& loop : loops) {
    for (const Vec2 point :
         offset(loop, (signed_area(loop) > 0 ? -1 : 1) * (kLargestCar.width_m / 2 + 0.3))) {
      if (dot(point - line.at, line.direction) < -0.5) points.push_back(point);
    }
  }
  return convex_hull(points);
}

}  // namespace

Polyline junction_outline(const Draft& draft, const Cluster& cluster, const std::vector<Polyline>& loops) {
  const std::vector<End>& arms = cluster.arms;
  if (arms.size() == 1 && cluster.kind != JunctionKind::kMiniRoundabout)
    return dead_end_outline(draft, arms[0], loops);
  Polyline outline;
  outline.reserve(arms.size() * 10);
  for (size_t k = 0; k < arms.size(); ++k)
    add_kerb(draft, cluster, arms[k], arms[(k + 1) % arms.size()], outline);
  for (const Polyline& loop : loops) take_in_loop(draft, cluster, loop, outline);
  const Polyline whole = outline;
  for (size_t round = 0; round < whole.size() && untangle_once(outline); ++round) {
  }
  return outline.size() < 3 || signed_area(outline) < 0.6 * std::fabs(signed_area(whole)) ? convex_hull(whole)
                                                                                          : outline;
}

}  // namespace boulevard::streets
