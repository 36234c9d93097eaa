#pragma once

#include "network/geometry/box_grid.hpp"
#include "plan/street_plan.hpp"

namespace boulevard::gtfs {

/// The ground that a map covers. An extract need not be a rectangle, and some of its ways run on far beyond
/// the rest, so a box alone would not do.
class MapCover {
 public:
  static constexpr double kFarthestFromWayM = 200;

  explicit MapCover(const StreetPlan& plan);

  const Projection& projection() const { return projection_; }
  /// Round the streets and footways.
  const Box& box() const { return box_; }
  bool is_in_box(Vec2 at) const { return box_.meets(box_of(at, at)); }
  /// In the box, and near a street or a footway.
  bool holds(Vec2 at) const;

 private:
  struct Piece {
    Vec2 from;
    Vec2 to;
  };

  Projection projection_;
  Box box_;
  std::vector<Piece> pieces_;
  BoxGrid grid_;
};

}  // namespace boulevard::gtfs
