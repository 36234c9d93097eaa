#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <utility>
#include <vector>

#include "network/geometry/profile.hpp"
#include "network/network.hpp"

namespace boulevard {

inline constexpr double kNoWalkM = std::numeric_limits<double>::infinity();

struct Foothold {
  WalkwayId walkway;
  Nearest place;
};

/// The nearest place on any walkway, or on those of the longest part.
inline Foothold foothold(const Network& network, Vec2 point, bool main_part_only = false) {
  Foothold best = {{}, {{}, 0, kNoWalkM, false}};
  for (uint32_t k = 0; k < network.walkways.count(); ++k) {
    const Walkway& walkway = network.walkways[k];
    const WalkNode& from = network.walk_nodes[walkway.from];
    if (distance(to_vec2(from.at), point) - walkway.path.length_m > best.place.distance_m) continue;
    if (main_part_only && from.part != 0) continue;
    const Nearest place = nearest_on(polyline_of(network.points[walkway.path.points]), point);
    if (place.distance_m < best.place.distance_m) best = {WalkwayId(k), place};
  }
  return best;
}

/// The length of the shortest walk, by Dijkstra's method.
inline double shortest_walk_m(const Network& network, const Foothold& from, const Foothold& to) {
  const Walkway& first = network.walkways[from.walkway];
  const Walkway& last = network.walkways[to.walkway];
  double best_m = from.walkway == to.walkway ? std::fabs(from.place.along_m - to.place.along_m) : kNoWalkM;
  using Entry = std::pair<double, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(from.place.along_m, first.from.index);
  open.emplace(first.path.length_m - from.place.along_m, first.to.index);
  std::vector<bool> done(network.walk_nodes.size());
  while (!open.empty() && open.top().first < best_m) {
    const auto [so_far_m, node] = open.top();
    open.pop();
    if (done[node]) continue;
    done[node] = true;
    if (node == last.from.index) best_m = std::min(best_m, so_far_m + to.place.along_m);
    if (node == last.to.index) best_m = std::min(best_m, so_far_m + last.path.length_m - to.place.along_m);
    for (const Traversal exit : network.walk_exits[network.walk_nodes[node].exits]) {
      const Walkway& next = network.walkways[exit.walkway()];
      open.emplace(so_far_m + next.path.length_m, (exit.backward() ? next.from : next.to).index);
    }
  }
  return best_m;
}

inline double shortest_walk_m(const Network& network, Vec2 from, Vec2 to) {
  return shortest_walk_m(network, foothold(network, from), foothold(network, to));
}

}  // namespace boulevard
