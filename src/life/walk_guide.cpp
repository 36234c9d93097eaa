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
      delays_s_(network.walkways.size()) {}

void WalkGuide::expect(const Route& route) {
  for (const Traversal step : route.steps) {
    const Walkway& walkway = network_->walkways[step.walkway()];
    if (walkway.square) continue;  // Its people have the whole square.
    if (backlog_s_[step.walkway()] == 0) loaded_.push_back(step.walkway());
    backlog_s_[step.walkway()] += 1 / people_per_s(*network_, walkway);
  }
}

void WalkGuide::follow_crowds(Tick now) {
  if (now % kCrowdUpdateTicks != 0) return;
  bool changed = false;
  for (const WalkwayId id : loaded_) {
    backlog_s_[id] = maths::max(0.0F, backlog_s_[id] - kCrowdUpdateTicks * kTickS);
    const float delay_s = kBacklogCharged * maths::max(0.0F, backlog_s_[id] - kUnnoticedBacklogS);
    changed |= delay_s != delays_s_[id];
    delays_s_[id] = delay_s;
  }
  std::erase_if(loaded_, [this](WalkwayId id) { return backlog_s_[id] == 0; });
  if (changed) router_.set_delays(delays_s_);
  router_.refresh(now / kCrowdUpdateTicks % kTastes);
}

}  // namespace boulevard
