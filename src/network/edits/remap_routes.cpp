#include <algorithm>
#include <functional>
#include <map>
#include <queue>
#include <utility>

#include "network/edits/remap.hpp"

namespace boulevard {
namespace {

constexpr float kRoadEndM = 0.5F;  ///< Between a standing vehicle and the end of its road.
/// How many roads an edit may have made of one, or put between two.
constexpr uint32_t kMostPiecesOfRoad = 6;

bool leads_to(const Network& network, RoadId from, RoadId to, Modes mode) {
  for (const MovementId id : network.roads[from].movements) {
    if (network.movements[id].to == to && (network.movements[id].modes & mode) != 0) return true;
  }
  return false;
}

/// Appends the roads up to `goal`, if the street runs on to it with no choice on the way.
bool drive_on_to(const Network& network, RoadId goal, Modes mode, std::vector<Traversal>& steps) {
  for (uint32_t k = 0; k < kMostPiecesOfRoad && steps.back().road() != goal; ++k) {
    const RoadId here = steps.back().road();
    RoadId next = goal;
    if (!leads_to(network, here, goal, mode)) {
      const IdRange<MovementId> movements = network.roads[here].movements;
      if (movements.count != 1 || network.movements[movements[0]].bearing == Bearing::kBack) return false;
      next = network.movements[movements[0]].to;
    }
    if (!leads_to(network, here, next, mode)) return false;
    steps.push_back(Traversal::of(next));
  }
  return steps.back().road() == goal;
}

WalkNodeId head_of(const Network& network, Traversal step) {
  const Walkway& walkway = network.walkways[step.walkway()];
  return step.backward() ? walkway.from : walkway.to;
}

/// One end of a stretch that has to be found again: a traversal, and how much of it is walked.
struct Stub {
  Traversal step;
  float walked_m = 0;
};

std::vector<Stub> stubs_at(const Network& network, WalkPlace place, bool leaving) {
  const float rest_m = network.walkways[place.walkway].path.length_m - place.along_m;
  return {{Traversal::of(place.walkway, false), leaving ? rest_m : place.along_m},
          {Traversal::of(place.walkway, true), leaving ? place.along_m : rest_m}};
}

/// The shortest walk that starts with one of `firsts` and ends with one of `lasts`; empty if there is none.
std::vector<Traversal> bridge(const Network& network, const std::vector<Stub>& firsts,
                              const std::vector<Stub>& lasts) {
  struct Reached {
    float cost_m = 1e30F;
    Traversal by;
    bool is_first = false;
  };
  std::map<WalkNodeId, Reached> reached;
  using Entry = std::pair<float, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  const auto reach = [&](Traversal by, float cost_m, bool is_first) {
    Reached& known = reached[head_of(network, by)];
    if (cost_m >= known.cost_m) return;
    known = {cost_m, by, is_first};
    queue.emplace(cost_m, head_of(network, by).index);
  };
  for (const Stub& first : firsts) reach(first.step, first.walked_m, true);
  Traversal last;
  float least_m = 1e30F;
  while (!queue.empty() && queue.top().first < least_m) {
    const auto [cost_m, index] = queue.top();
    queue.pop();
    if (cost_m > reached[WalkNodeId(index)].cost_m) continue;
    for (const Stub& stub : lasts) {
      if (head_of(network, stub.step.reversed()).index != index || cost_m + stub.walked_m >= least_m)
        continue;
      least_m = cost_m + stub.walked_m;
      last = stub.step;
    }
    for (const Traversal exit : network.walk_exits[network.walk_nodes[index].exits])
      reach(exit, cost_m + network.walkways[exit.walkway()].path.length_m, false);
  }
  if (!last) return {};
  std::vector<Traversal> steps = {last};
  for (bool done = false; !done;) {
    const Reached& before = reached[head_of(network, steps.back().reversed())];
    steps.push_back(before.by);
    done = before.is_first;
  }
  std::reverse(steps.begin(), steps.end());
  return steps;
}

}  // namespace

std::optional<Route> Remap::drive(const Route& route, Modes mode) const {
  if (route.steps.empty()) return route;
  const RoadPlace start = place(route.steps.front().road(), route.start_m);
  const RoadPlace end = place(route.steps.back().road(), route.end_m);
  if (!start.road || !end.road ||
      (after_->roads[start.road].modes & after_->roads[end.road].modes & mode) == 0)
    return std::nullopt;
  Route moved = {{Traversal::of(start.road)}, start.along_m, end.along_m, route.length_m, route.duration_s};
  for (size_t k = 1; k < route.steps.size(); ++k) {
    const RoadId road = route.steps[k].road();
    const RoadId first = place(road, 0).road;
    if (!first || !drive_on_to(*after_, first, mode, moved.steps)) return std::nullopt;
  }
  if (!drive_on_to(*after_, end.road, mode, moved.steps)) return std::nullopt;
  const Road& last = after_->roads[end.road];
  if (!is_unmoved(route.steps.back().road()) && !last.leaves_map)
    moved.end_m = std::min(moved.end_m, last.path.length_m - kRoadEndM);
  if (moved.steps.size() == 1 && route.steps.size() > 1 && moved.end_m < moved.start_m) return std::nullopt;
  return moved;
}

Route Remap::walk(const Route& route) const {
  if (route.steps.empty()) return route;
  const WalkPlace start = place(route.steps.front().walkway(), route.start_m);
  const WalkPlace end = place(route.steps.back().walkway(), route.end_m);
  Route moved = {{}, start.along_m, end.along_m, route.length_m, route.duration_s};
  if (!start.walkway) return moved;
  std::vector<Traversal>& steps = moved.steps;
  const Traversal outset = Traversal::of(start.walkway, route.steps.front().backward() != start.flipped);
  // Someone on a crossing goes on over it.
  const std::vector<Stub> firsts =
      after_->walkways[start.walkway].crossing ? std::vector<Stub>{{outset}} : stubs_at(*after_, start, true);
  const auto join = [&](const std::vector<Stub>& lasts) {
    const std::vector<Traversal> link =
        bridge(*after_, steps.empty() ? firsts : std::vector<Stub>{{steps.back()}}, lasts);
    if (!link.empty()) steps.insert(steps.end(), link.begin() + (steps.empty() ? 0 : 1), link.end());
    return !link.empty();
  };
  bool whole = true;
  for (size_t k = 0; k < route.steps.size() && whole; ++k) {
    if (!is_unmoved(route.steps[k].walkway())) continue;
    const Traversal step = walk_step(route.steps[k]);
    if (k == 0 || (!steps.empty() && head_of(*after_, steps.back()) == head_of(*after_, step.reversed()))) {
      steps.push_back(step);
    } else {
      whole = join({{step}});
    }
  }
  if (whole && is_unmoved(route.steps.back().walkway())) return moved;
  if (steps.empty() && start.walkway == end.walkway) {
    steps = {Traversal::of(start.walkway, end.along_m < start.along_m)};
  } else if (!join(stubs_at(*after_, end, false))) {
    if (steps.empty()) steps = {outset};
    moved.end_m = steps.back().backward() ? 0 : after_->walkways[steps.back().walkway()].path.length_m;
  }
  return moved;
}

}  // namespace boulevard
