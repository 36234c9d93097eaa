#include "network/streets/course.hpp"

#include <algorithm>

namespace boulevard::streets {
namespace {

constexpr double kStationStepM = 4;
constexpr double kNarrowsTaperM = 7;
constexpr double kPlainMouthM =
    12;  ///< A junction of one vertex with mouths this near has nothing to follow.
constexpr double kShortestFollowedM = 6;
constexpr double kOpensWithinM = 16;

/// The stretch of a leg that lies in the junction, measured from where the leg starts.
Stretch stretch_of(const Draft& draft, const std::vector<End>& legs, size_t k, double LinkEnd::*edge) {
  const double length_m = draft.link(legs[k]).length_m;
  return {k == 0 ? length_m - draft.at(legs[k].other()).*edge : 0,
          k + 1 == legs.size() ? draft.at(legs[k]).*edge : length_m};
}

/// How far from the vertex between two legs a curve round it starts.
double corner_margin_m(const Draft& draft, const Cluster& cluster, End before, End after) {
  if (cluster.cut_out) return cluster.kind == JunctionKind::kNarrows ? kNarrowsTaperM : 2;
  const Vec2 in = -draft.place(before.other(), 0.01).direction;
  const Vec2 out = draft.place(after, 0.01).direction;
  const double tangent = std::fabs(cross(in, out)) / std::max(0.05, 1 + dot(in, out));
  const double wider_m = std::max(draft.link(before).half_width_m, draft.link(after).half_width_m);
  const double step_m = std::fabs(draft.link(before).half_width_m - draft.link(after).half_width_m);
  if (draft.way(before).roundabout && draft.way(after).roundabout) return 1;
  return 1.5 + (wider_m + 3) * tangent + 1.5 * step_m;
}

/// With the direction over 3 m, which a kink in the line does not upset.
Place smoothed_place(const Draft& draft, End leg, double along_m) {
  const Place place = draft.place(leg, along_m);
  if (draft.link(leg).line.size() == 2) return place;
  return {place.at, unit(draft.place(leg, along_m + 1.5).at - draft.place(leg, along_m - 1.5).at)};
}

Stretch clear_of_corners(const Draft& draft, const Cluster& cluster, const std::vector<End>& legs, size_t k) {
  const Stretch stretch = stretch_of(draft, legs, k, &LinkEnd::mouth_m);
  return {stretch.from_m + (k == 0 ? kStationStepM : corner_margin_m(draft, cluster, legs[k - 1], legs[k])),
          stretch.to_m -
              (k + 1 == legs.size() ? kStationStepM : corner_margin_m(draft, cluster, legs[k], legs[k + 1]))};
}

/// Near a vertex the kerbs open out, and a ramp is drawn to the middle of the road that it joins. But beside
/// a fork's other branch, once that is a road, there is no ground to spare.
double opening_m(const Draft& draft, const std::vector<End>& legs, size_t k, double along_m) {
  const double back_m = draft.link(legs[k]).length_m - along_m;
  if (draft.link(legs[k]).inner) return 0.1 * std::max(0.0, kOpensWithinM - std::min(along_m, back_m));
  const End arm = k == 0 ? legs[k].other() : legs[k];
  double within_m = kOpensWithinM;
  for (const End other : draft.vertex(arm).ends) {
    if (other == arm || draft.link(other).inner || draft.at(other).trim_m >= within_m) continue;
    if (dot(draft.heading(other), draft.heading(arm)) > 0.7) within_m = draft.at(other).trim_m;
  }
  return 0.4 * std::max(0.0, within_m - (k == 0 ? back_m : along_m));
}

/// Lets the height run straight from end to end, since a turn that cuts a corner crowds its knots together,
/// and keeps only the knots where the level changes.
Profile eased(const Profile& profile) {
  Profile result;
  for (const ProfileKnot& knot : profile) {
    const bool last = &knot == &profile.back();
    if (!result.empty() && !last && knot.level == result.back().level) continue;
    const auto share = static_cast<float>(knot.along_m / std::max(profile.back().along_m, 0.001));
    const double along_m = result.empty() || last ? knot.along_m : std::max(0.001, knot.along_m);
    result.push_back(
        {along_m, profile.front().z_m + (profile.back().z_m - profile.front().z_m) * share, knot.level});
  }
  return result;
}

}  // namespace

std::vector<Station> stations_along(const Draft& draft, const Cluster& cluster,
                                    const std::vector<End>& legs) {
  std::vector<Station> stations;
  if (legs.size() == 2 &&
      std::max(draft.at(legs[0].other()).mouth_m, draft.at(legs[1]).mouth_m) < kPlainMouthM)
    return stations;
  double whole_m = 0;
  for (size_t k = 0; k < legs.size(); ++k)
    whole_m += stretch_of(draft, legs, k, &LinkEnd::mouth_m).length_m();
  if (whole_m < kShortestFollowedM) return stations;
  double before_m = 0;
  for (size_t k = 0; k < legs.size(); ++k) {
    const Stretch stretch = stretch_of(draft, legs, k, &LinkEnd::mouth_m);
    const Stretch free = clear_of_corners(draft, cluster, legs, k);
    const auto add = [&](double along_m, bool in_corner) {
      const Place place = smoothed_place(draft, legs[k], along_m);
      stations.push_back({place, legs[k], (before_m + along_m - stretch.from_m) / whole_m, 1 / whole_m,
                          cluster.cut_out ? 0 : opening_m(draft, legs, k, along_m) + (in_corner ? 2 : 0),
                          in_corner});
    };
    const int steps = static_cast<int>(std::floor(free.length_m() / (cluster.cut_out ? 2.5 : kStationStepM)));
    for (int step = 0; step <= steps; ++step)
      add(free.from_m + free.length_m() * (steps == 0 ? 0.5 : 1.0 * step / steps), false);
    if (steps < 0 && draft.link(legs[k]).inner && stretch.length_m() > 2 * kStationStepM)
      add(stretch.length_m() / 2, true);
    before_m += stretch.length_m();
  }
  return stations;
}

Profile profile_along(const Draft& draft, const std::vector<End>& legs, const Polyline& turn) {
  if (std::all_of(legs.begin(), legs.end(), [&](End leg) { return draft.link(leg).profile.empty(); }))
    return {};
  const double length_m = length_of(turn);
  Profile profile;
  for (size_t k = 0; k < legs.size(); ++k) {
    const Stretch stretch = stretch_of(draft, legs, k, &LinkEnd::trim_m);
    const double stretch_m = stretch.length_m();
    Profile part = cut(draft.link(legs[k]).profile, draft.along_m(legs[k], stretch.from_m),
                       draft.along_m(legs[k], stretch.to_m), stretch_m);
    if (part.empty()) part = {{0, 0, 0}, {stretch_m, 0, 0}};
    if (k + 1 < legs.size()) part.pop_back();
    for (const ProfileKnot& knot : part) {
      // Each knot goes where the turn passes it.
      const double along_m =
          profile.empty()
              ? 0
              : std::clamp(nearest_on(turn, draft.place(legs[k], stretch.from_m + knot.along_m).at).along_m,
                           profile.back().along_m, length_m);
      profile.push_back({along_m, knot.z_m, knot.level});
    }
  }
  profile.back().along_m = length_m;
  return eased(profile);
}

}  // namespace boulevard::streets
