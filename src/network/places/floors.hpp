#pragma once

#include "network/places/places.hpp"

namespace boulevard::siting {

/// What so much floor holds, walls and stairs included.
PlaceSizes sizes_of(Business business, double floor_m2);

/// The floor of one that is mapped only as a point.
double usual_floor_m2(Business business);

constexpr bool is_home(Business business) {
  return business == Business::kHouse || business == Business::kFlats;
}

/// It takes only the ground floor of a taller building.
constexpr bool is_shopfront(Business business) {
  return business == Business::kShop || business == Business::kService || business == Business::kEatery ||
         business == Business::kNursery;
}

void add_to(PlaceSizes& sum, const PlaceSizes& more);

}  // namespace boulevard::siting
