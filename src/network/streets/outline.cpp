#include <algorithm>

#include "network/agents.hpp"
#include "network/geometry/rings.hpp"
#include "network/streets/course.hpp"
#include "network/streets/rim.hpp"

namespace boulevard::streets {
namespace {

constexpr double kKerbToleranceM = 0.3;
constexpr double kCarReachM = kLargestCar.width_m / 2 + 0.3;  ///< From a turn's line.

Place facing_back(const Place& place) { return {place.at, -place.direction}; }

Place mouth_of(const Draft& draft, End arm, double left_m) {
  const LinkEnd& end = draft.at(arm);
  return end.trim_m - end.mouth_m < 1 ? draft.stop_line(arm, left_m) : draft.place(arm, end.mouth_m, left_m);
}

/// The last few metres of the junction before an arm's stop line, shrunk a little so that no edge of it lies
/// along the outline.
Polyline threshold_of(const Draft& draft, End arm) {
  const Place line = draft.stop_line(arm);
  const Vec2 across = left_of(line.direction) * (draft.link(arm).half_width_m - 0.03);
  const Vec2 front = line.at - line.direction * 0.03;
  const Vec2 back = line.at - line.direction * std::min(draft.at(arm).trim_m, 6.0);
  return {front - across, front + across, back + across * 0.9, back - across * 0.9};
}

/// For a junction so tangled that its kerbs enclose nothing sensible.
Polyline hull_of_arms(const Draft& draft, const Cluster& cluster, Polyline kerbs) {
  for (const End arm : cluster.arms) {
    const Place line = draft.stop_line(arm);
    kerbs.push_back(line.at - line.direction);
  }
  return convex_hull(kerbs);
}

/// The kerb from the stop line of `arm` to that of `next`.
void add_kerb(const Draft& draft, const Cluster& cluster, End arm, End next, Polyline& outline) {
  const double arm_m = draft.link(arm).half_width_m;
  const double next_m = draft.link(next).half_width_m;
  std::vector<Waypoint> waypoints;
  const std::vector<End> legs = rim_after(draft, arm);
  if (legs.back() == next && (arm != next || legs.size() > 2)) {
    for (const Station& station : stations_along(draft, cluster, legs)) {
      if (station.in_corner) continue;
      const Vec2 at =
          station.place.at - left_of(station.place.direction) * draft.link(station.leg).half_width_m;
      // A kerb may swing out from the links' edges more freely than cut into them.
      const double outwards_m = cluster.cut_out ? kKerbToleranceM : 1 + station.opening_m;
      waypoints.push_back({{at, station.place.direction}, kKerbToleranceM, outwards_m});
    }
  }
  const Place from = facing_back(mouth_of(draft, arm, arm_m));
  const Place to = mouth_of(draft, next, -next_m);
  add_curve(outline, facing_back(draft.stop_line(arm, arm_m)), from, Hairpin::kStraight);
  add_curve(outline, from, to, waypoints, Hairpin::kStraight);
  add_curve(outline, to, draft.stop_line(next, -next_m), Hairpin::kStraight);
}

/// The ground under a car on a turn, but for its very ends, which lie on the outline.
Polyline ground_under(const Polyline& turn) {
  constexpr double kEndM = 0.3;
  const Polyline line = simplify(cut(turn, kEndM, std::max(2 * kEndM, length_of(turn) - kEndM)), 0.15);
  Polyline ring = offset(line, -kCarReachM);
  for (const Vec2 point : reversed(offset(line, kCarReachM))) extend(ring, point);
  return untangled(ring);
}

bool leaves(const Polyline& outline, const Polyline& turn) {
  constexpr double kTestedEveryM = 2.5;
  Vec2 tested = turn.front();
  for (size_t k = 1; k + 1 < turn.size(); ++k) {
    if (dot(turn[k] - tested, turn[k] - tested) < kTestedEveryM * kTestedEveryM) continue;
    tested = turn[k];
    if (!ring_contains(outline, tested)) return true;
  }
  return false;
}

Polyline dead_end_outline(const Draft& draft, End arm, const std::vector<Polyline>& turns) {
  const Place line = draft.stop_line(arm);
  const Vec2 across = left_of(line.direction) * draft.link(arm).half_width_m;
  Polyline points = {line.at + across, line.at - across, line.at + across - line.direction,
                     line.at - across - line.direction};
  for (const Polyline& turn : turns) {
    for (const Vec2 point : offset(turn, signed_area(turn) > 0 ? -kCarReachM : kCarReachM)) {
      if (dot(point - line.at, line.direction) < -0.5) points.push_back(point);
    }
  }
  return convex_hull(points);
}

}  // namespace

Polyline junction_outline(const Draft& draft, const Cluster& cluster,
                          const std::vector<Polyline>& wide_turns) {
  const std::vector<End>& arms = cluster.arms;
  if (arms.size() == 1 &&
      (cluster.kind != JunctionKind::kMiniRoundabout || rim_after(draft, arms[0]).size() == 2))
    return dead_end_outline(draft, arms[0], wide_turns);
  Polyline kerbs;
  kerbs.reserve(arms.size() * 10);
  for (size_t k = 0; k < arms.size(); ++k)
    add_kerb(draft, cluster, arms[k], arms[(k + 1) % arms.size()], kerbs);
  if (distance(kerbs.front(), kerbs.back()) < 0.02) kerbs.pop_back();
  Polyline outline = untangled(kerbs);
  if (outline.size() < 3 || signed_area(outline) < 0.6 * std::fabs(signed_area(kerbs)) + 0.1)
    outline = hull_of_arms(draft, cluster, kerbs);
  bool widened = outline != kerbs;
  // Where the branches of a fork overlap, their kerbs cross, and untangling them cuts into the stop lines.
  for (size_t k = 0; widened && k < arms.size(); ++k) outline = united(outline, threshold_of(draft, arms[k]));
  for (const Polyline& turn : wide_turns) {
    if (!leaves(outline, turn)) continue;
    outline = united(outline, ground_under(turn));
    widened = true;
  }
  return widened ? untangled(outline) : outline;
}

}  // namespace boulevard::streets
