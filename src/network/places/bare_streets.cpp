#include "network/places/bare_streets.hpp"

#include "network/geometry/polyline.hpp"

namespace boulevard::siting {

bool has_frontage(const PlanWay& way) {
  const bool street = (way.way_class >= WayClass::kPrimary && way.way_class <= WayClass::kLivingStreet) ||
                      way.way_class == WayClass::kPedestrian;
  return street && !way.slip_road && !way.roundabout && !way.bridge && !way.tunnel;
}

BareStreets::BareStreets(const StreetPlan& plan, const Box& extent)
    : street_m_(cells_over(extent)), bare_(street_m_) {
  // A loose suburb has 8 m² of roof for each metre of street, and a centre 30.
  constexpr double kLeastBuiltM = 3;
  CellSums side_m = street_m_;
  CellSums built_m2 = street_m_;
  bool any_side_street = false;
  for (const PlanWay& way : plan.ways) {
    if (!has_frontage(way)) continue;
    const bool side = way.way_class >= WayClass::kResidential;
    any_side_street = any_side_street || side;
    for (size_t k = 1; k < way.nodes.size(); ++k) {
      const Vec2 from = plan.nodes[way.nodes[k - 1]].at;
      const Vec2 to = plan.nodes[way.nodes[k]].at;
      const double length_m = distance(from, to);
      const int steps = 1 + static_cast<int>(length_m / kCellM);
      for (int step = 0; step < steps; ++step) {
        const uint32_t cell = side_m.cell_of(lerp(from, to, (step + 0.5) / steps));
        street_m_[cell] += length_m / steps;
        side_m[cell] += side ? length_m / steps : 0;
      }
    }
  }
  // A main road with no side street near runs through open country.
  if (!any_side_street) side_m = street_m_;
  for (const Building& building : plan.buildings)
    for (const Polygon& part : building.parts) built_m2.add(part.outer.front(), signed_area(part.outer));

  built_m2 = built_m2.widened();
  street_m_ = street_m_.widened();
  const CellSums side_near_m = side_m.widened();
  double all_m = 0;
  for (uint32_t cell = 0; cell < bare_.cells(); ++cell) {
    const bool bare = side_near_m[cell] > 0 && built_m2[cell] < kLeastBuiltM * street_m_[cell];
    bare_[cell] = bare ? 1 : 0;
    share_ += bare ? side_m[cell] : 0;
    all_m += side_m[cell];
  }
  if (all_m > 0) share_ /= all_m;
}

}  // namespace boulevard::siting
