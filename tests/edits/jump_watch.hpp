#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "simulation/simulation.hpp"

namespace boulevard {

/// Steps a run tick by tick, and notes every body that jumps, spins or is inside another.
class JumpWatch {
 public:
  explicit JumpWatch(Simulation& simulation) : simulation_(simulation), last_(simulation.poses()) {}

  void run(double seconds) {
    for (Tick k = 0; k < ticks_of(seconds) && !simulation_.finished(); ++k) {
      simulation_.tick();
      std::vector<Pose> poses = simulation_.poses();
      auto was = last_.begin();
      for (const Pose& pose : poses) {
        const auto key = [](const Pose& each) { return std::pair(each.agent.index, each.section); };
        while (was != last_.end() && key(*was) < key(pose)) ++was;
        // A lent id may have gone to someone else.
        if (was != last_.end() && key(*was) == key(pose) && pose.travelled_m >= was->travelled_m)
          compare(*was, pose);
      }
      if (simulation_.now() % kTicksPerSecond == 0) look_for_overlaps(poses);
      last_ = std::move(poses);
    }
  }

  std::vector<std::string> faults;

 private:
  /// Beyond what its speed explains, in one tick.
  static constexpr float kJumpM = 0.6F;
  static constexpr float kSpinCosine = 0.9F;
  static constexpr float kDeadStopMs = 2;
  static constexpr float kInsideM = 1.2F;

  void note(const Pose& pose, const std::string& what) {
    const Vec2 at = to_vec2(pose.centre);
    faults.push_back(fmt::format("{} {} {} at {:.1f}, {:.1f}, at {:.1f} s",
                                 pose.kind == AgentKind::kPerson ? "person" : "vehicle", pose.agent.index,
                                 what, at.x, at.y, seconds_of(simulation_.now() - simulation_.start())));
  }

  void compare(const Pose& was, const Pose& now) {
    const float beyond_m = length(now.centre - was.centre) - kTickS * std::max(was.speed_m_s, now.speed_m_s);
    if (beyond_m > kJumpM) note(now, fmt::format("jumped {:.1f} m", beyond_m));
    if (now.kind == AgentKind::kPerson) return;
    if (dot(was.heading, now.heading) < kSpinCosine) note(now, "spun");
    if (was.speed_m_s - now.speed_m_s > kDeadStopMs)
      note(now, fmt::format("stopped dead from {:.1f} m/s", was.speed_m_s));
  }

  void look_for_overlaps(std::vector<Pose> poses) {
    std::erase_if(poses, [](const Pose& pose) { return pose.kind == AgentKind::kPerson; });
    for (size_t a = 0; a < poses.size(); ++a) {
      for (size_t b = 0; b < a; ++b) {
        if (poses[a].level == poses[b].level && length(poses[a].centre - poses[b].centre) < kInsideM)
          note(poses[a], fmt::format("is inside {}", poses[b].agent.index));
      }
    }
  }

  Simulation& simulation_;
  std::vector<Pose> last_;
};

}  // namespace boulevard
