#include "routing/graph/plain_search.hpp"

#include <algorithm>
#include <functional>

#include "base/driver.hpp"

namespace boulevard {
namespace {

struct SearchLabel {
  Weight cost = kUnreachable;
  Weight estimate = 0;  ///< Of the cost from here to the goal.
  uint32_t arc = kNoIndex;
  uint32_t tail = kNoIndex;
};

/// Each thread keeps one, and leaves it clean, so that a search costs only what it visits.
class PlainSearch {
 public:
  GraphPath run(const Graph& graph, Span<const Weight> weights, const PathQuery& query, float weight_per_m) {
    if (labels_.size() < graph.vertices()) labels_.resize(graph.vertices());
    graph_ = &graph;
    aim_at(query.targets, weight_per_m);
    for (const Terminal& source : query.sources) reach(source.vertex, source.cost, kNoIndex, kNoIndex);

    GraphPath path;
    while (!queue_.empty() && key_of(queue_.front()) <= path.cost + slack_) {
      std::pop_heap(queue_.begin(), queue_.end(), std::greater<>());
      const uint64_t top = queue_.back();
      queue_.pop_back();
      const uint32_t v = index_of(top);
      const SearchLabel label = labels_[v];
      if (key_of(top) != label.cost + label.estimate) continue;
      ++path.settled;
      const uint32_t target = cheapest_at(query.targets, v);
      if (target != kNoIndex && label.cost + query.targets[target].cost < path.cost) {
        path.cost = label.cost + query.targets[target].cost;
        path.target = target;
      }
      for (uint32_t arc = graph.first_arc[v]; arc < graph.first_arc[v + 1]; ++arc) {
        reach(graph.head[arc], label.cost + weights[arc], arc, v);
      }
    }
    if (path.cost < kUnreachable) trace_back(query, path);

    for (const uint32_t v : visited_) labels_[v] = {};
    visited_.clear();
    queue_.clear();
    return path;
  }

 private:
  /// Estimates point at the middle of the targets, so they may exceed what is left to pay by up to `slack_`.
  void aim_at(const std::vector<Terminal>& targets, float weight_per_m) {
    weight_per_m_ = weight_per_m;
    goal_ = {};
    for (const Terminal& target : targets) {
      goal_ = goal_ + graph_->position[target.vertex] / static_cast<float>(targets.size());
    }
    slack_ = 0;
    for (const Terminal& target : targets) {
      const Weight guess = estimate(target.vertex) + 1;
      if (guess > target.cost) slack_ = std::max(slack_, guess - target.cost);
    }
  }

  Weight estimate(uint32_t vertex) const {
    const float guess = distance(graph_->position[vertex], goal_) * weight_per_m_;
    return static_cast<Weight>(std::min(guess, static_cast<float>(kUnreachable)));
  }

  void reach(uint32_t vertex, Weight cost, uint32_t arc, uint32_t tail) {
    SearchLabel& label = labels_[vertex];
    if (cost >= label.cost) return;
    if (label.cost == kUnreachable) {
      visited_.push_back(vertex);
      label.estimate = estimate(vertex);
    }
    label = {cost, label.estimate, arc, tail};
    queue_.push_back(keyed(cost + label.estimate, vertex));
    std::push_heap(queue_.begin(), queue_.end(), std::greater<>());
  }

  void trace_back(const PathQuery& query, GraphPath& path) const {
    uint32_t v = query.targets[path.target].vertex;
    for (; labels_[v].arc != kNoIndex; v = labels_[v].tail) path.arcs.push_back(labels_[v].arc);
    std::reverse(path.arcs.begin(), path.arcs.end());
    path.source = cheapest_at(query.sources, v);
  }

  const Graph* graph_ = nullptr;
  Vec2f goal_;
  float weight_per_m_ = 0;
  Weight slack_ = 0;
  Table<SearchLabel> labels_;
  Table<uint32_t> visited_;
  Table<uint64_t> queue_;  ///< Its words differ, so they leave in one order with any standard library.
};

}  // namespace

float least_weight_per_m(const Graph& graph, Span<const Weight> weights) {
  constexpr float kSlowest = 1e6F;
  constexpr float kMargin = 0.999F;
  float least = kSlowest;
  for (uint32_t v = 0; v < graph.vertices(); ++v) {
    for (uint32_t arc = graph.first_arc[v]; arc < graph.first_arc[v + 1]; ++arc) {
      const float span_m = distance(graph.position[v], graph.position[graph.head[arc]]);
      const auto weight = static_cast<float>(weights[arc]);
      if (weight < least * span_m) least = weight / span_m;
    }
  }
  return least * kMargin;
}

GraphPath plain_search(const Graph& graph, Span<const Weight> weights, const PathQuery& query,
                       float weight_per_m) {
  thread_local PlainSearch search;
  return search.run(graph, weights, query, weight_per_m);
}

}  // namespace boulevard
