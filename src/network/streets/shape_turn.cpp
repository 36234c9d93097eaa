#include "network/streets/shape_turn.hpp"

#include <algorithm>

#include "network/streets/sections.hpp"
#include "network/streets/speeds.hpp"
#include "network/streets/trims.hpp"
#include "network/streets/unfold.hpp"

namespace boulevard::streets {
namespace {

constexpr double kInLaneM = 0.2;       ///< How far a turn strays from its lane in a bend or narrows,
constexpr double kOnRingM = 0.5;       ///< on a roundabout,
constexpr double kOpenGroundM = 9;     ///< and towards the middle of a junction.
constexpr double kKerbClearanceM = 1;  ///< From a turn's line to a kerb.
constexpr double kHairpinRadiusM = 3.5;

Waypoint waypoint_at(const Draft& draft, const Cluster& cluster, const Station& station,
                     const LaneLayout& layout, uint32_t from_lane, uint32_t to_lane) {
  const Link& link = draft.link(station.leg);
  const double from_m = layout.left_at(from_lane);
  const double shift_m = layout.left_at(to_lane) - from_m;
  // A change of lane starts and ends gently.
  const double t = station.progress;
  const double left_m = from_m + shift_m * t * t * (3 - 2 * t);
  const Vec2 left = left_of(station.place.direction);
  const Place place = {station.place.at + left * left_m,
                       unit(station.place.direction + left * (shift_m * 6 * t * (1 - t) * station.per_m))};
  if (cluster.cut_out || (link.inner && draft.way(station.leg).roundabout)) {
    const double stray_m = (cluster.cut_out ? kInLaneM : kOnRingM) + std::fabs(shift_m) / 4;
    return {place, stray_m, stray_m};
  }
  const auto room_m = [&](End side, double to_kerb_m) {
    return draft.at(side).kerb_on_right ? std::max(0.6, to_kerb_m - kKerbClearanceM) + station.opening_m
                                        : kOpenGroundM;
  };
  return {place, room_m(station.leg.other(), link.half_width_m - left_m),
          room_m(station.leg, link.half_width_m + left_m)};
}

/// Places round the island of a mini-roundabout that is mapped as a node.
void add_island(const Draft& draft, Vec2 centre, const Place& from, const Place& to,
                std::vector<Waypoint>& waypoints) {
  constexpr double kEntryRad = 0.9;  // Spent on curving in, and again on curving out.
  constexpr double kStepRad = 0.7;
  const double sense = draft.plan.driving_side == Side::kRight ? 1 : -1;
  double sweep = sense * angle_between(from.at - centre, to.at - centre);
  if (sweep < 0.05) sweep += 2 * maths::kPi;
  const int steps = static_cast<int>(std::floor((sweep - 2 * kEntryRad) / kStepRad));
  for (int step = 0; step <= steps; ++step) {
    const double angle = steps == 0 ? sweep / 2 : kEntryRad + (sweep - 2 * kEntryRad) * step / steps;
    const Vec2 spoke = rotated(unit(from.at - centre), sense * angle);
    const Place place = {centre + spoke * kMiniRingRadiusM, left_of(spoke) * sense};
    waypoints.push_back({place, sense > 0 ? 1.0 : 3.0, sense > 0 ? 3.0 : 1.0});
  }
}

/// Where a lane that ends or starts at an arm's stop line passes its mouth.
Place at_mouth(const Draft& draft, End arm, const Place& at_line, bool leaving) {
  const LinkEnd& end = draft.at(arm);
  if (end.trim_m - end.mouth_m < 0.1) return at_line;
  const Place line = draft.stop_line(arm);
  const Place mouth = draft.place(arm, end.mouth_m, cross(line.direction, at_line.at - line.at));
  const Vec2 inwards = leaving ? -at_line.direction : at_line.direction;
  if (dot(mouth.at - at_line.at, inwards) < 0.5) return at_line;
  return {mouth.at, leaving ? mouth.direction : -mouth.direction};
}

/// Drops the points where straight stretches meet.
void drop_points_in_line(Polyline& line) {
  constexpr double kAsideM = 0.02;
  size_t kept = 1;
  for (size_t k = 1; k + 1 < line.size(); ++k) {
    const Vec2 aside = line[k] - nearest_on_piece(line[kept - 1], line[k + 1], line[k]);
    if (dot(aside, aside) > kAsideM * kAsideM) line[kept++] = line[k];
  }
  line[kept] = line.back();
  line.resize(kept + 1);
}

/// Whether a turn strays onto the first few metres of a street from the side.
bool runs_over_an_arm(const Draft& draft, const Cluster& cluster, const Polyline& line) {
  return std::any_of(cluster.arms.begin(), cluster.arms.end(), [&](End arm) {
    const Place stop = draft.stop_line(arm);
    const Vec2 across = left_of(stop.direction) * (draft.link(arm).half_width_m + kKerbClearanceM / 2);
    const Vec2 near = stop.at - stop.direction * (kKerbClearanceM / 2);
    const Vec2 far = stop.at + stop.direction * double{kShortestRoadM};
    for (size_t k = 1; k < line.size(); ++k) {
      if (dot(line[k - 1] - near, stop.direction) < 0 && dot(line[k] - near, stop.direction) < 0) continue;
      if (pieces_meet(line[k - 1], line[k], near + across, far + across) ||
          pieces_meet(line[k - 1], line[k], near - across, far - across))
        return true;
    }
    return false;
  });
}

Polyline curve_between_mouths(const Draft& draft, const Cluster& cluster, const Route& route,
                              const Place& from, const Place& to, std::vector<Waypoint> waypoints) {
  const Hairpin hairpin = cluster.cut_out ? Hairpin::kStraight : Hairpin::kLoop;
  Polyline line = unfolded_curve(from, to, waypoints, hairpin);
  // Links that meet in a sharp V make a hairpin of its tip. Drivers cut across, where that is much easier,
  // but never over the island of a roundabout.
  const auto in_the_open = [](const Waypoint& at) { return std::max(at.left_m, at.right_m) > 3; };
  const auto on_ring = [&](End leg) { return draft.link(leg).inner && draft.way(leg).roundabout; };
  if (std::any_of(waypoints.begin(), waypoints.end(), in_the_open) &&
      std::none_of(route.legs.begin(), route.legs.end(), on_ring) &&
      speed_along(line) < speed_on_radius(kHairpinRadiusM)) {
    Polyline direct;
    add_curve(direct, from, to, hairpin);
    const auto strays = [&](Vec2 point) { return nearest_on(line, point).distance_m > kOpenGroundM; };
    if (speed_along(direct) > speed_on_radius(1.5 * kHairpinRadiusM) &&
        std::none_of(direct.begin(), direct.end(), strays) && !runs_over_an_arm(draft, cluster, direct))
      return direct;
  }
  if (!runs_over_an_arm(draft, cluster, line)) return line;
  for (Waypoint& waypoint : waypoints) waypoint.left_m = waypoint.right_m = kOnRingM;
  Polyline closer = unfolded_curve(from, to, waypoints, hairpin);
  return runs_over_an_arm(draft, cluster, closer) ? line : closer;
}

}  // namespace

Polyline shape_turn(const Draft& draft, const Cluster& cluster, const Route& route,
                    const std::vector<Station>& stations, const LaneEnd& from, const LaneEnd& to) {
  const End in = route.legs.front().other();
  const Vertex& vertex = draft.vertex(in);
  const bool island = route.legs.size() == 2 && draft.is_mini_roundabout(vertex);
  // Traffic that goes straight on has no corner to keep out of, and needs the length to change lanes.
  const bool direct =
      route.turns_back() || (stations.empty() && dot(from.place.direction, to.place.direction) > 0.9);
  const Place first = direct ? from.place : at_mouth(draft, in, from.place, false);
  const Place last = direct ? to.place : at_mouth(draft, route.legs.back(), to.place, true);
  std::vector<Waypoint> waypoints;
  if (island) {
    add_island(draft, vertex.at, first, last, waypoints);
  } else if (!route.turns_back()) {
    waypoints.reserve(stations.size());
    for (auto station = stations.begin(); station != stations.end();) {
      const End leg = station->leg;
      const LaneLayout layout = lane_layout(draft.link(leg).section, leg.at_start(), draft.plan.driving_side);
      for (; station != stations.end() && station->leg == leg; ++station)
        waypoints.push_back(waypoint_at(draft, cluster, *station, layout, from.lane, to.lane));
    }
  }
  Polyline line;
  line.reserve(16);
  add_curve(line, from.place, first, Hairpin::kStraight);
  if (waypoints.empty()) {
    add_curve(line, first, last, cluster.cut_out ? Hairpin::kStraight : Hairpin::kLoop);
  } else {
    for (const Vec2 point : curve_between_mouths(draft, cluster, route, first, last, std::move(waypoints)))
      extend(line, point);
  }
  add_curve(line, last, to.place, Hairpin::kStraight);
  if (line.size() > 1 && distance(line.back(), to.place.at) < 0.05) line.pop_back();
  line.push_back(to.place.at);
  drop_points_in_line(line);
  return swung_wide(std::move(line));
}

}  // namespace boulevard::streets
