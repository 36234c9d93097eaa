#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "plan/edits/apply.hpp"
#include "plan/edits/carve.hpp"
#include "plan/edits/lanes.hpp"
#include "plan/edits/way_graph.hpp"
#include "plan/plan_builder.hpp"

namespace boulevard::edits {
namespace {

constexpr double kJoinReachM = 15;      ///< An end this near a street joins it,
constexpr double kJunctionReachM = 12;  ///< at a junction if there is one this near.
constexpr double kCrossSnapM = 1;
constexpr double kShortestDrawnM = 15;
constexpr double kLongestDrawnM = 20'000;
constexpr float kDrawnSpeedKmh = 30;
constexpr float kDrawnPathM = 3;

bool is_path(const PlanWay& way) { return way.section.front().kind == StripKind::kFootway; }

/// Those that a new way on the ground can meet.
std::vector<WayId> ways_on_the_ground(const StreetPlan& plan, bool with_paths) {
  std::vector<WayId> ways;
  for (const WayId id : IdRange<WayId>{0, plan.ways.count()}) {
    const PlanWay& way = plan.ways[id];
    if (way.level != 0 || way.way_class == WayClass::kMotorway) continue;
    if (has_lanes(way.section, Direction::kBoth) || (with_paths && is_path(way))) ways.push_back(id);
  }
  return ways;
}

NodeId add_drawn_node(StreetPlan& plan, Vec2 at) {
  plan.nodes.push_back({.at = at, .source_id = made_up_id(at)});
  return NodeId(plan.nodes.size() - 1);
}

/// The node at which an end joins a way; none if no way is near.
NodeId join_end(StreetPlan& plan, const std::vector<WayId>& ways, Vec2 end, EditRecord& record) {
  const std::optional<Foot> foot = nearest_foot(plan, ways, end);
  if (!foot || foot->distance_m > kJoinReachM) return {};
  const WayId way = foot->edge.way;
  note_street(plan.ways[way].name, record);
  const WayGraph graph(plan, ways);
  for (const NodeId node : plan.ways[way].nodes) {
    if (graph.edges_at(node).size() != 2 && distance(plan.nodes[node].at, foot->at) < kJunctionReachM)
      return node;
  }
  const size_t index = node_along(plan, way, foot->along_m, kCrossSnapM);
  return plan.ways[way].nodes[index];
}

/// The nodes, in order, at which a straight piece crosses ways. It makes them.
std::vector<NodeId> cross_ways(StreetPlan& plan, const std::vector<WayId>& ways, Vec2 from, Vec2 to) {
  std::vector<NodeId> nodes;
  for (const WayId id : ways) {
    const std::vector<NodeId>& theirs = plan.ways[id].nodes;
    for (size_t k = theirs.size() - 1; k-- > 0;) {
      const Vec2 a = plan.nodes[theirs[k]].at;
      const Vec2 span = plan.nodes[theirs[k + 1]].at - a;
      const double across = cross(to - from, span);
      if (across == 0) continue;
      const double own = cross(a - from, span) / across;
      const double other = cross(a - from, to - from) / across;
      if (own < 0 || own > 1 || other < 0 || other > 1) continue;
      const double along_m = distances_along(plan, plan.ways[id])[k] + other * length(span);
      const size_t index = node_along(plan, id, along_m, kCrossSnapM);
      nodes.push_back(theirs[index]);
    }
  }
  std::stable_sort(nodes.begin(), nodes.end(), [&](NodeId a, NodeId b) {
    return dot(plan.nodes[a].at - plan.nodes[b].at, to - from) < 0;
  });
  return nodes;
}

PlanWay way_to_draw(const Edit& edit, Side driving_side) {
  const auto forward = static_cast<int>(edit.forward_lanes.value_or(1));
  const auto backward = static_cast<int>(edit.backward_lanes.value_or(1));
  PlanBuilder builder(driving_side);
  if (forward + backward == 0) {
    builder.footway({{0, 0}, {1, 0}}, kDrawnPathM);
  } else {
    builder.street({{0, 0}, {1, 0}},
                   {.forward_lanes = forward,
                    .backward_lanes = backward,
                    .way_class = forward > 1 || backward > 1 ? WayClass::kTertiary : WayClass::kResidential,
                    .speed_m_s = from_kmh(static_cast<float>(edit.speed_kmh.value_or(kDrawnSpeedKmh)))});
  }
  admit_leavers(builder.plan());
  PlanWay way = builder.plan().ways.front();
  way.nodes.clear();
  way.name = edit.name;
  return way;
}

std::vector<Vec2> drawn_points(const StreetPlan& plan, const Edit& edit) {
  std::vector<Vec2> points;
  double length_m = 0;
  for (const LonLat place : edit.line) {
    const Vec2 point = plan.projection.to_plane(place);
    length_m += points.empty() ? 0 : distance(points.back(), point);
    points.push_back(point);
  }
  if (length_m >= kShortestDrawnM && length_m <= kLongestDrawnM) return points;
  throw InputError(fmt::format("a new street must be from {} m to {} km long, and this one is {:.0f} m",
                               kShortestDrawnM, kLongestDrawnM / 1000, length_m));
}

}  // namespace

EditRecord draw_street(StreetPlan& plan, const Edit& edit, EditStage stage) {
  const std::vector<Vec2> points = drawn_points(plan, edit);
  PlanWay way = way_to_draw(edit, plan.driving_side);
  const std::vector<WayId> joinable = ways_on_the_ground(plan, is_path(way));
  EditRecord ends;
  const NodeId first = join_end(plan, joinable, points.front(), ends);
  const NodeId last = join_end(plan, joinable, points.back(), ends);
  if (!first && !last) {
    throw InputError(
        fmt::format("neither end of the new street is within {} m of a street on the ground", kJoinReachM));
  }
  const std::vector<WayId> crossable = ways_on_the_ground(plan, true);
  const auto add = [&](NodeId node) {
    if (way.nodes.empty() || distance(plan.nodes[way.nodes.back()].at, plan.nodes[node].at) > 0.1)
      way.nodes.push_back(node);
  };
  add(first ? first : add_drawn_node(plan, points.front()));
  for (size_t k = 1; k < points.size(); ++k) {
    const NodeId next = k + 1 == points.size() && last ? last : add_drawn_node(plan, points[k]);
    for (const NodeId node :
         cross_ways(plan, crossable, plan.nodes[way.nodes.back()].at, plan.nodes[next].at))
      add(node);
    add(next);
  }
  if (way.nodes.size() < 2) throw InputError("both ends of the new street join the same place");
  way.source_id = made_up_id(lerp(points[0], points[1], 0.5));
  if (stage == EditStage::kGoing) shut_lanes(way.section, Direction::kBoth, kMotor, plan.driving_side);
  const std::string what = !edit.name.empty() ? edit.name : is_path(way) ? "a new path" : "a new street";
  plan.ways.push_back(std::move(way));

  EditRecord record;
  note_part(plan, {WayId(plan.ways.size() - 1), 0, distances_along(plan, plan.ways.back()).back()}, record);
  for (const std::string& name : ends.streets) note_street(name, record);
  record.description = fmt::format("Build {}, {:.0f} m long, {} {}", what, record.length_m,
                                   ends.streets.size() == 2 ? "between" : "off", list_streets(ends.streets));
  return record;
}

}  // namespace boulevard::edits
