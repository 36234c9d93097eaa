#pragma once

#include <vector>

#include "base/units.hpp"
#include "network/agents.hpp"

namespace boulevard {

/// Where an edit has reshaped the path under a body, the body no longer lies quite on it. This holds the
/// difference and lets it fade, so that the body glides onto its new path.
class Easings {
 public:
  Easings() = default;
  /// Both lists are in order of id and section, and of the same instant.
  Easings(const std::vector<Pose>& shown, const std::vector<Pose>& on_paths, Tick now);

  bool any(Tick now) const { return now < until_; }
  /// Takes a pose on its path to where the body is.
  void apply(Pose& pose, Tick now) const;

 private:
  struct Easing {
    uint64_t body = 0;
    Vec2f offset;
    Vec2f turn;  ///< Of the heading.
    float travelled_m = 0;
    Tick ticks = 0;
  };

  std::vector<Easing> all_;
  Tick since_ = 0;
  Tick until_ = 0;
};

}  // namespace boulevard
