#pragma once

#include "routing/graph/graph.hpp"

namespace boulevard {

enum class CutSide : uint8_t { kNear, kFar, kCut };

/// The fewest vertices of an undirected graph whose removal parts the sources from the sinks. It may take
/// sources and sinks themselves. An object keeps its memory from one call to the next.
class VertexCutter {
 public:
  /// Gives up, and returns false, on finding that the cut has more than `most` vertices.
  bool cut(const Graph& graph, Span<const uint32_t> sources, Span<const uint32_t> sinks, uint32_t most,
           Table<CutSide>& sides);

 private:
  struct Visit {
    uint32_t parent = kNoIndex;
    uint32_t root = kNoIndex;
  };

  uint32_t push_flow(const Graph& graph, Span<const uint32_t> sources);
  void visit(uint32_t half, uint32_t parent, uint32_t root);
  void augment(uint32_t half);

  /// One unit of flow may pass through a vertex, from its way in (half 2v) to its way out (half 2v + 1).
  /// This holds where the unit comes from: a neighbour, the vertex itself for a source, or `kNoIndex`.
  Table<uint32_t> fed_by_;
  Table<uint8_t> is_sink_;
  Table<uint8_t> root_used_;
  Table<Visit> visits_;  ///< By half.
  Table<uint32_t> queue_;
};

}  // namespace boulevard
