#include "network/places/shapes.hpp"

#include <algorithm>

namespace boulevard::siting {

Vec2 inner_point(const Polygon& shape) {
  const Vec2 middle = middle_of(box_of(shape.outer));
  if (polygon_contains(shape, middle)) return middle;
  std::vector<double> cuts;
  for_each_ring(shape, [&](const Polyline& ring) {
    for (size_t k = 0; k < ring.size(); ++k) {
      const Vec2 a = ring[k];
      const Vec2 b = ring[(k + 1) % ring.size()];
      if ((a.y > middle.y) != (b.y > middle.y)) cuts.push_back(lerp(a, b, (middle.y - a.y) / (b.y - a.y)).x);
    }
  });
  std::sort(cuts.begin(), cuts.end());
  Vec2 best = middle;
  double widest_m = 0;
  for (size_t k = 1; k < cuts.size(); k += 2) {
    if (cuts[k] - cuts[k - 1] <= widest_m) continue;
    widest_m = cuts[k] - cuts[k - 1];
    best.x = (cuts[k] + cuts[k - 1]) / 2;
  }
  return best;
}

Box extent_of(const StreetPlan& plan) {
  Box box;
  for (const PlanNode& node : plan.nodes) box.add(node.at);
  for (const Building& building : plan.buildings)
    for (const Polygon& part : building.parts) box.add(part.outer.front());
  return box;
}

BuildingFinder::BuildingFinder(const std::vector<Building>& buildings) : buildings_(&buildings) {
  std::vector<Box> boxes(buildings.size());
  for (size_t k = 0; k < buildings.size(); ++k)
    for (const Polygon& part : buildings[k].parts)
      for (const Vec2 point : part.outer) boxes[k].add(point);
  grid_ = BoxGrid(std::move(boxes), 32);
}

bool BuildingFinder::indoors(Vec2 point) const {
  bool found = false;
  grid_.near({point, point}, [&](uint32_t k) {
    for (const Polygon& part : (*buildings_)[k].parts) found = found || polygon_contains(part, point);
  });
  return found;
}

uint32_t BuildingFinder::nearest(Vec2 point, double within_m) const {
  uint32_t best = kNoIndex;
  double least_m = within_m;
  grid_.near(Box{point, point}.grown(within_m), [&](uint32_t k) {
    for (const Polygon& part : (*buildings_)[k].parts) {
      const double away_m = polygon_contains(part, point) ? -1 : distance_to_edge_m(part, point);
      if (away_m >= least_m) continue;
      least_m = away_m;
      best = k;
    }
  });
  return best;
}

}  // namespace boulevard::siting
