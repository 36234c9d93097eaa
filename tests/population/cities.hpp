#pragma once

#include <gtest/gtest.h>

#include "life/population/day_plan.hpp"
#include "network/places/places.hpp"

namespace boulevard {

/// Places on a square lattice about the origin: homes, but for every fifth, which holds one other thing. With
/// gateways, there is one in the middle of each side.
inline Places lattice_city(double km_across, uint32_t places_across, bool with_gateways = true) {
  Places places;
  const double half_m = km_across * 500;
  Random random(1, 0, purpose("lattice city"));
  for (uint32_t k = 0; k < places_across * places_across; ++k) {
    const auto along_m = [&](uint32_t step) { return (step + 0.5) / places_across * 2 * half_m - half_m; };
    Premises& place = places.all.emplace_back();
    place.at = {along_m(k % places_across), along_m(k / places_across)};
    const uint32_t use = k < 4 ? k : random.below(20);
    place.sizes = {use >= 4 ? 10.0F : 0,  use == 0 ? 50.0F : 0, use == 1 ? 100.0F : 0, 0,
                   use == 2 ? 200.0F : 0, use == 3 ? 300.0F : 0};
  }
  if (!with_gateways) return places;
  for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}})
    places.gateways.push_back({side * half_m, side * half_m, {}, {}, 1});
  return places;
}

inline Demand residents(uint32_t count, std::vector<RateChoice> rates = {}) {
  Demand demand;
  demand.population = count;
  demand.rates = std::move(rates);
  return demand;
}

inline Population settle(const Places& places, const Demand& demand, uint64_t seed = 1,
                         uint32_t threads = 1) {
  return make_population(places, demand, Projection(), nullptr, seed, Driver(threads));
}

/// A zone's outline, from metres about 0° N, 0° E.
inline std::vector<LonLat> rectangle(double west_m, double south_m, double east_m, double north_m) {
  const Projection plane;
  return {plane.to_lon_lat({west_m, south_m}), plane.to_lon_lat({east_m, south_m}),
          plane.to_lon_lat({east_m, north_m}), plane.to_lon_lat({west_m, north_m})};
}

}  // namespace boulevard
