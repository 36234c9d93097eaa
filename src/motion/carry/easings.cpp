#include "motion/carry/easings.hpp"

#include <algorithm>

#include "base/maths.hpp"

namespace boulevard {
namespace {

constexpr float kGlideMs = 1;
constexpr float kSwingM = 3;  ///< What a turn of one radian counts for.
constexpr float kUnnoticedM = 0.02F;

uint64_t body_key(const Pose& pose) { return uint64_t{pose.agent.index} << 8U | pose.section; }

}  // namespace

Easings::Easings(const std::vector<Pose>& shown, const std::vector<Pose>& on_paths, Tick now)
    : since_(now), until_(now) {
  auto was = shown.begin();
  for (const Pose& pose : on_paths) {
    while (was != shown.end() && body_key(*was) < body_key(pose)) ++was;
    if (was == shown.end() || body_key(*was) != body_key(pose)) continue;
    // People turn on the spot anyway.
    const Vec2f turn = pose.kind == AgentKind::kPerson ? Vec2f() : was->heading - pose.heading;
    const Vec2f offset = was->centre - pose.centre;
    const float way_m = length(offset) + kSwingM * length(turn);
    if (way_m < kUnnoticedM) continue;
    all_.push_back(
        {body_key(pose), offset, turn, pose.travelled_m, kTicksPerBeat + ticks_of(way_m / kGlideMs)});
    until_ = std::max(until_, now + all_.back().ticks);
  }
}

void Easings::apply(Pose& pose, Tick now) const {
  const auto found = std::partition_point(all_.begin(), all_.end(),
                                          [&](const Easing& each) { return each.body < body_key(pose); });
  // A lent id may since have gone to someone who has only just set off.
  if (found == all_.end() || found->body != body_key(pose) || now - since_ >= found->ticks ||
      pose.travelled_m < found->travelled_m / 2) {
    return;
  }
  const float left = 1 - static_cast<float>(now - since_) / static_cast<float>(found->ticks);
  pose.centre = pose.centre + found->offset * left;
  pose.heading = unit(pose.heading + found->turn * left);
}

}  // namespace boulevard
