#pragma once

#include "network/places/cell_sums.hpp"
#include "plan/street_plan.hpp"

namespace boulevard::siting {

/// Buildings may stand along it.
bool has_frontage(const PlanWay& way);

/// The streets that have hardly any buildings mapped around them. It is cheap enough for `inspect`.
class BareStreets {
 public:
  BareStreets(const StreetPlan& plan, const Box& extent);

  /// Of the side streets' length.
  double share() const { return share_; }
  /// Whether they are so large a part of the map that places are spread along them. Otherwise they are taken
  /// to be as empty as they look.
  bool get_places() const { return share_ >= kLeastShare; }
  bool lie_at(Vec2 place) const { return bare_.at(place) > 0; }
  /// The length of street for each square kilometre around a place.
  double density_km(Vec2 place) const { return street_m_.at(place) * 1000 / (9 * street_m_.cell_m2()); }

  /// Cells like those that it judges by, with nothing in them.
  static CellSums cells_over(const Box& extent) { return {extent, kCellM}; }

 private:
  static constexpr double kCellM = 200;
  static constexpr double kLeastShare = 0.2;

  CellSums street_m_;
  CellSums bare_;
  double share_ = 0;
};

}  // namespace boulevard::siting
