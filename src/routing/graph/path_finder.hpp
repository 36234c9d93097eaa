#pragma once

#include <memory>
#include <vector>

#include "routing/graph/hierarchy.hpp"

namespace boulevard {

/// Finds cheapest paths in one graph under several sets of weights, by whichever method costs less. It starts
/// with A*, and builds or customises a hierarchy once A* has wasted as much work as that takes. So a few
/// trips, or short ones, pay for no preprocessing. Work is counted and never timed, so the choice is the same
/// on every machine. Copies share the hierarchy.
class PathFinder {
 public:
  struct Job {
    PathQuery query;
    uint32_t metric = 0;
  };

  /// Borrows the graph.
  PathFinder(const Graph& graph, uint32_t metrics);

  /// Each is at least 1 and below `kUnreachable`.
  void set_weights(uint32_t metric, Table<Weight> weights);
  const Table<Weight>& weights(uint32_t metric) const { return metrics_[metric].weights; }

  std::vector<GraphPath> find(Span<const Job> jobs, const Driver& driver);

  bool has_hierarchy() const { return hierarchy_ != nullptr; }

 private:
  struct Metric {
    Table<Weight> weights;
    float weight_per_m = -1;  ///< Negative until A* needs it.
    HierarchyWeights customised;
    bool is_customised = false;
    uint32_t uses = 0;
    uint32_t earlier_uses = 0;  ///< Of the weights before these, which foretells the use of these.
  };

  void prepare(Metric& metric, const Driver& driver);
  void account(const GraphPath& path);

  const Graph* graph_;
  std::vector<Metric> metrics_;
  std::shared_ptr<const Hierarchy> hierarchy_;
  uint64_t plain_searches_ = 0;
  uint64_t wasted_ = 0;  ///< Vertices that A* settled beyond the worth of a search in the hierarchy.
};

}  // namespace boulevard
