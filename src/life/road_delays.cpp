#include "life/road_delays.hpp"

#include <algorithm>

#include "network/edits/remap.hpp"

namespace boulevard {
namespace {

/// What is left of the evidence after each update: it halves in about two minutes, which spans a signal
/// cycle.
constexpr float kEvidenceKept = 0.89F;
/// Imagined vehicles that lost nothing. They bring a road that nobody drives back to free flow.
constexpr float kUndelayedVehicles = 0.5F;
/// The unluckiest driver at a red light waits this many times the usual wait, with no jam at all.
constexpr float kUnluckyWaits = 3;
/// A published delay changes only by more than this, so light traffic needs no new weights.
constexpr float kNoticedChangeS = 3;

}  // namespace

RoadDelays::RoadDelays(const Network& network, const TravelGraph& graph)
    : network_(&network), evidence_(network.roads.size()), delays_s_(network.roads.size()) {
  for (const RoadId road : IdRange<RoadId>{0, network.roads.count()}) {
    const StepArcs& step = graph[Traversal::of(road)];
    Evidence& evidence = evidence_[road];
    evidence.drive_s = step.arcs.count == 0 ? step.free_s : 0;
    for (const TravelArc& arc : graph.arcs[step.arcs]) {
      evidence.drive_s += (arc.time_s - arc.wait_s) / static_cast<float>(step.arcs.count);
      evidence.wait_s = maths::max(evidence.wait_s, arc.wait_s);
    }
  }
}

RoadDelays::Evidence& RoadDelays::use(RoadId road) {
  Evidence& evidence = evidence_[road];
  if (!evidence.listed) in_use_.push_back(road);
  evidence.listed = true;
  return evidence;
}

void RoadDelays::learn_from(const RoadDelays& before, const Remap& remap) {
  for (const RoadId was : before.in_use_) {
    if (!remap(was)) continue;
    Evidence& evidence = use(remap(was));
    evidence.lost_s = before.evidence_[was].lost_s;
    evidence.vehicles = before.evidence_[was].vehicles;
    evidence.stuck_s = before.evidence_[was].stuck_s;
    delays_s_[remap(was)] = before.delays_s_[was];
  }
}

void RoadDelays::observe(const Events& events) {
  for (const LeftRoad& left : events.left_road) {
    if (!left.whole || is_transit(left.kind)) continue;
    const float usual_wait_s = network_->movements[network_->turns[left.turn].movement].wait_s;
    Evidence& evidence = use(left.road);
    evidence.lost_s += static_cast<float>(left.ticks) * kTickS - left.free_s - usual_wait_s;
    evidence.vehicles += 1;
  }
  for (const RoadSample& sample : events.road_samples) {
    if (sample.queued == 0) continue;
    Evidence& evidence = use(sample.road);
    const float stuck_s = sample.longest_stay_s - evidence.drive_s - kUnluckyWaits * evidence.wait_s;
    evidence.stuck_s = maths::max(evidence.stuck_s, stuck_s);
  }
}

bool RoadDelays::update() {
  constexpr float kForgottenVehicles = 0.01F;
  bool changed = false;
  for (const RoadId road : in_use_) {
    Evidence& evidence = evidence_[road];
    float delay_s = maths::max(evidence.stuck_s, evidence.lost_s / (evidence.vehicles + kUndelayedVehicles));
    if (delay_s < kNoticedChangeS) delay_s = 0;
    if (std::fabs(delay_s - delays_s_[road]) >= kNoticedChangeS) {
      delays_s_[road] = delay_s;
      changed = true;
    }
    evidence.stuck_s = 0;
    evidence.lost_s *= kEvidenceKept;
    evidence.vehicles *= kEvidenceKept;
    if (delay_s == 0 && evidence.vehicles < kForgottenVehicles)
      evidence = {evidence.drive_s, evidence.wait_s};
  }
  std::erase_if(in_use_, [this](RoadId road) { return !evidence_[road].listed; });
  return changed;
}

std::vector<float> RoadDelays::road_times_s() const {
  std::vector<float> times_s(evidence_.size());
  for (size_t road = 0; road < times_s.size(); ++road)
    times_s[road] = evidence_[road].drive_s + delays_s_[road];
  return times_s;
}

float RoadDelays::leaving_per_s(RoadId road) const {
  return evidence_[road].vehicles * (1 - kEvidenceKept) / (kUpdateTicks * kTickS);
}

}  // namespace boulevard
