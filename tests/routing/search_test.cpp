#include <gtest/gtest.h>

#include <algorithm>

#include "routing/graph/hierarchy.hpp"
#include "routing/graph/path_finder.hpp"
#include "routing/graph/plain_search.hpp"
#include "routing/graph/reach.hpp"
#include "routing/graph/vertex_cut.hpp"
#include "routing/random_graph.hpp"

namespace boulevard {
namespace {

/// Relaxes every arc until nothing changes: too plain to share a fault with the searches.
Weight cost_by_relaxation(const Graph& graph, const Table<Weight>& weights, const PathQuery& query) {
  Table<Weight> cost(graph.vertices(), kUnreachable);
  for (const Terminal& source : query.sources)
    cost[source.vertex] = std::min(cost[source.vertex], source.cost);
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t v = 0; v < graph.vertices(); ++v) {
      for (uint32_t arc = graph.first_arc[v]; arc < graph.first_arc[v + 1]; ++arc) {
        changed |= cost[v] + weights[arc] < cost[graph.head[arc]];
        cost[graph.head[arc]] = std::min(cost[graph.head[arc]], cost[v] + weights[arc]);
      }
    }
  }
  Weight best = kUnreachable;
  for (const Terminal& target : query.targets) best = std::min(best, cost[target.vertex] + target.cost);
  return best;
}

void expect_path(const Graph& graph, const Table<Weight>& weights, const PathQuery& query,
                 const GraphPath& path, Weight least) {
  ASSERT_EQ(path.cost, least);
  if (least == kUnreachable) return;
  uint32_t at = query.sources[path.source].vertex;
  Weight cost = query.sources[path.source].cost + query.targets[path.target].cost;
  for (const uint32_t arc : path.arcs) {
    ASSERT_TRUE(arc >= graph.first_arc[at] && arc < graph.first_arc[at + 1]);
    at = graph.head[arc];
    cost += weights[arc];
  }
  EXPECT_EQ(at, query.targets[path.target].vertex);
  EXPECT_EQ(cost, least);
}

TEST(PlainSearch, FindsTheCheapestPathWithOrWithoutAnEstimate) {
  for (uint32_t seed = 1; seed <= 8; ++seed) {
    const Graph graph = random_graph(seed, 9, 0.7F);
    const Table<Weight> weights = random_weights(graph, seed);
    const float weight_per_m = least_weight_per_m(graph, weights);
    EXPECT_GT(weight_per_m, 99);
    Random random(seed, 0, purpose("test queries"));
    for (int k = 0; k < 25; ++k) {
      const PathQuery query = random_query(graph, random);
      const Weight least = cost_by_relaxation(graph, weights, query);
      expect_path(graph, weights, query, plain_search(graph, weights, query), least);
      expect_path(graph, weights, query, plain_search(graph, weights, query, weight_per_m), least);
    }
  }
}

TEST(Hierarchy, AgreesWithDijkstraUnderEachNewSetOfWeights) {
  uint32_t unreachable = 0;
  for (uint32_t seed = 1; seed <= 24; ++seed) {
    const Graph graph = random_graph(seed, seed, seed % 2 == 0 ? 0.5F : 0.85F);
    const Hierarchy hierarchy = contract(graph, Driver());
    HierarchyWeights customised;
    Random random(seed, 0, purpose("test queries"));
    for (uint32_t edition = 0; edition < 3; ++edition) {
      const Table<Weight> weights = random_weights(graph, mix(seed, edition));
      customise(hierarchy, weights, Driver(), customised);
      for (int k = 0; k < 30; ++k) {
        const PathQuery query = random_query(graph, random);
        const Weight least = plain_search(graph, weights, query).cost;
        expect_path(graph, weights, query, hierarchy_search(hierarchy, customised, query), least);
        unreachable += least == kUnreachable ? 1 : 0;
      }
    }
  }
  EXPECT_GT(unreachable, 20U);
}

TEST(Hierarchy, OfNothingIsEmpty) {
  const Hierarchy hierarchy = contract(Graph(), Driver());
  HierarchyWeights customised;
  customise(hierarchy, {}, Driver(), customised);
  EXPECT_EQ(hierarchy_search(hierarchy, customised, {}).cost, kUnreachable);
}

