#pragma once

#include "io/osm/plan/draft.hpp"
#include "network/geometry/box_grid.hpp"
#include "network/geometry/polyline.hpp"

namespace boulevard::osm {

/// Makes polygons of water whose outline runs off the map, as that of the sea or a large river does, by
/// closing it along the map's frame. The water is on whichever side has no streets.
class ShoreCloser {
 public:
  explicit ShoreCloser(const Draft& draft);

  /// Empty if a shore ends far from the frame or there are streets on both sides of it. A shore whose last
  /// point repeats its first is an island's or a lake's.
  std::vector<Polygon> close(const std::vector<Polyline>& shores) const;

 private:
  size_t streets_in(const std::vector<Polygon>& polygons) const;

  Box frame_;
  std::vector<Vec2> street_samples_;
};

}  // namespace boulevard::osm
