#pragma once

#include <array>

#include "routing/travel_graph.hpp"

namespace boulevard {

/// A place on a traversal.
struct RouteSpot {
  Traversal step;
  float along_m = 0;  ///< Along its polyline, whichever the direction.
};

/// Where a route may start or end: one place, in one direction or in both.
class RouteEnd {
 public:
  RouteEnd() = default;
  explicit RouteEnd(RouteSpot spot) { add(spot); }

  void add(RouteSpot spot) { spots_[count_++] = spot; }
  bool empty() const { return count_ == 0; }
  const RouteSpot* begin() const { return spots_.data(); }
  const RouteSpot* end() const { return spots_.data() + count_; }

 private:
  std::array<RouteSpot, 2> spots_;
  uint32_t count_ = 0;
};

struct RouteEnds {
  RouteEnd from;
  RouteEnd to;
  const char* failure = nullptr;  ///< Why there are none: a string literal.
};

inline constexpr const char* kNoTimetable = "transit needs a timetable, and there is none";

/// For ends that gave no route. If they snapped, its cost was beyond `kUnreachable`.
inline const char* why_no_route(const RouteEnds& ends) {
  return ends.failure != nullptr ? ends.failure : "the route would take more than twelve days";
}

/// The share of its traversal that lies before a spot.
inline float share_before(const TravelGraph& graph, RouteSpot spot) {
  const float share = maths::clamp(spot.along_m / graph[spot.step].length_m, 0.0F, 1.0F);
  return spot.step.backward() ? 1 - share : share;
}

/// Whether one can go from the first spot to the second without leaving its traversal.
inline bool lies_ahead(RouteSpot from, RouteSpot to) {
  return from.step == to.step &&
         (from.step.backward() ? to.along_m <= from.along_m : to.along_m >= from.along_m);
}

}  // namespace boulevard
