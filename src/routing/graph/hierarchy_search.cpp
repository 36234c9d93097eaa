#include <algorithm>
#include <functional>

#include "routing/graph/hierarchy.hpp"

namespace boulevard {
namespace {

constexpr uint64_t kNoLabel = keyed(kUnreachable, kNoIndex);

/// Climbs the elimination tree from both ends, which needs no priority queue. Each thread keeps one, and
/// leaves it clean.
class HierarchySearch {
 public:
  GraphPath run(const Hierarchy& hierarchy, const HierarchyWeights& weights, const PathQuery& query) {
    hierarchy_ = &hierarchy;
    weights_ = &weights;
    seed(kAway, query.sources);
    seed(kTowards, query.targets);
    list_ancestors();

    GraphPath path;
    uint32_t summit = kNoIndex;
    for (const uint32_t rank : ancestors_) {
      const Weight there = key_of(labels_[kAway][rank]);
      const Weight back = key_of(labels_[kTowards][rank]);
      if (there + back < path.cost) {
        path.cost = there + back;
        summit = rank;
      }
      if (there < path.cost) climb(kAway, rank, there);
      if (back < path.cost) climb(kTowards, rank, back);
    }
    if (summit != kNoIndex) unpack(summit, query, path);
    for (const uint32_t rank : ancestors_) labels_[kAway][rank] = labels_[kTowards][rank] = kNoLabel;
    return path;
  }

 private:
  struct Link {
    uint32_t direction;
    uint32_t index;
  };

  void seed(uint32_t direction, const std::vector<Terminal>& terminals) {
    Table<uint64_t>& labels = labels_[direction];
    if (labels.size() < hierarchy_->rank.size()) labels.resize(hierarchy_->rank.size(), kNoLabel);
    for (const Terminal& terminal : terminals) {
      const uint32_t rank = hierarchy_->rank[terminal.vertex];
      labels[rank] = std::min(labels[rank], keyed(terminal.cost, kNoIndex));
      tips_.push_back(rank);
    }
  }

  /// Merges the paths from the terminals to the roots, in rising order.
  void list_ancestors() {
    ancestors_.clear();
    std::sort(tips_.begin(), tips_.end(), std::greater<>());
    while (!tips_.empty()) {
      uint32_t rank = tips_.back();
      tips_.pop_back();
      const uint32_t next_tip = tips_.empty() ? kNoIndex : tips_.back();
      for (; rank < next_tip; rank = hierarchy_->parent[rank]) ancestors_.push_back(rank);
      if (rank == next_tip || rank == kNoIndex) continue;
      tips_.insert(std::lower_bound(tips_.begin(), tips_.end(), rank, std::greater<>()), rank);
    }
  }

  void climb(uint32_t direction, uint32_t rank, Weight cost) {
    const UpwardLinks& links = hierarchy_->links[direction];
    const uint32_t* upper = links.upper.data();
    const Weight* weight = weights_->weight[direction].data();
    uint64_t* labels = labels_[direction].data();
    const uint32_t end = links.first[rank + 1];
    for (uint32_t link = links.first[rank]; link < end; ++link) {
      labels[upper[link]] = std::min(labels[upper[link]], keyed(cost + weight[link], link));
    }
  }

  /// Stacks the links from the summit down to a terminal, and returns the terminal's vertex.
  uint32_t descend(uint32_t direction, uint32_t rank) {
    for (uint32_t link = 0; (link = index_of(labels_[direction][rank])) != kNoIndex;) {
      stack_.push_back({direction, link});
      rank = hierarchy_->links[direction].lower[link];
    }
    return hierarchy_->vertex[rank];
  }

  void unpack(uint32_t summit, const PathQuery& query, GraphPath& path) {
    path.target = cheapest_at(query.targets, descend(kTowards, summit));
    std::reverse(stack_.begin(), stack_.end());
    path.source = cheapest_at(query.sources, descend(kAway, summit));
    arcs_.clear();
    while (!stack_.empty()) {
      const Link link = stack_.back();
      stack_.pop_back();
      const HierarchyWeights::Halves halves = weights_->halves[link.direction][link.index];
      if (halves.towards == kNoIndex) {
        arcs_.push_back(halves.away);
      } else {
        stack_.push_back({kAway, halves.away});
        stack_.push_back({kTowards, halves.towards});
      }
    }
    path.arcs = arcs_;
  }

  const Hierarchy* hierarchy_ = nullptr;
  const HierarchyWeights* weights_ = nullptr;
  std::array<Table<uint64_t>, 2> labels_;  ///< By rank: `keyed(cost, the link that gave it)`.
  std::vector<uint32_t> tips_;
  std::vector<uint32_t> ancestors_;
  std::vector<Link> stack_;  ///< What is still to be unpacked, with the first to be travelled on top.
  std::vector<uint32_t> arcs_;
};

}  // namespace

GraphPath hierarchy_search(const Hierarchy& hierarchy, const HierarchyWeights& weights,
                           const PathQuery& query) {
  thread_local HierarchySearch search;
  return search.run(hierarchy, weights, query);
}

}  // namespace boulevard
