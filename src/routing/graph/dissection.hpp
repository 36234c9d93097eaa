#pragma once

#include <vector>

#include "base/driver.hpp"
#include "routing/graph/graph.hpp"

namespace boulevard {

/// An order of the vertices in which each separator comes after the two parts that it separates.
struct Dissection {
  Table<uint32_t> order;  ///< The vertex of each rank.
  /// Runs of ranks, the lowest stage first. No path joins two runs of a stage but through a later stage, so
  /// they can be worked on side by side.
  std::vector<Table<Range>> stages;
};

/// Nested dissection of an undirected graph by inertial flow: cuts between the two ends of each part along a
/// few directions, and keeps the best cut. The result does not depend on the driver.
Dissection dissect(const Graph& graph, const Driver& driver);

}  // namespace boulevard
