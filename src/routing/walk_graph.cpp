#include "routing/travel_graph.hpp"

namespace boulevard {
namespace {

constexpr float kUsualWalkMS = 1.34F;
constexpr float kUsualStepsMS = 0.7F;
/// Of the time spent at the edge of a carriageway: people go a little farther to have a sidewalk.
constexpr float kVergeDislike = 0.1F;

/// The usual wait at the kerb.
float crossing_wait_s(CrossingKind kind) {
  constexpr float kAtLightsS = 15;
  constexpr float kAtZebraS = 2;
  constexpr float kForGapS = 6;
  if (kind == CrossingKind::kSignal) return kAtLightsS;
  return kind == CrossingKind::kZebra ? kAtZebraS : kForGapS;
}

}  // namespace

TravelGraph walk_graph(const Network& network) {
  TravelGraph result;
  result.steps.resize(2 * network.walkways.size());
  for (const WalkNode& node : network.walk_nodes) {
    for (const Traversal exit : network.walk_exits[node.exits]) {
      const Walkway& walkway = network.walkways[exit.walkway()];
      const float length_m = walkway.path.length_m;
      const float free_s = length_m / (walkway.kind == WalkwayKind::kSteps ? kUsualStepsMS : kUsualWalkMS);
      const float wait_s = walkway.crossing ? crossing_wait_s(network.crossings[walkway.crossing].kind) : 0;
      const float dislike_s = walkway.kind == WalkwayKind::kVerge ? kVergeDislike * free_s : 0;
      result.steps[exit.code] = {{result.graph.arcs(), 1}, result.graph.vertices(), {}, length_m, free_s};
      result.arcs.push_back({exit, length_m, free_s + wait_s, wait_s, dislike_s});
      result.graph.head.push_back((exit.backward() ? walkway.from : walkway.to).index);
    }
    result.graph.close_vertex(node.at - Point());
  }
  return result;
}

}  // namespace boulevard
