#pragma once

#include <cstdint>
#include <vector>

#include "base/span.hpp"
#include "network/geometry/box_grid.hpp"
#include "network/geometry/polyline.hpp"

namespace boulevard::tracks {

/// A road, or one direction of a piece of track. Costs are in metres of an easy way.
struct Arc {
  Polyline line;  ///< Empty for an arc that is closed.
  Range exits;
  double length_m = 0;
  double weight = 1;  ///< The cost of each metre; at least 1.
};

struct ArcExit {
  uint32_t arc = kNoIndex;
  float length_m = 0;  ///< From the end of one arc to the start of the next.
  float penalty = 0;
};

/// What patterns are matched to.
struct ArcGraph {
  Table<Arc> arcs;
  Table<ArcExit> exits;
  /// Arcs that may not be taken one straight after another. Each list is backwards, and they are sorted.
  std::vector<std::vector<uint32_t>> bans;
  BoxGrid grid;  ///< Of the arcs, once `index` has run.

  void index() {
    constexpr double kCellM = 100;
    std::vector<Box> boxes;
    boxes.reserve(arcs.size());
    for (const Arc& arc : arcs) boxes.push_back(box_of(arc.line));
    grid = BoxGrid(std::move(boxes), kCellM);
  }

  /// Calls `visit(arc, nearest)` for each open arc that comes within the distance.
  template <class Visit>
  void near(Vec2 place, double within_m, const Visit& visit) const {
    grid.near(box_of(place, place).grown(within_m), [&](uint32_t arc) {
      const Nearest nearest = nearest_on(arcs[arc].line, place);
      if (nearest.distance_m <= within_m) visit(arc, nearest);
    });
  }
};

}  // namespace boulevard::tracks
