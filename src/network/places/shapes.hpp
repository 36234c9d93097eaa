#pragma once

#include <vector>

#include "network/geometry/box_grid.hpp"
#include "network/geometry/cutting.hpp"

namespace boulevard::siting {

/// Without its holes.
inline double area_of(const Polygon& shape) {
  double area_m2 = signed_area(shape.outer);
  for (const Polyline& hole : shape.holes) area_m2 += signed_area(hole);
  return maths::max(area_m2, 0.0);
}

inline double footprint_of(const Building& building) {
  double area_m2 = 0;
  for (const Polygon& part : building.parts) area_m2 += area_of(part);
  return area_m2;
}

inline Vec2 middle_of(const Box& box) { return (box.low + box.high) / 2.0; }

/// A point inside it, and near the middle of its box.
Vec2 inner_point(const Polygon& shape);

/// Of its nodes and buildings.
Box extent_of(const StreetPlan& plan);

/// Calls `visit(ring)` for the outer ring and then each hole.
template <class Visit>
void for_each_ring(const Polygon& shape, const Visit& visit) {
  visit(shape.outer);
  for (const Polyline& hole : shape.holes) visit(hole);
}

/// Finds the building at a place. It borrows the buildings.
class BuildingFinder {
 public:
  explicit BuildingFinder(const std::vector<Building>& buildings);

  bool indoors(Vec2 point) const;
  /// One that holds the point, or else the nearest within the distance, or else `kNoIndex`.
  uint32_t nearest(Vec2 point, double within_m) const;

  template <class Visit>
  void near(const Box& box, const Visit& visit) const {
    grid_.near(box, visit);
  }

 private:
  const std::vector<Building>* buildings_;
  BoxGrid grid_;
};

}  // namespace boulevard::siting
