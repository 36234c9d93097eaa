#include "routing/graph/reach.hpp"

#include <algorithm>
#include <set>

#include "base/driver.hpp"

namespace boulevard {

Reach::Reach(const Graph& graph) {
  find_parts(graph);
  if (part_.empty()) return;
  Table<uint32_t> sizes(*std::max_element(part_.begin(), part_.end()) + 1);
  for (uint32_t v = 0; v < graph.vertices(); ++v) {
    ++sizes[part_[v]];
    for (const uint32_t head : graph.heads(v)) {
      if (part_[head] != part_[v]) links_.push_back(keyed(part_[v], part_[head]));
    }
  }
  std::sort(links_.begin(), links_.end());
  reaches_largest_.resize(sizes.size());
  reached_from_largest_.resize(sizes.size());
  mark_largest(static_cast<uint32_t>(std::max_element(sizes.begin(), sizes.end()) - sizes.begin()));
}

void Reach::mark_largest(uint32_t largest) {
  reaches_largest_[largest] = reached_from_largest_[largest] = 1;
  for (const uint64_t link : links_) reaches_largest_[key_of(link)] |= reaches_largest_[index_of(link)];
  for (uint32_t k = links_.count(); k-- > 0;) {
    reached_from_largest_[index_of(links_[k])] |= reached_from_largest_[key_of(links_[k])];
  }
}

bool Reach::joins(uint32_t from_vertex, uint32_t to_vertex) const {
  const uint32_t from = part_[from_vertex];
  const uint32_t to = part_[to_vertex];
  if (from == to || (reaches_largest_[from] != 0 && reached_from_largest_[to] != 0)) return true;
  std::set<uint32_t> open = {from};
  while (!open.empty() && *open.rbegin() > to) {
    const uint32_t part = *open.rbegin();
    open.erase(part);
    // Whatever the largest part leads to is marked, so the search never goes on through it.
    if (reached_from_largest_[part] > reached_from_largest_[to]) continue;
    auto link = std::lower_bound(links_.begin(), links_.end(), keyed(part, 0));
    for (; link != links_.end() && key_of(*link) == part; ++link) open.insert(index_of(*link));
  }
  return open.count(to) != 0;
}

/// Tarjan's algorithm, on a stack of its own since a city is deeper than the call stack.
void Reach::find_parts(const Graph& graph) {
  struct Call {
    uint32_t vertex;
    uint32_t arc;
    uint32_t low;
  };
  part_.assign(graph.vertices(), kNoIndex);
  Table<uint32_t> depth(graph.vertices(), kNoIndex);
  Table<uint32_t> open;
  Table<Call> calls;
  uint32_t parts = 0;
  const auto enter = [&](uint32_t v) {
    depth[v] = open.count();
    open.push_back(v);
    calls.push_back({v, graph.first_arc[v], depth[v]});
  };
  const auto leave = [&] {
    const Call done = calls.back();
    calls.pop_back();
    if (done.low < depth[done.vertex]) {
      calls.back().low = std::min(calls.back().low, done.low);
      return;
    }
    for (; open.count() > done.low; open.pop_back()) part_[open.back()] = parts;
    ++parts;
  };
  for (uint32_t root = 0; root < graph.vertices(); ++root) {
    if (depth[root] == kNoIndex) enter(root);
    while (!calls.empty()) {
      Call& call = calls.back();
      if (call.arc == graph.first_arc[call.vertex + 1]) {
        leave();
        continue;
      }
      const uint32_t next = graph.head[call.arc++];
      if (depth[next] == kNoIndex) {
        enter(next);
      } else if (part_[next] == kNoIndex) {
        call.low = std::min(call.low, depth[next]);
      }
    }
  }
}

}  // namespace boulevard
