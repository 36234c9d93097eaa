#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "network/compile.hpp"
#include "network/geometry/polyline.hpp"
#include "plan/plan_builder.hpp"
#include "scene/map/draw.hpp"

namespace boulevard::map {

inline Polyline flat(const Trace& trace) {
  Polyline line;
  for (const Spot& spot : trace) line.push_back(spot.at);
  return line;
}

/// A plan's drawing, and ways to ask what is painted where.
struct Drawn : Drawing {
  explicit Drawn(StreetPlan source) : plan(std::move(source)), network(compile(plan)) {
    static_cast<Drawing&>(*this) = draw_city(plan, network);
  }

  /// Patterns count as solid, and heights are ignored.
  bool has(Paint paint, Vec2 at) const {
    for (const Band& band : bands) {
      for (const Stripe& stripe : band.stripes) {
        if (stripe.paint == paint && covers(flat(band.line), stripe, at)) return true;
      }
    }
    return std::any_of(surfaces.begin(), surfaces.end(), [&](const Surface& surface) {
      return surface.paint == paint && ring_contains(flat(surface.rings.front()), at);
    });
  }

  std::vector<Band> bands_of(Paint paint) const {
    std::vector<Band> found;
    std::copy_if(bands.begin(), bands.end(), std::back_inserter(found), [paint](const Band& band) {
      return std::any_of(band.stripes.begin(), band.stripes.end(),
                         [paint](const Stripe& stripe) { return stripe.paint == paint; });
    });
    return found;
  }

  std::vector<Prop> props_of(PropKind kind) const {
    std::vector<Prop> found;
    std::copy_if(props.begin(), props.end(), std::back_inserter(found),
                 [kind](const Prop& prop) { return prop.kind == kind; });
    return found;
  }

  StreetPlan plan;
  Network network;

 private:
  static bool covers(const Polyline& line, const Stripe& stripe, Vec2 at) {
    const Nearest nearest = nearest_on(line, at);
    const double left_m = nearest.on_left ? nearest.distance_m : -nearest.distance_m;
    return nearest.along_m > std::max(stripe.from_m, 0.0F) &&
           nearest.along_m < length_of(line) - std::max(stripe.short_m, 0.0F) - 1e-6 &&
           std::fabs(left_m - stripe.left_m) < stripe.width_m / 2;
  }
};

/// An avenue from west to east, and a side street from south to north.
inline PlanBuilder crossroads(Side side = Side::kRight) {
  PlanBuilder builder(side);
  builder.street(
      {{-150, 0}, {0, 0}, {150, 0}},
      {.forward_lanes = 2, .backward_lanes = 2, .way_class = WayClass::kPrimary, .name = "Avenue"});
  builder.street({{0, -150}, {0, 0}, {0, 150}}, {.name = "Side Street"});
  return builder;
}

}  // namespace boulevard::map
