#pragma once

#include <cstdint>

#include "plan/street_plan.hpp"

namespace boulevard::streets {

/// A piece of a way between two nodes in a row, taken in one direction.
struct Step {
  uint32_t index = kNoIndex;

  bool forward() const { return index % 2 == 0; }  ///< In the order of the way's nodes.
  Step back() const { return {index ^ 1U}; }
  friend bool operator==(Step a, Step b) { return a.index == b.index; }
};

/// The ways that carry motor traffic, node by node. Where several run between the same two nodes, one is
/// kept.
class SegmentGraph {
 public:
  SegmentGraph(const StreetPlan& plan, Warnings& warnings);

  uint32_t step_count() const { return segments_.count() * 2; }
  WayId way(Step step) const { return segments_[step.index / 2].way; }
  NodeId from(Step step) const { return to(step.back()); }
  NodeId to(Step step) const {
    return step.forward() ? segments_[step.index / 2].to : segments_[step.index / 2].from;
  }
  Span<const Step> leaving(NodeId node) const {
    return steps_[Range{first_[node.index], first_[node.index + 1] - first_[node.index]}];
  }
  /// The way on from a step that ends at a node with two segments.
  Step after(Step step) const {
    const Span<const Step> steps = leaving(to(step));
    return steps[0] == step.back() ? steps[1] : steps[0];
  }

 private:
  struct Segment {
    WayId way;
    NodeId from;
    NodeId to;
  };

  void index_nodes(uint32_t node_count);
  bool drop_doubles(const StreetPlan& plan, Warnings& warnings);

  Table<Segment> segments_;
  Table<uint32_t> first_;
  Table<Step> steps_;
};

}  // namespace boulevard::streets
