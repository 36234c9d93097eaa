#pragma once

#include <array>
#include <vector>

#include "base/driver.hpp"
#include "routing/graph/graph.hpp"

/// Customisable contraction hierarchies, in three steps: `contract` once for a graph, `customise` for each
/// set of weights, and `hierarchy_search` for each path.
namespace boulevard {

/// The links between each rank and higher ranks, in one direction of travel. A link is an arc of the graph,
/// or a shortcut through lower ranks, or both.
struct UpwardLinks {
  /// Two links that meet at a lower rank: one of the other direction, which comes down from this rank, and
  /// each of `onward`, which go up from there to ranks above this one.
  struct Detour {
    uint32_t down = 0;
    Range onward;
  };

  Table<uint32_t> first = {0};  ///< By rank, and one more.
  Table<uint32_t> upper;        ///< By link; rising within each rank's links.
  Table<uint32_t> lower;
  Table<uint32_t> first_detour = {0};  ///< By rank, and one more.
  Table<Detour> detours;
  Table<uint32_t> first_arc = {0};  ///< By rank, and one more.
  Table<uint64_t> arcs;  ///< `keyed(link, arc)` for each arc of the graph that runs in this direction.
};

inline constexpr uint32_t kAway = 0;     ///< Travel from the lower rank to the upper.
inline constexpr uint32_t kTowards = 1;  ///< Travel from the upper rank to the lower.

/// Holds only links that can be travelled, which on a graph of turns is about half of them.
struct Hierarchy {
  Table<uint32_t> rank;    ///< By vertex.
  Table<uint32_t> vertex;  ///< By rank.
  /// By rank, in the elimination tree. Every link leads from a rank to one of its ancestors.
  Table<uint32_t> parent;
  std::array<UpwardLinks, 2> links;
  std::vector<Table<Range>> stages;  ///< As in `Dissection`.
};

struct HierarchyWeights {
  /// What a link stands for: a `kTowards` link and then a `kAway` link; or, if `towards` is `kNoIndex`, the
  /// arc `away`.
  struct Halves {
    uint32_t towards = kNoIndex;
    uint32_t away = kNoIndex;
  };

  std::array<Table<Weight>, 2> weight;
  std::array<Table<Halves>, 2> halves;
};

Hierarchy contract(const Graph& graph, const Driver& driver);

/// Reuses the memory of `result`.
void customise(const Hierarchy& hierarchy, Span<const Weight> weights, const Driver& driver,
               HierarchyWeights& result);

GraphPath hierarchy_search(const Hierarchy& hierarchy, const HierarchyWeights& weights,
                           const PathQuery& query);

}  // namespace boulevard
