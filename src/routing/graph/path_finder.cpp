#include "routing/graph/path_finder.hpp"

#include <algorithm>

#include "routing/graph/plain_search.hpp"

namespace boulevard {
namespace {

// What the hierarchy's steps cost on city maps, in vertices settled by A*.
constexpr uint32_t kSearchWorth = 150;
constexpr uint64_t kCustomiseWorthPerVertex = 2;
constexpr uint64_t kContractWorthPerVertex = 60;

/// The method is chosen afresh after this many searches, so that one huge batch is not all done by A*.
constexpr uint32_t kSearchesPerChoice = 256;
/// So few stay on one thread, in a small graph. Otherwise they are shared out singly, since their costs
/// differ tenfold.
constexpr uint32_t kFewSearches = 4;
constexpr uint32_t kSmallGraph = 30'000;  ///< Vertices.

}  // namespace

PathFinder::PathFinder(const Graph& graph, uint32_t metrics) : graph_(&graph), metrics_(metrics) {}

void PathFinder::set_weights(uint32_t metric, Table<Weight> weights) {
  Metric& changed = metrics_[metric];
  changed.weights = std::move(weights);
  changed.weight_per_m = -1;
  changed.is_customised = false;
  changed.earlier_uses = changed.uses;
  changed.uses = 0;
}

std::vector<GraphPath> PathFinder::find(Span<const Job> jobs, const Driver& driver) {
  std::vector<GraphPath> paths(jobs.size());
  for (uint32_t first = 0; first < jobs.size(); first += kSearchesPerChoice) {
    const Span<const Job> batch = jobs[Range{first, std::min(kSearchesPerChoice, jobs.size() - first)}];
    for (const Job& job : batch) ++metrics_[job.metric].uses;
    for (const Job& job : batch) prepare(metrics_[job.metric], driver);
    const bool is_slight = batch.size() <= kFewSearches && graph_->vertices() <= kSmallGraph;
    driver.blocks(batch.size(), is_slight ? kFewSearches : 1, [&](uint32_t begin, uint32_t end) {
      for (uint32_t k = begin; k < end; ++k) {
        const Metric& metric = metrics_[batch[k].metric];
        paths[first + k] = metric.is_customised
                               ? hierarchy_search(*hierarchy_, metric.customised, batch[k].query)
                               : plain_search(*graph_, metric.weights, batch[k].query, metric.weight_per_m);
      }
    });
    for (uint32_t k = 0; k < batch.size(); ++k) account(paths[first + k]);
  }
  return paths;
}

void PathFinder::prepare(Metric& metric, const Driver& driver) {
  if (metric.is_customised) return;
  const uint64_t waste_per_search = wasted_ / std::max<uint64_t>(plain_searches_, 1);
  const uint64_t saving = waste_per_search * std::max(metric.uses, metric.earlier_uses);
  if (saving > kCustomiseWorthPerVertex * graph_->vertices() &&
      wasted_ > kContractWorthPerVertex * graph_->vertices()) {
    if (!hierarchy_) hierarchy_ = std::make_shared<const Hierarchy>(contract(*graph_, driver));
    customise(*hierarchy_, metric.weights, driver, metric.customised);
    metric.is_customised = true;
  } else if (metric.weight_per_m < 0) {
    metric.weight_per_m = least_weight_per_m(*graph_, metric.weights);
  }
}

void PathFinder::account(const GraphPath& path) {
  if (path.settled == 0) return;
  ++plain_searches_;
  wasted_ += path.settled - std::min(path.settled, kSearchWorth);
}

}  // namespace boulevard
