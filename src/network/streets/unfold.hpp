#pragma once

#include "network/geometry/curves.hpp"

/// On a curve tighter than about 2.5 m, a vehicle would run into the side of the one that it follows.
namespace boulevard::streets {

/// A curve near the waypoints, less those that would fold or knot it: inner links may meet at very sharp
/// angles.
Polyline unfolded_curve(const Place& from, const Place& to, std::vector<Waypoint> waypoints, Hairpin hairpin);

/// Swings a turn wide wherever it folds, as a driver does at a hairpin. Its ends stay as they are.
Polyline swung_wide(Polyline line);

}  // namespace boulevard::streets
