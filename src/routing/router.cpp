#include "routing/router.hpp"

#include "base/random.hpp"

namespace boulevard {
namespace {

constexpr uint64_t kTasteDraw = purpose("route taste");
/// The most by which a taste misjudges one travelled. Along a route the errors mostly cancel.
constexpr float kTasteSpread = 0.15F;
constexpr float kLongestArcS = 100'000;  ///< Keeps a weight and its delay well below `kUnreachable`.
constexpr uint32_t kQueryGrain = 12;
constexpr uint32_t kAssembleGrain = 6;
constexpr uint32_t kWeighGrain = 1U << 15U;

Weight weight_of(float time_s) {
  return static_cast<Weight>(maths::clamp(time_s, 0.0F, kLongestArcS) * 1000);
}

/// Names a place by where it is, so that an edit elsewhere changes no taste.
uint64_t place_key(Vec2f at) {
  return keyed(static_cast<uint32_t>(static_cast<int32_t>(at.x)),
               static_cast<uint32_t>(static_cast<int32_t>(at.y)));
}

Table<Weight> tasted_weights(const TravelGraph& travel, uint64_t seed, float spread) {
  const Graph& graph = travel.graph;
  Table<Weight> weights(graph.arcs());
  for (uint32_t v = 0; v < graph.vertices(); ++v) {
    const uint64_t tail_key = mix(seed, place_key(graph.position[v]));
    for (uint32_t arc = graph.first_arc[v]; arc < graph.first_arc[v + 1]; ++arc) {
      Random random(tail_key, place_key(graph.position[graph.head[arc]]), kTasteDraw);
      const TravelArc& travelled = travel.arcs[arc];
      weights[arc] =
          1 + weight_of(travelled.time_s * random.between(1 - spread, 1 + spread) + travelled.dislike_s);
    }
  }
  return weights;
}

}  // namespace

Router::Atlas::Atlas(const Network& network, TravelMode mode)
    : graph(mode == TravelMode::kWalk ? walk_graph(network) : car_graph(network)),
      snapper(network, graph, mode) {}

Router::Router(const Network& network, TravelMode mode, uint32_t tastes, uint64_t seed)
    : atlas_(std::make_shared<const Atlas>(network, mode)),
      finder_(atlas_->graph.graph, tastes),
      tastes_(tastes),
      seed_(seed) {}

void Router::set_delays(const Table<float>& delay_s) {
  delay_s_ = delay_s;
  ++edition_;
}

void Router::refresh(uint32_t taste) { tastes_[taste].due = true; }

void Router::weigh(uint32_t taste, const Driver& driver) {
  Taste& state = tastes_[taste];
  const bool stale = state.due && state.edition != edition_;
  state.due = false;
  if (!stale) return;
  if (state.undelayed.empty()) {
    state.undelayed = tasted_weights(graph(), mix(seed_, taste), tastes_.size() > 1 ? kTasteSpread : 0);
  }
  Table<Weight> weights = state.undelayed;
  driver.blocks(weights.count(), kWeighGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t arc = begin; arc < end; ++arc) weights[arc] += weight_of(delay_s(graph().arcs[arc].step));
  });
  finder_.set_weights(taste, std::move(weights));
  state.edition = edition_;
}

std::vector<Route> Router::plan(Span<const RouteRequest> requests, const Driver& driver) {
  for (const RouteRequest& request : requests) weigh(request.taste, driver);
  Table<PathFinder::Job> jobs(requests.size());
  driver.blocks(requests.size(), kQueryGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) jobs[k] = {query_for(requests[k]), requests[k].taste};
  });
  const std::vector<GraphPath> paths = finder_.find(jobs, driver);
  std::vector<Route> routes(requests.size());
  driver.blocks(requests.size(), kAssembleGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) routes[k] = route_of(requests[k], paths[k]);
  });
  return routes;
}

Route Router::plan(const RouteEnds& ends) {
  const RouteRequest request = {ends, 0};
  return std::move(plan({&request, 1}, Driver()).front());
}

