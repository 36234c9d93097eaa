#pragma once

#include "base/random.hpp"
#include "routing/graph/graph.hpp"

namespace boulevard {

/// A grid with arcs left out and a few added anywhere: so it has one-way arcs, parts that are cut off, loops
/// and parallel arcs.
inline Graph random_graph(uint64_t seed, uint32_t side, float kept_share) {
  Random random(seed, 0, purpose("test graph"));
  Graph graph;
  for (uint32_t row = 0; row < side; ++row) {
    for (uint32_t column = 0; column < side; ++column) {
      const uint32_t v = row * side + column;
      if (column > 0 && random.chance(kept_share)) graph.head.push_back(v - 1);
      if (column + 1 < side && random.chance(kept_share)) graph.head.push_back(v + 1);
      if (row > 0 && random.chance(kept_share)) graph.head.push_back(v - side);
      if (row + 1 < side && random.chance(kept_share)) graph.head.push_back(v + side);
      if (random.chance(0.01F)) graph.head.push_back(random.below(side * side));
      if (random.chance(0.02F)) graph.head.push_back(v);
      if (row > 0 && random.chance(0.05F)) graph.head.push_back(v - side);
      graph.close_vertex(Vec2f{static_cast<float>(column), static_cast<float>(row)} * 100.0F);
    }
  }
  return graph;
}

/// From one to two seconds for each ten metres between an arc's ends, and one more.
inline Table<Weight> random_weights(const Graph& graph, uint64_t seed) {
  Random random(seed, 0, purpose("test weights"));
  Table<Weight> weights;
  for (uint32_t v = 0; v < graph.vertices(); ++v) {
    for (const uint32_t head : graph.heads(v)) {
      const float span_m = distance(graph.position[v], graph.position[head]);
      weights.push_back(1000 + static_cast<Weight>(span_m * random.between(100, 200)));
    }
  }
  return weights;
}

inline PathQuery random_query(const Graph& graph, Random& random) {
  PathQuery query;
  for (std::vector<Terminal>* terminals : {&query.sources, &query.targets}) {
    for (uint32_t count = 1 + random.below(3); count > 0; --count) {
      terminals->push_back({random.below(graph.vertices()), random.below(20'000)});
    }
  }
  return query;
}

}  // namespace boulevard
