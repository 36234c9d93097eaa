#include "network/places/car_reach.hpp"

#include <algorithm>
#include <utility>

namespace boulevard::siting {
namespace {

using NodePair = std::pair<NodeId, NodeId>;

class NodeGraph {
 public:
  NodeGraph(uint32_t nodes, const std::vector<NodePair>& arcs, bool backward)
      : starts_(nodes + 1), heads_(arcs.size()) {
    for (const NodePair& arc : arcs) ++starts_[backward ? arc.second : arc.first];
    for (uint32_t k = 0; k < nodes; ++k) starts_[k + 1] += starts_[k];
    for (const NodePair& arc : arcs)
      heads_[--starts_[backward ? arc.second : arc.first]] = backward ? arc.first : arc.second;
  }

  Table<uint8_t> flood(NodeId seed) const {
    Table<uint8_t> seen(starts_.size() - 1);
    std::vector<NodeId> open = {seed};
    seen[seed] = 1;
    while (!open.empty()) {
      const uint32_t node = open.back().index;
      open.pop_back();
      for (uint32_t k = starts_[node]; k < starts_[node + 1]; ++k)
        if (std::exchange(seen[heads_[k]], 1) == 0) open.push_back(heads_[k]);
    }
    return seen;
  }

 private:
  Table<uint32_t> starts_;
  std::vector<NodeId> heads_;
};

}  // namespace

uint32_t car_lanes(const PlanWay& way, Direction direction) {
  return static_cast<uint32_t>(std::count_if(way.section.begin(), way.section.end(), [&](const Strip& strip) {
    return (strip.modes & kCar) != 0 && (strip.direction == direction || strip.direction == Direction::kBoth);
  }));
}

CarReach::CarReach(const StreetPlan& plan, bool by_streets)
    : to_core(plan.nodes.size()), from_core(plan.nodes.size()) {
  constexpr size_t kSeeds = 12;
  std::vector<NodePair> arcs;
  for (const PlanWay& way : plan.ways) {
    if (by_streets && way.way_class > WayClass::kLivingStreet) continue;
    const bool forward = car_lanes(way, Direction::kForward) > 0;
    const bool backward = car_lanes(way, Direction::kBackward) > 0;
    for (size_t k = 1; k < way.nodes.size(); ++k) {
      if (forward) arcs.emplace_back(way.nodes[k - 1], way.nodes[k]);
      if (backward) arcs.emplace_back(way.nodes[k], way.nodes[k - 1]);
    }
  }
  if (arcs.empty()) return;
  const NodeGraph onward(plan.nodes.count(), arcs, false);
  const NodeGraph back(plan.nodes.count(), arcs, true);
  size_t most = 0;
  for (size_t k = 0; k < kSeeds && 2 * most <= arcs.size(); ++k) {
    const NodeId seed = arcs[(2 * k + 1) * arcs.size() / (2 * kSeeds)].first;
    Table<uint8_t> from = onward.flood(seed);
    Table<uint8_t> to = back.flood(seed);
    const auto size = static_cast<size_t>(std::count_if(arcs.begin(), arcs.end(), [&](const NodePair& arc) {
      return from[arc.first] != 0 && to[arc.second] != 0;
    }));
    if (size <= most) continue;
    most = size;
    from_core = std::move(from);
    to_core = std::move(to);
  }
}

}  // namespace boulevard::siting
