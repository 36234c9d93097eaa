#include "plan/edits/way_graph.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>

#include "base/maths.hpp"
#include "plan/edits/lanes.hpp"

namespace boulevard::edits {
namespace {

constexpr double kAlongHeading = 0.5;  ///< The cosine of 60 degrees.
constexpr double kAgainstTrafficM = 20;
constexpr double kRightOnItM = 1;    ///< A point this near means the street, whichever way its traffic goes.
constexpr double kUndergroundM = 1;  ///< Of two streets, one above the other, a point means the upper.
constexpr double kOtherStreetCost = 1.5;
/// A path's end that overshoots a junction by less does not take in the street beyond.
constexpr double kOvershootM = 8;

double handicap_m(const PlanWay& way, Vec2 span, double away_m, const std::optional<Vec2>& heading) {
  const double level_m = way.level < 0 ? kUndergroundM : 0;
  if (!heading) return level_m;
  const double agreement = dot(unit(span), *heading);
  if (std::fabs(agreement) < kAlongHeading) return 1e9;
  const Direction direction = agreement > 0 ? Direction::kForward : Direction::kBackward;
  return level_m + (has_lanes(way.section, direction) || away_m < kRightOnItM ? 0 : kAgainstTrafficM);
}

void drop_overshoots(std::vector<WayPart>& parts) {
  const auto is_slight = [](const WayPart& part) { return part.to_m - part.from_m < kOvershootM; };
  if (parts.size() > 1 && is_slight(parts.back())) parts.pop_back();
  if (parts.size() > 1 && is_slight(parts.front())) parts.erase(parts.begin());
}

}  // namespace

std::vector<double> distances_along(const StreetPlan& plan, const PlanWay& way) {
  std::vector<double> along_m = {0};
  for (size_t k = 1; k < way.nodes.size(); ++k)
    along_m.push_back(along_m.back() +
                      distance(plan.nodes[way.nodes[k - 1]].at, plan.nodes[way.nodes[k]].at));
  return along_m;
}

Vec2 foot_on(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 span = to - from;
  return lerp(from, to, maths::clamp(dot(point - from, span) / maths::max(dot(span, span), 1e-12), 0.0, 1.0));
}

std::optional<Foot> nearest_foot(const StreetPlan& plan, const std::vector<WayId>& ways, Vec2 point,
                                 const std::optional<Vec2>& heading) {
  std::optional<Foot> best;
  double least_m = 1e9;
  for (const WayId id : ways) {
    const PlanWay& way = plan.ways[id];
    for (uint32_t k = 0; k + 1 < way.nodes.size(); ++k) {
      const Vec2 from = plan.nodes[way.nodes[k]].at;
      const Vec2 to = plan.nodes[way.nodes[k + 1]].at;
      const Vec2 at = foot_on(from, to, point);
      const double away_m = distance(at, point);
      if (!(away_m < least_m && away_m + handicap_m(way, to - from, away_m, heading) < least_m)) continue;
      least_m = away_m + handicap_m(way, to - from, away_m, heading);
      best = {{id, k}, at, distance(from, at), away_m};
    }
  }
  if (best) best->along_m += distances_along(plan, plan.ways[best->edge.way])[best->edge.index];
  return best;
}

WayGraph::WayGraph(const StreetPlan& plan, const std::vector<WayId>& ways)
    : plan_(plan), first_(plan.nodes.size() + 1) {
  const auto each_end = [&](const auto& visit) {
    for (const WayId way : ways) {
      for (uint32_t k = 0; k + 1 < plan.ways[way].nodes.size(); ++k) {
        for (const bool far : {false, true}) visit(Edge{way, k}, end_of({way, k}, far));
      }
    }
  };
  each_end([&](Edge /*edge*/, NodeId node) { ++first_[node]; });
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  edges_.resize(first_.back());
  each_end([&](Edge edge, NodeId node) { edges_[--first_[node]] = edge; });
}

void WayGraph::add_stretch(std::vector<WayPart>& parts, WayId way, double from_m, double to_m) {
  if (from_m == to_m) return;
  const bool reversed = to_m < from_m;
  if (!parts.empty() && parts.back().way == way && parts.back().reversed == reversed) {
    double& end_m = reversed ? parts.back().from_m : parts.back().to_m;
    if (end_m == from_m) {
      end_m = to_m;
      return;
    }
  }
  parts.push_back({way, maths::min(from_m, to_m), maths::max(from_m, to_m), Direction::kBoth, reversed});
}

void WayGraph::add_edge(std::vector<WayPart>& parts, Edge edge, NodeId from) const {
  const std::vector<double> along_m = distances_along(plan_, plan_.ways[edge.way]);
  const uint32_t back = end_of(edge, false) == from ? 0 : 1;
  add_stretch(parts, edge.way, along_m[edge.index + back], along_m[edge.index + 1 - back]);
}

std::vector<WayPart> WayGraph::block_of(Edge edge) const {
  const auto step_on = [&](Edge& here, NodeId& node) {
    const Span<const Edge> edges = edges_at(node);
    if (edges.size() != 2) return false;
    const Edge next = edges[edges[0] == here ? 1 : 0];
    if (plan_.ways[next.way].name != plan_.ways[edge.way].name) return false;
    here = next;
    node = end_of(next, end_of(next, false) == node);
    return true;
  };
  Edge first = edge;
  NodeId start = end_of(edge, false);
  while (step_on(first, start) && first != edge) continue;

  std::vector<WayPart> parts;
  Edge here = first;
  NodeId node = end_of(first, end_of(first, false) == start);
  do {
    add_edge(parts, here, start);
    start = node;
  } while (step_on(here, node) && here != first);
  return parts;
}

std::vector<WayPart> WayGraph::path_between(const Foot& from, const Foot& to) const {
  std::vector<WayPart> parts;
  if (from.edge == to.edge) {
    add_stretch(parts, from.edge.way, from.along_m, to.along_m);
    return parts;
  }
  // Searched from the far end, so that each node knows its way on.
  using Entry = std::pair<double, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  Table<double> cost_m(plan_.nodes.size(), 1e30);
  Table<Edge> way_on(plan_.nodes.size());
  const auto reach = [&](NodeId node, Edge edge, double at_cost_m) {
    if (at_cost_m >= cost_m[node]) return;
    cost_m[node] = at_cost_m;
    way_on[node] = edge;
    queue.emplace(at_cost_m, node.index);
  };
  const auto total_m = [&](const Foot& foot, bool far) {
    return distance(foot.at, plan_.nodes[end_of(foot.edge, far)].at);
  };
  const auto start_cost_m = [&](bool far) { return cost_m[end_of(from.edge, far)] + total_m(from, far); };
  for (const bool far : {false, true}) reach(end_of(to.edge, far), to.edge, total_m(to, far));
  while (!queue.empty() && queue.top().first < maths::min(start_cost_m(false), start_cost_m(true))) {
    const auto [so_far_m, index] = queue.top();
    queue.pop();
    if (so_far_m > cost_m[index]) continue;
    for (const Edge edge : edges_at(NodeId(index))) {
      const std::string& name = plan_.ways[edge.way].name;
      const bool own = name == plan_.ways[from.edge.way].name || name == plan_.ways[to.edge.way].name;
      const NodeId next = end_of(edge, end_of(edge, false).index == index);
      const double length_m = distance(plan_.nodes[index].at, plan_.nodes[next].at);
      reach(next, edge, so_far_m + length_m * (own ? 1 : kOtherStreetCost));
    }
  }
  const bool far = start_cost_m(true) < start_cost_m(false);
  NodeId node = end_of(from.edge, far);
  if (!way_on[node].way) return parts;
  const auto node_m = [&](Edge edge) {
    return distances_along(plan_, plan_.ways[edge.way])[edge.index + (end_of(edge, false) == node ? 0 : 1)];
  };
  add_stretch(parts, from.edge.way, from.along_m, node_m(from.edge));
  for (Edge edge = way_on[node]; edge != to.edge; edge = way_on[node]) {
    add_edge(parts, edge, node);
    node = end_of(edge, end_of(edge, false) == node);
  }
  add_stretch(parts, to.edge.way, node_m(to.edge), to.along_m);
  drop_overshoots(parts);
  return parts;
}

}  // namespace boulevard::edits
