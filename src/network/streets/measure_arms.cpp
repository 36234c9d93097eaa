#include <algorithm>

#include "network/geometry/box_grid.hpp"
#include "network/streets/limits.hpp"
#include "network/streets/sections.hpp"
#include "network/streets/trims.hpp"

namespace boulevard::streets {
namespace {

constexpr double kLongestTrimM = 45;
constexpr double kStraightOnCosine = -0.7;  ///< Arms at a wider angle than this are one street going on.

/// A fork would be trimmed for a long way. Past `from_m`, each metre excuses `rate` metres of overlap, which
/// `make_room` removes by pushing the branches apart.
struct Slack {
  double from_m = 0;
  double rate = 0;
};
constexpr Slack kRoomySlack = {12, 0.12};
constexpr Slack kTightSlack = {6, 0.3};

/// The start of a link, seen from a vertex of the cluster.
struct Stub {
  End end;
  VertexId vertex;
  Vec2 heading;
  Polyline line;
  double half_width_m = 0;
  double length_m = 0;
  bool inner = false;
  Box box;
};

Stub stub_of(const Draft& draft, End end) {
  const Link& link = draft.link(end);
  // Of a loop, each half is the other's neighbour.
  const double whole_m = link.ends[0].vertex == link.ends[1].vertex ? link.length_m / 2 : link.length_m;
  const double length_m = link.inner ? link.length_m : std::min(whole_m, kLongestTrimM + 10);
  Polyline line;
  line.reserve(std::min<size_t>(link.line.size(), 16));
  for (double along_m = 0; along_m < length_m && line.size() < link.line.size();) {
    const Vec2 point = link.line[end.at_start() ? line.size() : link.line.size() - 1 - line.size()];
    along_m += line.empty() ? 0 : distance(line.back(), point);
    line.push_back(along_m > length_m + 0.01 ? point + unit(line.back() - point) * (along_m - length_m)
                                             : point);
  }
  const Box box = box_of(line).grown(link.half_width_m);
  return {
      end, draft.at(end).vertex, draft.heading(end), std::move(line), link.half_width_m, length_m, link.inner,
      box};
}

bool on_different_levels(const Draft& draft, const Stub& a, double a_m, const Stub& b, double b_m) {
  return profile_at(draft.link(a.end).profile, draft.along_m(a.end, a_m)).level !=
         profile_at(draft.link(b.end).profile, draft.along_m(b.end, b_m)).level;
}

/// The first distance along `arm`, from `from_m` on, at which its whole width is clear of `other`.
double clear_from(const Draft& draft, const Stub& arm, const Stub& other, double from_m, Slack slack) {
  const double limit_m = std::min(arm.length_m, kLongestTrimM);
  double along_m = from_m;
  while (along_m < limit_m) {
    const Place place = place_along(arm.line, along_m);
    if (!other.box.meets(box_of(place.at, place.at).grown(arm.half_width_m))) break;
    const Nearest nearest = nearest_on(other.line, place.at);
    const Vec2 away =
        nearest.distance_m > 0.01 ? (place.at - nearest.at) / nearest.distance_m : left_of(place.direction);
    const double overlap_m = other.half_width_m + arm.half_width_m * std::fabs(cross(place.direction, away)) -
                             nearest.distance_m - std::max(0.0, along_m - slack.from_m) * slack.rate;
    if (overlap_m < 0.05) break;
    const double parting = dot(place.direction, away);
    // Carriageways side by side are pushed apart, not trimmed.
    if (arm.vertex != other.vertex && std::fabs(parting) < 0.15 && overlap_m < 2.5) break;
    if (along_m > other.half_width_m + 6 && on_different_levels(draft, arm, along_m, other, nearest.along_m))
      break;
    along_m += std::max(0.1, overlap_m / std::max(0.4, parting + slack.rate));
  }
  return along_m;
}

/// How far a corner's curve reaches along an arm.
double corner_reach_m(const Draft& draft, const Stub& arm, const Stub& other) {
  const bool turned_round = (draft.arriving(arm.end) & draft.leaving(other.end)) != 0 ||
                            (draft.leaving(arm.end) & draft.arriving(other.end)) != 0;
  if (!turned_round || draft.way(arm.end).roundabout) return 1;
  const WayClass lesser = std::max(draft.way(arm.end).way_class, draft.way(other.end).way_class);
  const double reach_m = lesser >= WayClass::kLivingStreet ? 3 : lesser <= WayClass::kSecondary ? 5 : 4;
  return dot(arm.heading, other.heading) > 0.7 ? reach_m / 2 : reach_m;
}

/// The farthest that a lane moves sideways where one link goes on as another.
double lane_shift_m(const Draft& draft, End from, End to) {
  if (draft.link(from).way == draft.link(to).way && from.at_start() != to.at_start()) return 0;
  const Side side = draft.plan.driving_side;
  const LaneLayout in = lane_layout(draft.link(from).section, !from.at_start(), side);
  const LaneLayout out = lane_layout(draft.link(to).section, to.at_start(), side);
  if (in.count == 0 || out.count == 0) return 0;
  return std::max(std::fabs(in.left_at(0) - out.left_at(0)),
                  std::fabs(in.left_at(kMostLanes) - out.left_at(kMostLanes)));
}

void widen(LinkEnd& end, double clear_m, double least_m) {
  end.clear_m = std::max(end.clear_m, clear_m);
  end.least_m = std::max(end.least_m, least_m);
}

void clear_own_vertex(Draft& draft, const Stub& arm, const Stub& other) {
  LinkEnd& end = draft.at(arm.end);
  const double cosine = dot(arm.heading, other.heading);
  if (cosine < kStraightOnCosine) {
    const double tangent = std::fabs(cross(arm.heading, other.heading)) / (1 - cosine);
    const double mitre_m = std::max(arm.half_width_m, other.half_width_m) * tangent;
    const double shift_m =
        std::max(lane_shift_m(draft, arm.end, other.end), lane_shift_m(draft, other.end, arm.end));
    const bool plain = draft.vertices[arm.vertex].ends.size() == 2;
    const double taper = plain ? std::clamp(draft.speed_m_s(arm.end) / 7.0, 1.5, 3.0) : 0.8;
    const Link& link = draft.link(arm.end);
    const double lanes = lane_count(link.section) / (link.one_way() ? 1.0 : 2.0);
    // Where other streets join, they add some length themselves.
    const double weave_m = weaving_length_m(lanes) / 2 - (plain ? 0 : 2);
    widen(end, mitre_m + 6 * tangent + std::min(std::max(1.5 + shift_m * taper, weave_m), 16.5),
          mitre_m + 0.5 + std::min(shift_m * 0.7, 4.0));
    return;
  }
  const double from_m = other.half_width_m * (cosine < 0 ? 1 + cosine : 1);
  const double least_m = clear_from(draft, arm, other, from_m, kTightSlack);
  const double clear_m =
      least_m > kTightSlack.from_m ? clear_from(draft, arm, other, least_m, kRoomySlack) : least_m;
  widen(end, clear_m + corner_reach_m(draft, arm, other), least_m + 1);
}

void clear_other_vertex(Draft& draft, const Stub& arm, const Stub& other) {
  LinkEnd& end = draft.at(arm.end);
  const auto beyond = [&](double from_m, Slack slack, double reach_m) {
    const double clear_m = clear_from(draft, arm, other, from_m, slack);
    return clear_m > from_m ? clear_m + reach_m : from_m;
  };
  const Vec2 start = arm.line.front();
  if (!other.box.meets(box_of(start, start).grown(maths::max(end.clear_m, end.least_m) + arm.half_width_m)))
    return;
  // Only what lies ahead or beside matters: behind is the junction.
  const Place mouth = place_along(arm.line, end.least_m);
  const auto ahead = [&](Vec2 point) { return dot(point - mouth.at, mouth.direction) > -other.half_width_m; };
  if (std::none_of(other.line.begin(), other.line.end(), ahead)) return;
  widen(end, beyond(end.clear_m, kRoomySlack, 2), beyond(end.least_m, kTightSlack, 0.5));
}

void make_room_to_turn(Draft& draft, End arm) {
  const Vertex& vertex = draft.vertex(arm);
  if (must_turn_back(draft, arm)) {
    widen(draft.at(arm), kTurningRoomM, vertex.ends.size() == 1 ? kTurningRoomM / 2 : kTurningRoomM);
  }
  if (draft.is_mini_roundabout(vertex)) {
    widen(draft.at(arm), kMiniRingRadiusM + 5, kMiniRingRadiusM + 3);
  }
}

/// A bend with no room for a road before it becomes part of the junction.
void take_in_bends(Draft& draft, End arm) {
  constexpr double kFarthestM = 16;
  const double most_m = draft.at(arm).clear_m + kFarthestM;
  for (const Stretch& bend : draft.link(arm).bends) {
    const double near_m = draft.along_m(arm, arm.at_start() ? bend.from_m : bend.to_m);
    const double far_m = draft.along_m(arm, arm.at_start() ? bend.to_m : bend.from_m);

    if (near_m < draft.at(arm).clear_m + kLeastGapM && far_m < draft.link(arm).length_m - kLeastGapM) {
      draft.at(arm).bend_m = std::max(draft.at(arm).bend_m, std::min(far_m - 1, most_m));
    }
  }
}

/// A train's long sections swing out where its track forks, so it waits farther from a switch than a car
/// would.
double switch_margin_m(const Draft& draft, const Cluster& cluster) {
  const auto for_trains = [&](End arm) { return ((draft.leaving(arm) | draft.arriving(arm)) & kTrain) != 0; };
  return cluster.arms.size() > 1 && std::all_of(cluster.arms.begin(), cluster.arms.end(), for_trains) ? 12
                                                                                                      : 0;
}

}  // namespace

bool must_turn_back(const Draft& draft, End arm) {
  const Vertex& vertex = draft.vertex(arm);
  const Modes modes = (draft.arriving(arm) & kCar) != 0 ? kCar : draft.arriving(arm) & ~kRail;
  const auto leads_on = [&](End end) {
    return end != arm && (draft.leaving(end) & modes & ~vertex.barred) != 0;
  };
  return (draft.leaving(arm) & modes) != 0 && std::none_of(vertex.ends.begin(), vertex.ends.end(), leads_on);
}

void measure_arms(Draft& draft, Cluster& cluster) {
  size_t ends = 0;
  for (const VertexId vertex : cluster.vertices) ends += draft.vertices[vertex].ends.size();
  if (ends > kMostLinkEnds) refuse_junction(draft, cluster, kMostLinkEnds, "street ends");
  std::vector<Stub> stubs;
  stubs.reserve(ends);
  cluster.arms.clear();
  for (const VertexId vertex : cluster.vertices) {
    for (const End end : draft.vertices[vertex].ends) {
      stubs.push_back(stub_of(draft, end));
      if (!stubs.back().inner) cluster.arms.push_back(end);
    }
  }
  for (const Stub& arm : stubs) {
    if (arm.inner) continue;
    draft.at(arm.end).clear_m = draft.at(arm.end).least_m =
        draft.vertices[arm.vertex].ends.size() > 2 ? 1.5 : 0.5;
    draft.at(arm.end).bend_m = 0;
    make_room_to_turn(draft, arm.end);
    for (const Stub& other : stubs) {
      if (other.end != arm.end && other.vertex == arm.vertex) clear_own_vertex(draft, arm, other);
    }
    for (const Stub& other : stubs) {
      const bool seen = other.end.link() == arm.end.link() ||
                        (other.inner && draft.at(other.end.other()).vertex == arm.vertex);
      if (other.vertex != arm.vertex && !seen) clear_other_vertex(draft, arm, other);
    }
    draft.at(arm.end).clear_m =
        std::max(draft.at(arm.end).clear_m, draft.at(arm.end).least_m) + switch_margin_m(draft, cluster);
    take_in_bends(draft, arm.end);
  }
}

}  // namespace boulevard::streets
