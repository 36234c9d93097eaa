#include "life/walk_guide.hpp"

namespace boulevard {
namespace {

constexpr Tick kCrowdUpdateTicks = 100;
constexpr float kPeoplePerMetreS = 1.1F;  ///< What a walkway passes while its people still walk freely.
// The share of the time in which people may step onto a crossing.
constexpr float kOpenAtLights = 0.35F;
constexpr float kOpenElsewhere = 0.7F;
/// A backlog up to this is a chance bunch, which needs no new weights.
constexpr float kUnnoticedBacklogS = 15;
/// Walkways in a row share one queue, so each is charged only this part of its backlog.
constexpr float kBacklogCharged = 0.25F;

constexpr float kJamRemembered = 0.85F;  ///< The share that is left after each update.
/// People turn away from a jam only for a gain of both this time and this share.
constexpr float kWorthTurningS = 45;
constexpr float kWorthTurningShare = 0.1F;
constexpr float kGuessedPaceMS = 1.3F;

float people_per_s(const Network& network, const Walkway& walkway) {
  const float flow = kPeoplePerMetreS * maths::max(walkway.path.width_m, 2 * kPersonRadiusM);
  if (!walkway.crossing) return flow;
  return flow *
         (network.crossings[walkway.crossing].kind == CrossingKind::kSignal ? kOpenAtLights : kOpenElsewhere);
}

}  // namespace

WalkGuide::WalkGuide(const Network& network, uint64_t seed)
    : network_(&network),
      router_(network, TravelMode::kWalk, kTastes, seed),
      backlog_s_(network.walkways.size()),
      jam_s_(network.walkways.size()),
      delays_s_(network.walkways.size()) {
  headways_s_.reserve(network.walkways.size());
  for (const Walkway& walkway : network.walkways)
    headways_s_.push_back(walkway.square ? 0 : 1 / people_per_s(network, walkway));
}

void WalkGuide::expect(const Route& route) {
  for (const Traversal step : route.steps) {
    const float headway_s = headways_s_[step.walkway()];
    if (headway_s == 0) continue;
    list(step.walkway());
    backlog_s_[step.walkway()] += headway_s;
  }
}

void WalkGuide::list(WalkwayId id) {
  if (backlog_s_[id] == 0 && jam_s_[id] == 0) loaded_.push_back(id);
}

void WalkGuide::observe(const Events& events) {
  for (const WalkwaySample& sample : events.walkway_samples) {
    if (sample.jam_s == 0) continue;
    list(sample.walkway);
    jam_s_[sample.walkway] = maths::max(jam_s_[sample.walkway], sample.jam_s);
  }
  jammed_.insert(jammed_.end(), events.jammed.begin(), events.jammed.end());
}

/// The walker has stood `stood_s` of the first step's delay, and so has that many people behind it.
float WalkGuide::time_s(const Route& route, Traversal facing, float stood_s) const {
  const auto length_m = [&](Traversal step) { return network_->walkways[step.walkway()].path.length_m; };
  const Traversal first = route.steps.front();
  const Traversal last = route.steps.back();
  float metres = -(first.backward() ? length_m(first) - route.start_m : route.start_m) -
                 (last.backward() ? route.end_m : length_m(last) - route.end_m);
  float delay_s = -delays_s_[first.walkway()];
  for (const Traversal step : route.steps) {
    metres += length_m(step);
    delay_s += delays_s_[step.walkway()];
  }
  delay_s += first == facing ? maths::max(delays_s_[first.walkway()] - stood_s, 0.0F) : stood_s / 2;
  return metres / kGuessedPaceMS + delay_s;
}

std::vector<WalkAhead> WalkGuide::advise(const Driver& driver) {
  if (jammed_.empty()) return {};
  Table<RouteRequest> requests;
  for (const WalkAhead& walk : jammed_) {
    const Route& route = walk.route;
    for (const Traversal first : {route.steps.front(), route.steps.front().reversed()}) {
      requests.push_back({{RouteEnd({first, route.start_m}), RouteEnd({route.steps.back(), route.end_m})},
                          walk.agent.index % kTastes});
    }
  }
  std::vector<Route> found = router_.plan(requests, driver);
  std::vector<WalkAhead> detours;
  for (size_t k = 0; k < jammed_.size(); ++k) {
    const Route& present = jammed_[k].route;
    const auto time_by = [&](const Route& route) {
      return route.steps.empty() ? 1e9F : time_s(route, present.steps.front(), present.duration_s);
    };
    Route& best = time_by(found[2 * k + 1]) < time_by(found[2 * k]) ? found[2 * k + 1] : found[2 * k];
    const float present_s = time_by(present);
    if (present_s - time_by(best) < maths::max(kWorthTurningS, kWorthTurningShare * present_s)) continue;
    expect(best);
    detours.push_back({jammed_[k].agent, jammed_[k].ticket, std::move(best)});
  }
  jammed_.clear();
  return detours;
}

void WalkGuide::follow_crowds(Tick now) {
  if (now % kCrowdUpdateTicks != 0) return;
  bool changed = false;
  for (const WalkwayId id : loaded_) {
    backlog_s_[id] = maths::max(0.0F, backlog_s_[id] - kCrowdUpdateTicks * kTickS);
    jam_s_[id] = maths::max(0.0F, kJamRemembered * jam_s_[id] - 1);
    const float delay_s = maths::max(jam_s_[id], kBacklogCharged * (backlog_s_[id] - kUnnoticedBacklogS));
    changed |= delay_s != delays_s_[id];
    delays_s_[id] = delay_s;
  }
  std::erase_if(loaded_, [this](WalkwayId id) { return backlog_s_[id] == 0 && jam_s_[id] == 0; });
  if (changed) router_.set_delays(delays_s_);
  router_.refresh(now / kCrowdUpdateTicks % kTastes);
}

}  // namespace boulevard
