#include "routing/graph/vertex_cut.hpp"

namespace boulevard {

bool VertexCutter::cut(const Graph& graph, Span<const uint32_t> sources, Span<const uint32_t> sinks,
                       uint32_t most, Table<CutSide>& sides) {
  const uint32_t count = graph.vertices();
  fed_by_.assign(count, kNoIndex);
  is_sink_.assign(count, 0);
  for (const uint32_t sink : sinks) is_sink_[sink] = 1;

  uint32_t flow = 0;
  while (const uint32_t added = push_flow(graph, sources)) {
    flow += added;
    if (flow > most) return false;
  }

  // The last search found no path, so what it visited ends at the cut.
  sides.resize(count);
  for (uint32_t v = 0; v < count; ++v) {
    const bool entered = visits_[2 * v].root != kNoIndex;
    const bool passed = visits_[2 * v + 1].root != kNoIndex;
    sides[v] = entered ? CutSide::kCut : CutSide::kFar;
    if (passed) sides[v] = CutSide::kNear;
  }
  return true;
}

/// Grows a breadth-first tree from every source at once. The trees share nothing, so each may add a path.
uint32_t VertexCutter::push_flow(const Graph& graph, Span<const uint32_t> sources) {
  visits_.assign(size_t{2} * graph.vertices(), {});
  root_used_.assign(graph.vertices(), 0);
  queue_.clear();
  for (const uint32_t source : sources) visits_[2 * source].root = source;
  for (const uint32_t source : sources) {
    if (fed_by_[source] != kNoIndex) continue;
    visits_[2 * source + 1] = {2 * source, source};
    queue_.push_back(source);
  }

  uint32_t added = 0;
  for (uint32_t k = 0; k < queue_.count(); ++k) {
    const uint32_t v = queue_[k];
    const uint32_t out = 2 * v + 1;
    const uint32_t root = visits_[out].root;
    if (root_used_[root] != 0) continue;
    if (is_sink_[v] != 0) {
      augment(out);
      root_used_[root] = 1;
      ++added;
      continue;
    }
    visit(2 * v, out, root);
    for (const uint32_t next : graph.heads(v)) visit(2 * next, out, root);
  }
  return added;
}

/// Visits a way in, and the one way out that it leads to: its own if it is free, or else back against the
/// flow.
void VertexCutter::visit(uint32_t half, uint32_t parent, uint32_t root) {
  if (visits_[half].root != kNoIndex) return;
  visits_[half] = {parent, root};
  const uint32_t v = half / 2;
  const uint32_t next = fed_by_[v] == kNoIndex ? v : fed_by_[v];
  if (visits_[2 * next + 1].root != kNoIndex) return;
  visits_[2 * next + 1] = {half, root};
  queue_.push_back(next);
}

void VertexCutter::augment(uint32_t half) {
  while (half != kNoIndex) {
    const uint32_t in = visits_[half].parent;
    const uint32_t v = in / 2;
    half = visits_[in].parent;
    if (half == kNoIndex) {
      fed_by_[v] = v;
    } else {
      fed_by_[v] = half / 2 == v ? kNoIndex : half / 2;
    }
  }
}

}  // namespace boulevard
