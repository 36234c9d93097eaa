#pragma once

#include <optional>
#include <vector>

#include "plan/edits/locator.hpp"

namespace boulevard::edits {

/// The straight piece of a way that starts at its `index`-th node.
struct Edge {
  WayId way;
  uint32_t index = 0;

  friend bool operator==(const Edge&, const Edge&) = default;
};

/// The place on some ways that is nearest to a point.
struct Foot {
  Edge edge;
  Vec2 at;
  double along_m = 0;  ///< Along the way.
  double distance_m = 0;
};

/// The distance along a way to each of its nodes.
std::vector<double> distances_along(const StreetPlan& plan, const PlanWay& way);

/// The point of the piece from `from` to `to` that is nearest to `point`.
Vec2 foot_on(Vec2 from, Vec2 to, Vec2 point);

/// With a heading, pieces that lie across it are passed over, and those with no lane that way count as
/// farther.
std::optional<Foot> nearest_foot(const StreetPlan& plan, const std::vector<WayId>& ways, Vec2 point,
                                 const std::optional<Vec2>& heading = {});

/// How some ways of a plan meet. It borrows the plan.
class WayGraph {
 public:
  WayGraph(const StreetPlan& plan, const std::vector<WayId>& ways);

  Span<const Edge> edges_at(NodeId node) const {
    return edges_[Range{first_[node], first_[node.index + 1] - first_[node]}];
  }

  /// All that the edge runs on to, under one name, without meeting another street. In order, the edge's way
  /// being forward.
  std::vector<WayPart> block_of(Edge edge) const;
  /// The shortest way, whatever the traffic's direction, favouring the streets that it starts and ends on.
  /// Empty if there is none.
  std::vector<WayPart> path_between(const Foot& from, const Foot& to) const;

 private:
  NodeId end_of(Edge edge, bool far) const { return plan_.ways[edge.way].nodes[edge.index + (far ? 1 : 0)]; }
  /// Lengthens the last part or adds one, by the stretch from one distance along a way to another.
  static void add_stretch(std::vector<WayPart>& parts, WayId way, double from_m, double to_m);
  void add_edge(std::vector<WayPart>& parts, Edge edge, NodeId from) const;

  const StreetPlan& plan_;
  Table<uint32_t> first_;
  Table<Edge> edges_;
};

}  // namespace boulevard::edits
