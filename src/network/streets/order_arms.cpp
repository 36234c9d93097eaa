#include <algorithm>

#include "network/geometry/box_grid.hpp"
#include "network/streets/rim.hpp"
#include "network/streets/stages.hpp"

namespace boulevard::streets {
namespace {

std::vector<End> find_arms(const Draft& draft, const Cluster& cluster) {
  std::vector<End> arms;
  arms.reserve(4);
  for (const VertexId vertex : cluster.vertices) {
    for (const End end : draft.vertices[vertex].ends) {
      if (!draft.link(end).inner) arms.push_back(end);
    }
  }
  return arms;
}

void sort_by_angle(const Draft& draft, Cluster& cluster) {
  const Vec2 centre = centre_of(draft, cluster);
  const auto angle = [&](End arm) { return angle_order(draft.place(arm, draft.at(arm).trim_m).at - centre); };
  std::stable_sort(cluster.arms.begin(), cluster.arms.end(),
                   [&](End a, End b) { return angle(a) < angle(b); });
}

/// Walks round the junction with the kerb on the right. That meets every arm, unless one leads out from the
/// middle, over or under the others.
void walk_round(Draft& draft, Cluster& cluster) {
  std::vector<End> met;
  met.reserve(cluster.arms.size());
  End arm = cluster.arms.front();
  do {
    met.push_back(arm);
    const std::vector<End> legs = rim_after(draft, arm);
    for (const End leg : legs) draft.at(leg).kerb_on_right = true;
    arm = legs.back();
  } while (arm != cluster.arms.front());
  if (met.size() == cluster.arms.size()) {
    cluster.arms = met;
  } else {
    sort_by_angle(draft, cluster);
  }
}

}  // namespace

std::vector<End> rim_after(const Draft& draft, End arm) {
  std::vector<End> legs = {arm.other()};
  legs.reserve(4);
  for (End leg = draft.next_round(arm);; leg = draft.next_round(leg.other())) {
    // An inner link that leads nowhere is left out.
    if (legs.size() > 1 && legs.back() == leg.other()) {
      legs.pop_back();
    } else {
      legs.push_back(leg);
    }
    if (!draft.link(leg).inner) return legs;
  }
}

Vec2 centre_of(const Draft& draft, const Cluster& cluster) {
  if (cluster.cut_out && cluster.vertices.size() == 2) {
    const End inside = draft.vertices[cluster.vertices[0]].ends[1];
    return draft.place(inside, draft.link(inside).length_m / 2).at;
  }
  Vec2 sum;
  for (const VertexId vertex : cluster.vertices) sum = sum + draft.vertices[vertex].at;
  return sum / static_cast<double>(cluster.vertices.size());
}

void order_arms(Draft& draft) {
  std::vector<uint64_t> order;
  for (uint32_t index = 0; index < draft.clusters.count(); ++index) {
    Cluster& cluster = draft.clusters[index];
    cluster.arms = find_arms(draft, cluster);
    for (const End arm : cluster.arms) draft.fix_stop_line(arm);
    if (!cluster.arms.empty()) {
      walk_round(draft, cluster);
      order.push_back(keyed(hilbert_key(to_point(centre_of(draft, cluster))), index));
    } else if (!cluster.vertices.empty() && !draft.vertices[cluster.vertices[0]].ends.empty()) {
      draft.warn("street_too_short",
                 "A street that meets no other is too short to drive on, and was left out.",
                 draft.link(draft.vertices[cluster.vertices[0]].ends[0]));
    }
  }
  std::sort(order.begin(), order.end());
  for (Vertex& vertex : draft.vertices) vertex.cluster = {};
  Table<Cluster> sorted;
  sorted.reserve(order.size());
  for (const uint64_t word : order) {
    Cluster& cluster = draft.clusters[index_of(word)];
    for (const VertexId vertex : cluster.vertices) draft.vertices[vertex].cluster = ClusterId(sorted.size());
    sorted.push_back(std::move(cluster));
  }
  draft.clusters = std::move(sorted);
}

}  // namespace boulevard::streets
