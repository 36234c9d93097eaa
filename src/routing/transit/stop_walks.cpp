#include "routing/transit/stop_walks.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>

namespace boulevard {
namespace {

constexpr uint32_t kWalkSecondsBits = 11;
constexpr uint32_t kStopsSearchedTogether = 64;
static_assert(longest_stop_walk_s(LineKind::kTrain) < 1 << kWalkSecondsBits);

struct NodeWalk {
  uint32_t node = 0;
  uint32_t seconds = 0;
};

/// Dijkstra's search out to a limit, again and again over one graph.
class WalkFlood {
 public:
  explicit WalkFlood(const TravelGraph& graph)
      : graph_(&graph), best_ms_(graph.graph.vertices(), kUnreachable) {}

  void start_at(WalkNodeId node, float time_s) { offer(node.index, static_cast<Weight>(time_s * 1000)); }

  std::vector<NodeWalk> flood(int32_t longest_s) {
    std::vector<NodeWalk> reached;
    while (!queue_.empty() && key_of(queue_.top()) <= static_cast<Weight>(longest_s) * 1000) {
      const Weight time_ms = key_of(queue_.top());
      const uint32_t node = index_of(queue_.top());
      queue_.pop();
      if (time_ms > best_ms_[node]) continue;
      reached.push_back({node, (time_ms + 999) / 1000});
      for (uint32_t arc = graph_->graph.first_arc[node]; arc < graph_->graph.first_arc[node + 1]; ++arc) {
        offer(graph_->graph.head[arc], time_ms + static_cast<Weight>(graph_->arcs[arc].time_s * 1000));
      }
    }
    for (; !queue_.empty(); queue_.pop()) best_ms_[index_of(queue_.top())] = kUnreachable;
    for (const NodeWalk walk : reached) best_ms_[walk.node] = kUnreachable;
    return reached;
  }

 private:
  void offer(uint32_t node, Weight time_ms) {
    if (time_ms >= best_ms_[node]) return;
    best_ms_[node] = time_ms;
    queue_.push(keyed(time_ms, node));
  }

  const TravelGraph* graph_;
  Table<Weight> best_ms_;
  std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> queue_;
};

}  // namespace

RouteEnd spot_of(const WaitingPlace& place) {
  RouteEnd end;
  if (!place.walkway) return end;
  for (const bool backward : {false, true}) end.add({Traversal::of(place.walkway, backward), place.along_m});
  return end;
}

StopWalks::StopWalks(const Network& network, const Timetable& timetable, const MatchedLines& lines,
                     const Driver& driver)
    : network_(&network), longest_s_(timetable.stops.size()), first_walk_(network.walk_nodes.size() + 1) {
  const TravelGraph graph = walk_graph(network);
  for (const WalkwayId id : IdRange<WalkwayId>{0, network.walkways.count()}) {
    const StepArcs& step = graph[Traversal::of(id, false)];
    pace_s_m_.push_back(step.length_m > 0 ? step.free_s / step.length_m : 0);
  }
  for (const Pattern& pattern : timetable.patterns) {
    for (const Call& call : pattern.calls) {
      longest_s_[call.stop] =
          maths::max(longest_s_[call.stop], longest_stop_walk_s(timetable.lines[pattern.line].kind));
    }
  }

  Table<std::vector<NodeWalk>> reached(timetable.stops.size());
  driver.blocks(reached.count(), kStopsSearchedTogether, [&](uint32_t begin, uint32_t end) {
    WalkFlood flood(graph);
    for (uint32_t stop = begin; stop < end; ++stop) {
      const WaitingPlace& place = lines.waiting[stop];
      if (!place.walkway) continue;
      const Walkway& walkway = network.walkways[place.walkway];
      flood.start_at(walkway.from, walk_s(place.walkway, place.along_m));
      flood.start_at(walkway.to, walk_s(place.walkway, walkway.path.length_m - place.along_m));
      reached[stop] = flood.flood(longest_s_[stop]);
    }
  });

  for (const std::vector<NodeWalk>& walks : reached) {
    for (const NodeWalk walk : walks) ++first_walk_[walk.node];
  }
  for (uint32_t node = 1; node < first_walk_.count(); ++node) first_walk_[node] += first_walk_[node - 1];
  walks_.resize(first_walk_.back());
  for (uint32_t stop = reached.count(); stop-- > 0; reached.pop_back()) {
    for (const NodeWalk walk : reached[stop])
      walks_[--first_walk_[walk.node]] = stop << kWalkSecondsBits | walk.seconds;
    const WaitingPlace& place = lines.waiting[stop];
    if (place.walkway) on_walkways_.push_back({place.walkway, StopId(stop), place.along_m});
  }
  std::sort(on_walkways_.begin(), on_walkways_.end(), [](const StopOnWalkway& a, const StopOnWalkway& b) {
    return keyed(a.walkway.index, a.stop.index) < keyed(b.walkway.index, b.stop.index);
  });
}

float StopWalks::walk_s(WalkwayId walkway, float distance_m) const {
  return pace_s_m_[walkway] * std::fabs(distance_m);
}

std::vector<StopWalk> StopWalks::near(RouteSpot spot) const {
  const WalkwayId id = spot.step.walkway();
  const Walkway& walkway = network_->walkways[id];
  const auto whole_s = [&](float distance_m) {
    return static_cast<int32_t>(std::ceil(walk_s(id, distance_m)));
  };
  std::vector<StopWalk> found;
  const auto add_by_way_of = [&](WalkNodeId node, int32_t to_node_s) {
    for (uint64_t k = first_walk_[node]; k < first_walk_[node.index + 1]; ++k) {
      const auto seconds = static_cast<int32_t>(walks_[k] & ((1U << kWalkSecondsBits) - 1));
      found.push_back({StopId(walks_[k] >> kWalkSecondsBits), to_node_s + seconds});
    }
  };
  add_by_way_of(walkway.from, whole_s(spot.along_m));
  add_by_way_of(walkway.to, whole_s(walkway.path.length_m - spot.along_m));
  auto beside = std::partition_point(on_walkways_.begin(), on_walkways_.end(),
                                     [&](const StopOnWalkway& one) { return one.walkway < id; });
  for (; beside != on_walkways_.end() && beside->walkway == id; ++beside) {
    found.push_back({beside->stop, whole_s(beside->along_m - spot.along_m)});
  }
  std::erase_if(found, [&](StopWalk walk) { return walk.walk_s > longest_s_[walk.stop]; });
  std::sort(found.begin(), found.end(),
            [](StopWalk a, StopWalk b) { return a.stop == b.stop ? a.walk_s < b.walk_s : a.stop < b.stop; });
  found.erase(
      std::unique(found.begin(), found.end(), [](StopWalk a, StopWalk b) { return a.stop == b.stop; }),
      found.end());
  return found;
}

}  // namespace boulevard
