#include "network/streets/limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/error.hpp"
#include "network/streets/stages.hpp"

namespace boulevard::streets {
namespace {

/// Nothing leads to the link afterwards.
void drop_link(Draft& draft, End start) {
  for (const End end : {start, start.other()}) {
    std::erase(draft.vertices[draft.at(end).vertex].ends, end);
    std::erase(draft.clusters[draft.cluster(end)].arms, end);
  }
  draft.link(start).inner = true;
  draft.warn("junction_too_large",
             "More streets meet at a junction than it can have, so a minor one was left out.",
             draft.link(start));
}

}  // namespace

void refuse_junction(const Draft& draft, const Cluster& cluster, uint32_t limit, std::string_view of_what) {
  const NodeId node = draft.vertices[cluster.vertices[0]].node;  // A cut-out is far too small to come here.
  throw InputError(fmt::format(
      "the map's streets near node {} are packed so closely that they make one junction of more than {} {}. "
      "Mend the map there, or leave that place out with --bbox",
      draft.plan.nodes[node].source_id, limit, of_what));
}

void drop_surplus_arms(Draft& draft) {
  const auto more_important = [&](End a, End b) {
    return std::make_tuple(draft.way(a).way_class, -draft.link(a).length_m, a.index) <
           std::make_tuple(draft.way(b).way_class, -draft.link(b).length_m, b.index);
  };
  for (Cluster& cluster : draft.clusters) {
    while (cluster.arms.size() > kMostArms)
      drop_link(draft, *std::max_element(cluster.arms.begin(), cluster.arms.end(), more_important));
  }
}

}  // namespace boulevard::streets
