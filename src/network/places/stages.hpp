#pragma once

#include "network/geometry/box_grid.hpp"
#include "network/places/places.hpp"

/// The stages of `make_places`, in order.
namespace boulevard::siting {

/// Every building, and then the points of interest and grounds that have none.
void add_mapped_places(const StreetPlan& plan, const Box& extent, Places& places);

void add_parks(const StreetPlan& plan, Places& places);

/// Along the streets that `BareStreets` finds.
void add_street_places(const StreetPlan& plan, const Box& extent, Places& places);

/// Guesses the shops, schools, leisure and jobs that so many residents must have and the map does not show.
void fill_in_services(const StreetPlan& plan, const Box& extent, Places& places);

Table<Gateway> find_gateways(const StreetPlan& plan);

}  // namespace boulevard::siting
