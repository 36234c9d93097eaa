#include "network/geometry/profile.hpp"

#include <algorithm>

namespace boulevard {
namespace {

constexpr double kShortestPieceM = 0.05;  ///< A shorter one has no reliable direction in fixed point.

PathPoint path_point(Vec2 at, const ProfileKnot& knot) {
  const float z_cm = maths::clamp(std::floor(knot.z_m * 100 + 0.5F), -32000.0F, 32000.0F);
  return {to_point(at), 0, static_cast<int16_t>(z_cm), knot.level};
}

/// Appends to the path that starts at `first`. A point too close to the one before only passes on its level.
void push_point(Table<PathPoint>& points, uint32_t first, PathPoint point, bool last) {
  float piece_m = points.count() > first ? length(point.at - points.back().at) : 0;
  if (points.count() > first && piece_m < kShortestPieceM) {
    if (!last) {
      points.back().level = point.level;
      return;
    }
    if (points.count() > first + 1) points.pop_back();
    if (length(point.at - points.back().at) < 0.005F) point.at = points.back().at + Vec2f{0.01F, 0};
    piece_m = length(point.at - points.back().at);
  }
  if (points.count() > first) point.along_m = points.back().along_m + piece_m;
  points.push_back(point);
}

}  // namespace

ProfileKnot profile_at(const Profile& profile, double along_m) {
  if (profile.empty()) return {along_m, 0, 0};
  const auto after =
      std::upper_bound(profile.begin(), profile.end(), along_m,
                       [](double at_m, const ProfileKnot& knot) { return at_m < knot.along_m; });
  if (after == profile.begin()) return {along_m, after->z_m, after->level};
  const ProfileKnot& before = *(after - 1);
  if (after == profile.end()) return {along_m, before.z_m, before.level};
  const auto share = static_cast<float>((along_m - before.along_m) / (after->along_m - before.along_m));
  return {along_m, before.z_m + (after->z_m - before.z_m) * share, before.level};
}

Profile cut(const Profile& profile, double from_m, double to_m, double length_m) {
  if (profile.empty()) return {};
  std::vector<double> places_m = {from_m};
  for (const ProfileKnot& knot : profile) {
    if ((knot.along_m - from_m) * (to_m - knot.along_m) > 0) places_m.push_back(knot.along_m);
  }
  if (to_m < from_m) std::reverse(places_m.begin() + 1, places_m.end());
  places_m.push_back(to_m);
  const double scale = to_m == from_m ? 0 : length_m / (to_m - from_m);
  Profile result;
  for (size_t i = 0; i < places_m.size(); ++i) {
    const size_t piece = std::min(i, places_m.size() - 2);
    result.push_back({(places_m[i] - from_m) * scale, profile_at(profile, places_m[i]).z_m,
                      profile_at(profile, (places_m[piece] + places_m[piece + 1]) / 2).level});
  }
  return result;
}

Profile profile_of(Span<const PathPoint> line) {
  const auto grounded = [](const PathPoint& point) { return point.z_cm == 0 && point.level == 0; };
  if (std::all_of(line.begin(), line.end(), grounded)) return {};
  Profile profile;
  for (uint32_t i = 0; i < line.size(); ++i) {
    const bool flat = i > 0 && i + 1 < line.size() && line[i - 1].level == line[i].level &&
                      line[i - 1].z_cm == line[i].z_cm && line[i + 1].z_cm == line[i].z_cm;
    if (!flat) profile.push_back({line[i].along_m, static_cast<float>(line[i].z_cm) / 100, line[i].level});
  }
  return profile;
}

Table<float> node_heights(const StreetPlan& plan) {
  // Streets decide wherever there is one, so that steps leading off a bridge do not pull its deck down.
  struct Levels {
    int8_t low = 0;
    int8_t high = 0;
    uint8_t rank = 0;
  };
  Table<Levels> levels(plan.nodes.size());
  for (const PlanWay& way : plan.ways) {
    const uint8_t rank = way.way_class <= WayClass::kService ? 3 : way.way_class == WayClass::kSteps ? 1 : 2;
    for (const NodeId node : way.nodes) {
      Levels& seen = levels[node];
      if (rank > seen.rank) seen = {way.level, way.level, rank};
      if (rank == seen.rank) seen = {std::min(seen.low, way.level), std::max(seen.high, way.level), rank};
    }
  }
  Table<float> heights(levels.size());
  for (size_t i = 0; i < levels.size(); ++i) {
    heights[i] = static_cast<float>(levels[i].low + levels[i].high) * (kLevelHeightM / 2);
  }
  return heights;
}

void add_stretch(Profile& profile, double from_m, double to_m, int8_t level, float from_z_m, float to_z_m) {
  const float z_m = static_cast<float>(level) * kLevelHeightM;
  const double flat_from_m = from_m + std::fabs(z_m - from_z_m) / kSteepestGrade;
  const double flat_to_m = to_m - std::fabs(z_m - to_z_m) / kSteepestGrade;
  if (!profile.empty() && profile.back().along_m >= from_m) profile.pop_back();
  profile.push_back({from_m, from_z_m, level});
  if (flat_from_m < flat_to_m) {
    if (flat_from_m > from_m) profile.push_back({flat_from_m, z_m, level});
    if (flat_to_m < to_m) profile.push_back({flat_to_m, z_m, level});
  }
  profile.push_back({to_m, to_z_m, level});
}

Path add_path(Table<PathPoint>& points, const Polyline& line, double width_m, const Profile& profile) {
  const uint32_t first = points.count();
  auto knot = profile.begin();
  double along_m = 0;
  push_point(points, first, path_point(line[0], profile_at(profile, 0)), false);
  for (size_t i = 1; i < line.size(); ++i) {
    if (profile.empty()) {
      push_point(points, first, {to_point(line[i])}, i + 1 == line.size());
      continue;
    }
    const double piece_m = distance(line[i - 1], line[i]);
    for (; knot != profile.end() && knot->along_m < along_m + piece_m; ++knot) {
      if (knot->along_m <= along_m) continue;
      const Vec2 at = lerp(line[i - 1], line[i], (knot->along_m - along_m) / piece_m);
      push_point(points, first, path_point(at, *knot), false);
    }
    along_m += piece_m;
    push_point(points, first, path_point(line[i], profile_at(profile, along_m)), i + 1 == line.size());
  }
  return {{first, points.count() - first}, points.back().along_m, static_cast<float>(width_m)};
}

Polyline polyline_of(Span<const PathPoint> line) {
  Polyline result;
  result.reserve(line.size());
  for (const PathPoint& point : line) result.push_back(to_vec2(point.at));
  return result;
}

}  // namespace boulevard
