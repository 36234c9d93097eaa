#pragma once

#include <string>

#include "life/population/zones.hpp"
#include "life/schedule.hpp"

namespace boulevard {

/// Whether a cell's trips are made on the map. One between two zones beyond it is only if it goes by car, and
/// the straight line between them crosses the map.
bool touches_map(const MatrixCell& cell, const PlacedZones& placed, const Places& places);

/// Appends the scaled matrix's trips, named `prefix`, "FROM-TO-" and a number. Each end is a place in its
/// zone, drawn by its residents and jobs, or for a zone beyond the map, the way in from there.
void add_matrix_trips(const Demand& demand, const Places& places, const Projection& projection, uint64_t seed,
                      const std::string& prefix, Table<ScheduledTrip>& list);

}  // namespace boulevard
