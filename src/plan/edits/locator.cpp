#include "plan/edits/locator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/maths.hpp"
#include "plan/edits/edit_keys.hpp"
#include "plan/edits/lanes.hpp"
#include "plan/edits/near_names.hpp"
#include "plan/edits/way_graph.hpp"

namespace boulevard {
namespace {

bool is_in_scope(const PlanWay& way, WayScope scope) {
  return edits::has_lanes(way.section, Direction::kBoth) ||
         (scope == WayScope::kStreetsAndFootways && way.section.front().kind == StripKind::kFootway);
}

std::vector<WayId> ways_in_scope(const StreetPlan& plan, WayScope scope) {
  std::vector<WayId> ways;
  for (const WayId id : IdRange<WayId>{0, plan.ways.count()}) {
    if (is_in_scope(plan.ways[id], scope)) ways.push_back(id);
  }
  return ways;
}

void keep_named_ways(const StreetPlan& plan, const std::string& street, std::vector<WayId>& ways) {
  std::vector<std::string_view> names;
  names.reserve(ways.size());
  for (const WayId id : ways) names.emplace_back(plan.ways[id].name);
  const NameMatcher is_it(street, names);
  std::erase_if(ways, [&](WayId id) { return !is_it(plan.ways[id].name); });
  if (!ways.empty()) return;
  if (std::any_of(plan.ways.begin(), plan.ways.end(), [&](const PlanWay& way) { return is_it(way.name); }))
    throw InputError(fmt::format("{} has no lanes for motor traffic on this map", toml_string(street)));
  throw InputError(
      fmt::format("no street is called {}{}", toml_string(street), suggest_names(street, names)));
}

/// Those that have the locator's name and id.
std::vector<WayId> ways_named(const StreetPlan& plan, const Locator& place, WayScope scope) {
  const bool names_some = place.way || !place.street.empty();
  std::vector<WayId> ways = ways_in_scope(plan, names_some ? scope : WayScope::kStreets);
  if (!place.street.empty()) keep_named_ways(plan, place.street, ways);
  if (!place.way) return ways;
  std::erase_if(ways, [&](WayId id) { return plan.ways[id].source_id != *place.way; });
  if (!ways.empty()) return ways;
  throw InputError(
      fmt::format("way {} is no street{} on this map; ids change between downloads, so prefer at = "
                  "[LON, LAT]",
                  *place.way, place.street.empty() ? "" : " of that name"));
}

std::optional<Vec2> heading_of(const Locator& place) {
  if (!place.bearing_deg) return std::nullopt;
  return Vec2{maths::sin(maths::radians(*place.bearing_deg)), maths::cos(maths::radians(*place.bearing_deg))};
}

edits::Foot foot_near(const StreetPlan& plan, const std::vector<WayId>& ways, std::string_view key,
                      LonLat place, const std::optional<Vec2>& heading = {}) {
  const Vec2 point = plan.projection.to_plane(place);
  const std::optional<edits::Foot> foot = edits::nearest_foot(plan, ways, point, heading);
  if (foot && foot->distance_m <= kFarthestPlaceM) return *foot;
  const std::string given = fmt::format("{} = [{}, {}]", key, place.lon, place.lat);
  const std::optional<edits::Foot> nearest = edits::nearest_foot(plan, ways, point);
  if (!nearest) throw InputError(given + " is near no street of this map");
  const std::string& name = plan.ways[nearest->edge.way].name;
  const std::string street = name.empty() ? "an unnamed one" : toml_string(name);
  if (nearest->distance_m <= kFarthestPlaceM)
    throw InputError(fmt::format("the street at {}, {}, runs across the direction given", given, street));
  throw InputError(fmt::format("{} is more than {} m from a street; the nearest, {}, is {:.0f} m away", given,
                               kFarthestPlaceM, street, nearest->distance_m));
}

/// From its start to its end, in the place's own direction.
Vec2 chord_of(const StreetPlan& plan, const WayPart& part) {
  const std::vector<Vec2> line = line_of(plan, part);
  return part.reversed ? line.front() - line.back() : line.back() - line.front();
}

/// Turns whole ways so that they all run one way along the street, as the longest does.
void align_parts(const StreetPlan& plan, std::vector<WayPart>& parts) {
  struct End {
    size_t part;
    Vec2 inward;
    bool is_start;
  };
  std::stable_sort(parts.begin(), parts.end(), [](const auto& a, const auto& b) { return a.to_m > b.to_m; });
  std::map<NodeId, std::vector<End>> ends;
  for (size_t k = 0; k < parts.size(); ++k) {
    const std::vector<NodeId>& nodes = plan.ways[parts[k].way].nodes;
    ends[nodes.front()].push_back({k, plan.nodes[nodes[1]].at - plan.nodes[nodes.front()].at, true});
    ends[nodes.back()].push_back(
        {k, plan.nodes[nodes[nodes.size() - 2]].at - plan.nodes[nodes.back()].at, false});
  }
  std::vector<bool> seen(parts.size());
  const auto spread = [&](size_t from, const std::vector<End>& meeting, std::vector<size_t>& group) {
    const End& own =
        *std::find_if(meeting.begin(), meeting.end(), [&](const End& e) { return e.part == from; });
    for (const End& other : meeting) {
      if (seen[other.part]) continue;
      const bool goes_on = meeting.size() == 2 || dot(own.inward, other.inward) < 0;
      parts[other.part].reversed = parts[from].reversed != ((own.is_start == other.is_start) == goes_on);
      seen[other.part] = true;
      group.push_back(other.part);
    }
  };
  Vec2 course;
  for (size_t first = 0; first < parts.size(); ++first) {
    if (seen[first]) continue;
    seen[first] = true;
    std::vector<size_t> group = {first};
    Vec2 own_course;
    for (size_t k = 0; k < group.size(); ++k) {
      const std::vector<NodeId>& nodes = plan.ways[parts[group[k]].way].nodes;
      for (const NodeId node : {nodes.front(), nodes.back()}) spread(group[k], ends[node], group);
      own_course = own_course + chord_of(plan, parts[group[k]]);
    }
    if (first == 0) course = own_course;
    for (const size_t k : group) parts[k].reversed = parts[k].reversed != (dot(own_course, course) < 0);
  }
}

void set_directions(std::vector<WayPart>& parts, const Locator& place, bool turn_round) {
  const bool one_way = place.bearing_deg || place.direction != Direction::kBoth;
  for (WayPart& part : parts) {
    part.reversed = part.reversed != turn_round;
    if (one_way) part.direction = part.reversed ? Direction::kBackward : Direction::kForward;
  }
}

}  // namespace

std::vector<WayPart> locate(const StreetPlan& plan, const Locator& place, WayScope scope) {
  if (place.from.has_value() != place.to.has_value()) throw InputError("give both from and to, or neither");
  if (!place.at && !place.from && !place.way && place.street.empty())
    throw InputError("give a place: at, from and to, street or way");
  const std::vector<WayId> ways = ways_named(plan, place, scope);
  const std::optional<Vec2> heading = heading_of(place);
  std::vector<WayPart> parts;
  Vec2 course;
  if (place.at) {
    const edits::Foot foot = foot_near(plan, ways, "at", *place.at, heading);
    const PlanWay& way = plan.ways[foot.edge.way];
    const bool is_street = is_in_scope(way, WayScope::kStreets);
    parts =
        edits::WayGraph(plan, is_street ? ways_in_scope(plan, WayScope::kStreets) : ways).block_of(foot.edge);
    course = plan.nodes[way.nodes[foot.edge.index + 1]].at - plan.nodes[way.nodes[foot.edge.index]].at;
  } else if (place.from) {
    const edits::Foot from = foot_near(plan, ways, "from", *place.from);
    const edits::Foot to = foot_near(plan, ways, "to", *place.to);
    if (distance(from.at, to.at) < 1) throw InputError("from and to are at the same place on the street");
    parts = edits::WayGraph(plan, ways).path_between(from, to);
    if (parts.empty()) throw InputError("no street that fits leads between from and to");
    course = to.at - from.at;
  } else {
    for (const WayId id : ways) parts.push_back({id, 0, edits::distances_along(plan, plan.ways[id]).back()});
    align_parts(plan, parts);
    for (const WayPart& part : parts) course = course + chord_of(plan, part);
  }
  constexpr double kAcross = 0.17;  // Within ten degrees of a right angle.
  if (heading && std::fabs(dot(unit(course), *heading)) < kAcross)
    throw InputError("the street runs across the direction given");
  set_directions(parts, place, heading ? dot(course, *heading) < 0 : place.direction == Direction::kBackward);
  return parts;
}

WayPart locate_point(const StreetPlan& plan, const Locator& place) {
  const edits::Foot foot =
      foot_near(plan, ways_named(plan, place, WayScope::kStreets), "at", place.at.value());
  return {foot.edge.way, foot.along_m, foot.along_m};
}

std::vector<Vec2> line_of(const StreetPlan& plan, const WayPart& part) {
  const PlanWay& way = plan.ways[part.way];
  const std::vector<double> along_m = edits::distances_along(plan, way);
  const auto point = [&](size_t k, double at_m) {
    const double share = (at_m - along_m[k]) / maths::max(along_m[k + 1] - along_m[k], 1e-9);
    return lerp(plan.nodes[way.nodes[k]].at, plan.nodes[way.nodes[k + 1]].at, maths::clamp(share, 0.0, 1.0));
  };
  size_t k = 0;
  while (k + 2 < along_m.size() && along_m[k + 1] <= part.from_m) ++k;
  std::vector<Vec2> line = {point(k, part.from_m)};
  for (; k + 2 < along_m.size() && along_m[k + 1] < part.to_m; ++k) line.push_back(point(k, along_m[k + 1]));
  if (part.to_m > part.from_m) line.push_back(point(k, part.to_m));
  return line;
}

}  // namespace boulevard
