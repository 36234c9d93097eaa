#pragma once

#include "routing/graph/graph.hpp"

namespace boulevard {

/// Says whether a path exists, without searching the graph. Threads may share it.
class Reach {
 public:
  explicit Reach(const Graph& graph);

  /// The strongly connected part. Arcs between parts always lead to a lower number.
  uint32_t part(uint32_t vertex) const { return part_[vertex]; }
  bool joins(uint32_t from_vertex, uint32_t to_vertex) const;

 private:
  void find_parts(const Graph& graph);
  void mark_largest(uint32_t largest);

  Table<uint32_t> part_;
  Table<uint64_t> links_;  ///< `keyed(from part, to part)`, sorted.
  Table<uint8_t> reaches_largest_;
  Table<uint8_t> reached_from_largest_;
};

}  // namespace boulevard
