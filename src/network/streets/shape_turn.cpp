#include "network/streets/shape_turn.hpp"

#include <algorithm>

#include "network/streets/sections.hpp"
#include "network/streets/trims.hpp"

namespace boulevard::streets {
namespace {

constexpr double kInLaneM = 0.2;       ///< How far a turn strays from its lane in a bend or narrows,
constexpr double kOnRingM = 0.5;       ///< on a roundabout,
constexpr double kOpenGroundM = 9;     ///< and towards the middle of a junction.
constexpr double kKerbClearanceM = 1;  ///< From a turn's line to a kerb.

Waypoint waypoint_at(const Draft& draft, const Cluster& cluster, const Station& station, double lane) {
  const Link& link = draft.link(station.leg);
  const double left_m =
      lane_layout(link.section, station.leg.at_start(), draft.plan.driving_side).left_at(lane);
  const Place place = {station.place.at + left_of(station.place.direction) * left_m, station.place.direction};
  if (cluster.cut_out) return {place, kInLaneM, kInLaneM};
  if (link.inner && draft.way(station.leg).roundabout) return {place, kOnRingM, kOnRingM};
  // Near a vertex the kerbs open out, and a ramp is drawn to the middle of the road that it joins.
  const double opening_m = std::max(0.0, 16 - station.free_m) * (link.inner ? 0.1 : 0.4);
  const auto room_m = [&](End side, double to_kerb_m) {
    return draft.at(side).kerb_on_right ? std::max(0.6, to_kerb_m - kKerbClearanceM) + opening_m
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
  const Place line = draft.place(arm, end.trim_m);
  const Place mouth = draft.place(arm, end.mouth_m, cross(line.direction, at_line.at - line.at));
  const Vec2 inwards = leaving ? -at_line.direction : at_line.direction;
  if (dot(mouth.at - at_line.at, inwards) < 0.5) return at_line;
  return {mouth.at, leaving ? mouth.direction : -mouth.direction};
}

}  // namespace

Polyline shape_turn(const Draft& draft, const Cluster& cluster, const Route& route,
                    const std::vector<Station>& stations, const LaneEnd& from, const LaneEnd& to) {
  const End in = route.legs.front().other();
  const Vertex& vertex = draft.vertex(in);
  const bool island = route.legs.size() == 2 && vertex.node &&
                      draft.plan.nodes[vertex.node].control == Control::kMiniRoundabout;
  // Traffic that goes straight on has no corner to keep out of, and needs the length to change lanes.
  const bool direct =
      route.turns_back() || (stations.empty() && dot(from.place.direction, to.place.direction) > 0.9);
  const Place first = direct ? from.place : at_mouth(draft, in, from.place, false);
  const Place last = direct ? to.place : at_mouth(draft, route.legs.back(), to.place, true);
  std::vector<Waypoint> waypoints;
  if (island) {
    add_island(draft, vertex.at, first, last, waypoints);
  } else if (!route.turns_back()) {
    for (const Station& station : stations) {
      const double lane = from.lane + (static_cast<double>(to.lane) - from.lane) * station.progress;
      waypoints.push_back(waypoint_at(draft, cluster, station, lane));
    }
  }
  Polyline line;
  line.reserve(16);
  add_curve(line, from.place, first, Hairpin::kStraight);
  add_curve(line, first, last, waypoints, Hairpin::kLoop);
  add_curve(line, last, to.place, Hairpin::kStraight);
  if (line.size() > 1 && distance(line.back(), to.place.at) < 0.05) line.pop_back();
  line.push_back(to.place.at);
  return line.size() > 2 ? simplify(line, 0.02) : line;
}

}  // namespace boulevard::streets
