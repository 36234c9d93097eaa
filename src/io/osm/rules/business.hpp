#pragma once

#include <optional>

#include "io/osm/tags.hpp"
#include "plan/land.hpp"

namespace boulevard::osm {

/// From `amenity`, `shop`, `office` and the like.
Business tenant_business(const Tags& tags);
/// From `building:use` and `building`.
Business built_business(const Tags& tags);
/// From `landuse`.
Business district_business(const Tags& tags);

/// From `building:levels`, or else from the height; 0 without either.
uint8_t mapped_storeys(const Tags& tags);

/// All but its place and shape. None for bays along a street, which the kerbs stand for.
std::optional<CarPark> read_car_park(const Tags& tags);

/// Whether people go in by it, and if so whether it is the main one.
std::optional<bool> read_entrance(const Tags& tags);

std::array<KerbParking, 2> read_kerb_parking(const Tags& tags);

}  // namespace boulevard::osm
