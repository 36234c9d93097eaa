#include "io/gtfs/map_cover.hpp"

#include <utility>

#include "network/geometry/polyline.hpp"

namespace boulevard::gtfs {

MapCover::MapCover(const StreetPlan& plan) : projection_(plan.projection) {
  std::vector<Box> boxes;
  for (const PlanWay& way : plan.ways) {
    if (way.way_class == WayClass::kTramway || way.way_class == WayClass::kRailway) continue;
    for (size_t k = 1; k < way.nodes.size(); ++k) {
      const Piece piece = {plan.nodes[way.nodes[k - 1]].at, plan.nodes[way.nodes[k]].at};
      pieces_.push_back(piece);
      boxes.push_back(box_of(piece.from, piece.to));
      box_.add(piece.from);
      box_.add(piece.to);
    }
  }
  // A stop stands beside its street, which may be the outermost.
  constexpr double kBesideStreetM = 25;
  box_ = box_.grown(kBesideStreetM);
  grid_ = BoxGrid(std::move(boxes), kFarthestFromWayM);
}

bool MapCover::holds(Vec2 at) const {
  if (!is_in_box(at)) return false;
  bool near = false;
  grid_.near(box_of(at, at).grown(kFarthestFromWayM), [&](uint32_t index) {
    const Piece& piece = pieces_[index];
    near = near || distance(nearest_on_piece(piece.from, piece.to, at), at) <= kFarthestFromWayM;
  });
  return near;
}

}  // namespace boulevard::gtfs
