#include "network/streets/segment_graph.hpp"

#include <algorithm>
#include <numeric>

#include "network/streets/sections.hpp"

namespace boulevard::streets {

SegmentGraph::SegmentGraph(const StreetPlan& plan, Warnings& warnings) {
  for (uint32_t index = 0; index < plan.ways.count(); ++index) {
    const PlanWay& way = plan.ways[index];
    if (lane_count(way.section) == 0) continue;
    for (size_t k = 1; k < way.nodes.size(); ++k) {
      if (way.nodes[k - 1] != way.nodes[k])
        segments_.push_back({WayId(index), way.nodes[k - 1], way.nodes[k]});
    }
  }
  index_nodes(plan.nodes.count());
  if (drop_doubles(plan, warnings)) index_nodes(plan.nodes.count());
}

void SegmentGraph::index_nodes(uint32_t node_count) {
  first_.assign(size_t{node_count} + 1, 0);
  for (uint32_t index = 0; index < step_count(); ++index) ++first_[from({index})];
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  steps_.resize(step_count());
  for (uint32_t index = step_count(); index-- > 0;) steps_[--first_[from({index})]] = {index};
}

bool SegmentGraph::drop_doubles(const StreetPlan& plan, Warnings& warnings) {
  // Two opposed one-way streets on the same nodes both stay, and are pushed apart later.
  const auto covers = [&](Step kept, Step other) {
    const auto lacks = [&](bool along) {
      return (lane_modes(plan.ways[way(other)].section, other.forward() == along) &
              ~lane_modes(plan.ways[way(kept)].section, kept.forward() == along)) != 0;
    };
    return !lacks(true) && !lacks(false);
  };
  std::vector<bool> dropped(segments_.size());
  WayId last_dropped;
  for (uint32_t index = 0; index < step_count(); index += 2) {
    const Step step = {index};
    for (const Step other : leaving(from(step))) {
      if (other == step || to(other) != to(step) || dropped[other.index / 2] || !covers(other, step))
        continue;
      const WayClass own_class = plan.ways[way(step)].way_class;
      const WayClass other_class = plan.ways[way(other)].way_class;
      const bool lesser = own_class == other_class ? other.index < index : other_class < own_class;
      if (lesser || !covers(step, other)) dropped[index / 2] = true;
    }
    if (!dropped[index / 2] || way(step) == last_dropped) continue;
    last_dropped = way(step);
    warnings.add("doubled_street", "Two streets run through the same nodes, so one was left out there.",
                 {MapObject::Type::kWay, plan.ways[last_dropped].source_id});
  }
  if (!last_dropped) return false;
  size_t kept = 0;
  for (size_t k = 0; k < segments_.size(); ++k) {
    if (!dropped[k]) segments_[kept++] = segments_[k];
  }
  segments_.resize(kept);
  return true;
}

}  // namespace boulevard::streets