TEST(SlowHierarchy, IsTheSameOnAnyThreads) {
  const Graph graph = random_graph(1, 92, 0.7F);
  const Table<Weight> weights = random_weights(graph, 1);
  const Hierarchy serial = contract(graph, Driver(1));
  const Hierarchy parallel = contract(graph, Driver(3));
  EXPECT_EQ(serial.rank, parallel.rank);
  HierarchyWeights one;
  HierarchyWeights other;
  customise(serial, weights, Driver(1), one);
  customise(parallel, weights, Driver(3), other);
  EXPECT_EQ(one.weight, other.weight);
}

bool parts_them(const Graph& graph, uint32_t removed, const Table<uint32_t>& sources,
                const Table<uint32_t>& sinks) {
  uint32_t seen = removed;
  Table<uint32_t> open = sources;
  while (!open.empty()) {
    const uint32_t v = open.back();
    open.pop_back();
    if ((seen >> v & 1U) != 0) continue;
    seen |= 1U << v;
    if (std::count(sinks.begin(), sinks.end(), v) > 0) return false;
    for (const uint32_t next : graph.heads(v)) open.push_back(next);
  }
  return true;
}

TEST(VertexCut, PartsTheEndsAndNoSmallerSetDoes) {
  const Table<uint32_t> sources = {0, 1, 2, 3};
  const Table<uint32_t> sinks = {12, 13, 14, 15};
  VertexCutter cutter;
  for (uint32_t seed = 1; seed <= 40; ++seed) {
    const Graph graph = undirected(random_graph(seed, 4, 0.5F));
    Table<CutSide> sides;
    ASSERT_TRUE(cutter.cut(graph, sources, sinks, 16, sides));
    uint32_t cut = 0;
    for (uint32_t v = 0; v < 16; ++v) cut |= sides[v] == CutSide::kCut ? 1U << v : 0;
    EXPECT_TRUE(parts_them(graph, cut, sources, sinks));
    for (uint32_t fewer = 0; fewer < 1U << 16U; ++fewer) {
      if (__builtin_popcount(fewer) + 1 != __builtin_popcount(cut)) continue;
      ASSERT_FALSE(parts_them(graph, fewer, sources, sinks)) << seed;
    }
  }
}

TEST(Reach, KnowsWhetherASearchWouldFindAPath) {
  for (uint32_t seed = 1; seed <= 12; ++seed) {
    const Graph graph = random_graph(seed, 7, 0.3F + 0.04F * static_cast<float>(seed));
    const Table<Weight> weights = random_weights(graph, seed);
    const Reach reach(graph);
    for (uint32_t from = 0; from < graph.vertices(); ++from) {
      for (uint32_t to = 0; to < graph.vertices(); ++to) {
        const bool found = plain_search(graph, weights, {{{from, 0}}, {{to, 0}}}).cost < kUnreachable;
        ASSERT_EQ(reach.joins(from, to), found) << seed << ": " << from << " to " << to;
      }
    }
  }
}

TEST(PathFinder, BuildsAHierarchyOnlyForManyLongSearchesAndFindsTheSameCosts) {
  const Graph graph = random_graph(3, 45, 0.85F);
  const Table<Weight> weights = random_weights(graph, 3);
  PathFinder finder(graph, 1);
  finder.set_weights(0, weights);
  Table<PathFinder::Job> near;
  Table<PathFinder::Job> far;
  for (uint32_t k = 0; k < 600; ++k) {
    near.push_back({{{{k, 0}}, {{k, 0}}}, 0});
    far.push_back({{{{k % 90, 0}}, {{graph.vertices() - 1 - k / 7, 0}}}, 0});
  }
  finder.find(near, Driver());
  finder.find(far[Range{0, 10}], Driver());
  EXPECT_FALSE(finder.has_hierarchy());

  const std::vector<GraphPath> paths = finder.find(far, Driver(2));
  EXPECT_TRUE(finder.has_hierarchy());
  for (uint32_t k = 0; k < far.count(); k += 10) {
    expect_path(graph, weights, far[k].query, paths[k], plain_search(graph, weights, far[k].query).cost);
  }
}

}  // namespace
}  // namespace boulevard
