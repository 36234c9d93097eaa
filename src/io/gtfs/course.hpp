#pragma once

#include <optional>
#include <vector>

#include "io/gtfs/map_cover.hpp"
#include "network/geometry/polyline.hpp"

namespace boulevard::gtfs {

/// The line that a trip follows, and where its stops lie along it.
struct TripCourse {
  Polyline line;
  std::vector<double> stops_m;  ///< They never fall.
};

/// Puts the stops on the shape in their order, so that a loop or a way there and back is no trap. A shape
/// that was drawn backwards is turned round. Nothing if too many of the stops on the map lie far from it.
std::optional<TripCourse> follow_shape(const Polyline& shape, const std::vector<Vec2>& stops,
                                       const MapCover& cover);

TripCourse join_stops(const std::vector<Vec2>& stops);

/// How far one can go along the line from `from_m` towards `to_m`, either way, without leaving the map's box.
double last_in_box_m(const Polyline& line, double from_m, double to_m, const MapCover& cover);

}  // namespace boulevard::gtfs
