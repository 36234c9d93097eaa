#include <algorithm>

#include "routing/graph/dissection.hpp"
#include "routing/graph/hierarchy.hpp"

namespace boulevard {
namespace {

/// By Liu's algorithm, which shortens the paths to each root as it goes.
Table<uint32_t> elimination_tree(const Graph& both_ways, const Hierarchy& hierarchy) {
  Table<uint32_t> parent(both_ways.vertices(), kNoIndex);
  Table<uint32_t> ancestor(both_ways.vertices(), kNoIndex);
  for (uint32_t rank = 0; rank < both_ways.vertices(); ++rank) {
    for (const uint32_t neighbour : both_ways.heads(hierarchy.vertex[rank])) {
      for (uint32_t at = hierarchy.rank[neighbour]; at < rank;) {
        const uint32_t next = ancestor[at];
        ancestor[at] = rank;
        if (next == kNoIndex) parent[at] = rank;
        at = next;
      }
    }
  }
  return parent;
}

struct RankedArc {
  uint32_t upper = 0;
  uint32_t arc = 0;
};

/// Finds the links of one direction, rank by rank from the lowest.
class LinkFinder {
 public:
  LinkFinder(const Graph& graph, const Table<uint32_t>& rank, uint32_t direction)
      : arcs_(graph.vertices()), from_below_(graph.vertices()), linked_to_(graph.vertices(), kNoIndex) {
    for (uint32_t v = 0; v < graph.vertices(); ++v) {
      for (uint32_t arc = graph.first_arc[v]; arc < graph.first_arc[v + 1]; ++arc) {
        const uint32_t lower = rank[direction == kAway ? v : graph.head[arc]];
        const uint32_t upper = rank[direction == kAway ? graph.head[arc] : v];
        if (lower < upper) arcs_[lower].push_back({upper, arc});
      }
    }
  }

  /// `other` finds the opposite direction, and has done every lower rank.
  void add_rank(uint32_t rank, const LinkFinder& other) {
    const uint32_t first = links_.upper.count();
    for (const RankedArc& arc : arcs_[rank]) link(rank, arc.upper);
    for (const uint32_t down : other.from_below_[rank]) {
      const Range onward = links_above(other.links_.lower[down], rank);
      if (onward.count == 0) continue;
      links_.detours.push_back({down, onward});
      for (uint32_t k = 0; k < onward.count; ++k) link(rank, links_.upper[onward.first + k]);
    }
    std::sort(links_.upper.begin() + first, links_.upper.end());
    links_.lower.resize(links_.upper.size(), rank);
    links_.first.push_back(links_.upper.count());
    links_.first_detour.push_back(links_.detours.count());

    for (uint32_t k = first; k < links_.upper.count(); ++k) from_below_[links_.upper[k]].push_back(k);
    for (const RankedArc& arc : arcs_[rank]) {
      links_.arcs.push_back(keyed(links_above(rank, arc.upper - 1).first, arc.arc));
    }
    links_.first_arc.push_back(links_.arcs.count());
  }

  UpwardLinks take() { return std::move(links_); }

 private:
  void link(uint32_t rank, uint32_t upper) {
    if (linked_to_[upper] == rank) return;
    linked_to_[upper] = rank;
    links_.upper.push_back(upper);
  }

  Range links_above(uint32_t lower, uint32_t rank) const {
    const uint32_t* all = links_.upper.data();
    const uint32_t end = links_.first[lower + 1];
    const auto first =
        static_cast<uint32_t>(std::upper_bound(all + links_.first[lower], all + end, rank) - all);
    return {first, end - first};
  }

  UpwardLinks links_;
  Table<Table<RankedArc>> arcs_;       ///< By lower rank.
  Table<Table<uint32_t>> from_below_;  ///< Links by upper rank.
  Table<uint32_t> linked_to_;          ///< The last rank that was given a link to each.
};

}  // namespace

Hierarchy contract(const Graph& graph, const Driver& driver) {
  const Graph both_ways = undirected(graph);
  Dissection dissection = dissect(both_ways, driver);
  Hierarchy hierarchy;
  hierarchy.vertex = std::move(dissection.order);
  hierarchy.stages = std::move(dissection.stages);
  hierarchy.rank.resize(graph.vertices());
  for (uint32_t rank = 0; rank < graph.vertices(); ++rank) hierarchy.rank[hierarchy.vertex[rank]] = rank;
  hierarchy.parent = elimination_tree(both_ways, hierarchy);

  LinkFinder away(graph, hierarchy.rank, kAway);
  LinkFinder towards(graph, hierarchy.rank, kTowards);
  for (uint32_t rank = 0; rank < graph.vertices(); ++rank) {
    away.add_rank(rank, towards);
    towards.add_rank(rank, away);
  }
  hierarchy.links = {away.take(), towards.take()};
  return hierarchy;
}

}  // namespace boulevard
