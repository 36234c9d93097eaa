#pragma once

#include <cstdint>
#include <vector>

#include "network/tracks/leg_search.hpp"

namespace boulevard::tracks {

inline constexpr double kNever = 1e15;

/// A place that a pattern should pass: a stop, or a point of its shape on the way to the map's edge.
struct Anchor {
  Vec2 at;
  double shape_m = 0;
  uint32_t call = kNoIndex;
  std::vector<Berth> berths;
  double skip_cost = 0;
  double restart_cost = kNever;  ///< Of ending a trail here, and starting the next from another berth.
};

/// What a pattern is matched by.
struct Guide {
  const Polyline& shape;
  bool drawn = false;
  double scale_m = 15;  ///< As in `Straying`.
  double gap_cost = 0;  ///< Of a break between two trails, with this for each metre that no trail covers:
  double gap_cost_per_m = 0;
};

struct Visit {
  uint32_t anchor = 0;
  uint32_t step = 0;
  double along_m = 0;
};

/// An unbroken way through some of the anchors. It starts and ends on the arcs of its visits.
struct Trail {
  std::vector<uint32_t> arcs;
  std::vector<Visit> visits;
};

/// The cheapest trails through the anchors in order, weighing each detour against skipping an anchor or
/// leaving a gap.
std::vector<Trail> follow_anchors(const std::vector<Anchor>& anchors, const Guide& guide, LegSearch& search);

/// Adds anchors, which are cheap to skip, along the shape before the first one or after the last.
/// They have berths where an arc of `least_arc_m` runs along the shape within `within_m`.
void anchor_to_edge(const ArcGraph& graph, const Polyline& shape, bool before, double within_m,
                    double least_arc_m, std::vector<Anchor>& anchors);

}  // namespace boulevard::tracks
