#pragma once

#include <vector>

#include "network/geometry/box_grid.hpp"
#include "network/network.hpp"

namespace boulevard {

/// A point, measured from the nearest place on a path. Beyond an end the path goes straight on.
struct PathPlace {
  float along_m = 0;
  float left_m = 0;
};

PathPlace place_beside(Span<const PathPoint> line, Point point);

/// Finds the roads near a place. It never changes, so copies of a simulation share it.
class RoadFinder {
 public:
  explicit RoadFinder(const Network& network);

  /// Appends, in no useful order, every road that comes within the distance or has a turn into it that does,
  /// and some more.
  void near(Point place, float within_m, std::vector<RoadId>& roads) const;

 private:
  BoxGrid grid_;
};

}  // namespace boulevard
