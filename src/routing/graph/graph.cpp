#include "routing/graph/graph.hpp"

namespace boulevard {

Graph undirected(const Graph& graph) {
  Table<uint32_t> next(graph.vertices() + 1);
  for (const uint32_t head : graph.head) ++next[head + 1];
  for (uint32_t v = 0; v < graph.vertices(); ++v) next[v + 1] += next[v];
  const Table<uint32_t> first_in = next;
  Table<uint32_t> tails(graph.arcs());
  for (uint32_t v = 0; v < graph.vertices(); ++v) {
    for (const uint32_t head : graph.heads(v)) tails[next[head]++] = v;
  }

  Graph both;
  Table<uint32_t> last_seen_from(graph.vertices(), kNoIndex);
  for (uint32_t v = 0; v < graph.vertices(); ++v) {
    last_seen_from[v] = v;
    const auto join = [&](uint32_t other) {
      if (last_seen_from[other] != v) both.head.push_back(other);
      last_seen_from[other] = v;
    };
    for (const uint32_t head : graph.heads(v)) join(head);
    for (uint32_t k = first_in[v]; k < first_in[v + 1]; ++k) join(tails[k]);
    both.close_vertex(graph.position[v]);
  }
  return both;
}

uint32_t cheapest_at(const std::vector<Terminal>& terminals, uint32_t vertex) {
  uint32_t best = kNoIndex;
  for (uint32_t k = 0; k < terminals.size(); ++k) {
    if (terminals[k].vertex != vertex) continue;
    if (best == kNoIndex || terminals[k].cost < terminals[best].cost) best = k;
  }
  return best;
}

}  // namespace boulevard
