#pragma once

#include "routing/graph/graph.hpp"

namespace boulevard {

/// The least weight of any arc for each metre between its ends, less a margin for rounding.
float least_weight_per_m(const Graph& graph, Span<const Weight> weights);

/// A*, which needs no preprocessing. It is exact for any `weight_per_m` up to `least_weight_per_m`; with 0 it
/// is Dijkstra's algorithm, the oracle for the hierarchy.
GraphPath plain_search(const Graph& graph, Span<const Weight> weights, const PathQuery& query,
                       float weight_per_m = 0);

}  // namespace boulevard
