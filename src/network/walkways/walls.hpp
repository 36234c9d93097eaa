#pragma once

#include <optional>
#include <vector>

#include "network/geometry/box_grid.hpp"
#include "network/geometry/polyline.hpp"
#include "plan/street_plan.hpp"

namespace boulevard::walk {

/// The outer walls of a plan's buildings, which stand on the ground. It borrows the plan.
class Walls {
 public:
  explicit Walls(const StreetPlan& plan);

  /// How far from a line the walls along it stand, on one side or on either, up to `enough_m`. A corner that
  /// juts out, or a wall that the line passes through, does not count.
  double room_m(const Polyline& line, std::optional<Side> side, double enough_m) const;

  bool lie_between(Vec2 from, Vec2 to) const;

  /// Calls `visit(outline)` for the buildings whose boxes meet this one.
  template <class Visit>
  void near(const Box& box, const Visit& visit) const {
    grid_.near(box, [&](uint32_t k) { visit(*outlines_[k]); });
  }

 private:
  std::vector<const Polyline*> outlines_;
  BoxGrid grid_;
};

}  // namespace boulevard::walk
