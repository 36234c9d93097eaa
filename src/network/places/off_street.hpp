#pragma once

#include "network/places/parking.hpp"
#include "network/places/spots.hpp"

/// The stages of `make_parking` that follow the kerbs. Each adds lots with only the count of their `spaces`
/// set.
namespace boulevard::siting {

struct City {
  const StreetPlan& plan;
  const Network& network;
  const Places& places;
  const Doors& doors;
};

/// The map's car parks and garages, with stalls where they lie in the open.
void add_car_parks(const City& city, const Ground& ground, const WalkFinder& walkways, Parking& parking);

void add_private_lots(const City& city, const ParkingNeed& need, Parking& parking);

/// Rows of stalls in a car park, along its aisles or else its longest side, clear of the patches in `taken`.
std::vector<Patch> lay_out_stalls(const Polygon& shape, const Network& network, const Ground& ground,
                                  std::vector<Patch> taken);

}  // namespace boulevard::siting
