#pragma once

#include <cstdint>
#include <vector>

#include "base/span.hpp"
#include "base/vec2.hpp"

namespace boulevard {

/// Milliseconds. Sums of integers are exact, so every method finds the same cost.
using Weight = uint32_t;

/// About 298 hours. No weight is greater, so the sum of two cannot overflow.
inline constexpr Weight kUnreachable = 1U << 30U;

/// A directed graph without weights, which may have loops and parallel arcs.
struct Graph {
  Table<uint32_t> first_arc = {0};  ///< By vertex, and one more.
  Table<uint32_t> head;             ///< By arc.
  Table<Vec2f> position;            ///< By vertex. It guides searches and cuts, and alters no cost.

  uint32_t vertices() const { return first_arc.count() - 1; }
  uint32_t arcs() const { return head.count(); }
  Span<const uint32_t> heads(uint32_t vertex) const {
    return head[Range{first_arc[vertex], first_arc[vertex + 1] - first_arc[vertex]}];
  }
  /// Ends a vertex, whose arcs are those added to `head` since the one before.
  void close_vertex(Vec2f at) {
    position.push_back(at);
    first_arc.push_back(head.count());
  }
};

/// The graph with every arc both ways, and without loops or parallel arcs.
Graph undirected(const Graph& graph);

/// A vertex at which a path may start or end, and what that adds to its cost.
struct Terminal {
  uint32_t vertex = 0;
  Weight cost = 0;
};

struct PathQuery {
  std::vector<Terminal> sources;
  std::vector<Terminal> targets;
};

struct GraphPath {
  Weight cost = kUnreachable;
  uint32_t source = kNoIndex;  ///< In `PathQuery::sources`.
  uint32_t target = kNoIndex;
  std::vector<uint32_t> arcs;
  uint32_t settled = 0;  ///< The vertices that a plain search took from its queue: a measure of its work.
};

/// The first of the cheapest terminals at a vertex.
uint32_t cheapest_at(const std::vector<Terminal>& terminals, uint32_t vertex);

}  // namespace boulevard