float Router::part_s(Traversal step, float share) const {
  return (graph()[step].free_s + delay_s(step)) * share;
}

/// The sources are the far ends of the arcs that travel each first step, and the targets the vertices at the
/// start of each last step. `route_of` counts through them in the same order.
PathQuery Router::query_for(const RouteRequest& request) const {
  const Table<Weight>& weights = finder_.weights(request.taste);
  PathQuery query;
  for (const RouteSpot spot : request.ends.from) {
    const StepArcs& step = graph()[spot.step];
    // The queue is at the far end, so a late start saves none of the delay.
    const Weight saved = weight_of(step.free_s * share_before(graph(), spot));
    for (uint32_t arc = step.arcs.first; arc < step.arcs.first + step.arcs.count; ++arc) {
      query.sources.push_back({graph().graph.head[arc], weights[arc] - maths::min(saved, weights[arc])});
    }
  }
  for (const RouteSpot spot : request.ends.to) {
    const StepArcs& step = graph()[spot.step];
    const Weight cost = weight_of(part_s(spot.step, share_before(graph(), spot)));
    query.targets.push_back({step.vertex, cost});
    for (uint32_t k = 0; k < step.copies.count; ++k) query.targets.push_back({step.copies.first + k, cost});
  }
  return query;
}

Route Router::route_of(const RouteRequest& request, const GraphPath& path) const {
  const RouteEnds& ends = request.ends;
  for (const RouteSpot from : ends.from) {
    for (const RouteSpot to : ends.to) {
      if (!lies_ahead(from, to)) continue;
      const float share = share_before(graph(), to) - share_before(graph(), from);
      if (weight_of(graph()[from.step].free_s * share) <= path.cost) return assemble(from, {}, to);
    }
  }
  if (path.cost == kUnreachable) return {};

  const RouteSpot* from = ends.from.begin();
  uint32_t source = path.source;
  for (; source >= graph()[from->step].arcs.count; ++from) source -= graph()[from->step].arcs.count;
  const RouteSpot* to = ends.to.begin();
  if (path.target > graph()[to->step].copies.count) ++to;
  Table<uint32_t> arcs;
  arcs.reserve(path.arcs.size() + 1);
  arcs.push_back(graph()[from->step].arcs.first + source);
  arcs.insert(arcs.end(), path.arcs.begin(), path.arcs.end());
  return assemble(*from, arcs, *to);
}

Route Router::along(Span<const Traversal> steps, float end_m) const {
  Table<uint32_t> arcs;
  for (uint32_t k = 0; k + 1 < steps.size(); ++k) {
    const Range ways_on = graph()[steps[k]].arcs;
    for (uint32_t arc = ways_on.first; arc < ways_on.first + ways_on.count; ++arc) {
      if (!graph()[steps[k + 1]].starts_at(graph().graph.head[arc])) continue;
      arcs.push_back(arc);
      break;
    }
  }
  return assemble({steps.front(), 0}, arcs, {steps.back(), end_m});
}

/// The arcs travel every step but the last, from end to end.
Route Router::assemble(RouteSpot from, Span<const uint32_t> arcs, RouteSpot to) const {
  const float skipped = share_before(graph(), from);
  const float reached = share_before(graph(), to);
  Route route = {{}, from.along_m, to.along_m, 0, 0};
  route.length_m = graph()[to.step].length_m * reached - graph()[from.step].length_m * skipped;
  route.duration_s = part_s(to.step, reached) - graph()[from.step].free_s * skipped;
  route.steps.reserve(arcs.size() + 1);
  for (const uint32_t arc : arcs) {
    const TravelArc& travelled = graph().arcs[arc];
    route.steps.push_back(travelled.step);
    route.length_m += travelled.length_m;
    route.duration_s += travelled.time_s + delay_s(travelled.step);
  }
  route.steps.push_back(to.step);
  return route;
}

}  // namespace boulevard
