#pragma once

#include "base/span.hpp"
#include "network/geometry/polyline.hpp"

namespace boulevard {

/// The tightest that a vehicle's path is made where it turns back.
inline constexpr double kLoopRadiusM = 3.0;
inline constexpr double kLoopNeckM = 4.5;  ///< From the lanes' ends to the centre of such a loop.

/// What a curve does between two places that face back too sharply for an arc.
enum class Hairpin : uint8_t {
  kLoop,      ///< Swings wide, as a vehicle must.
  kStraight,  ///< Cuts straight across, as a kerb does at the nose of an island.
};

/// Whether a vehicle must swing wide to get from one place to the other.
bool needs_loop(const Place& from, const Place& to);

/// Extends `line`, which may be empty, by a smooth curve that leaves `from` and reaches `to` in their
/// directions.
void add_curve(Polyline& line, const Place& from, const Place& to, Hairpin hairpin);

/// A place that a curve must pass near.
struct Waypoint {
  Place place;
  double left_m = 0;  ///< How far to the left of it the curve may pass.
  double right_m = 0;
};

/// The same, through as few of the waypoints as will bring it near them all.
void add_curve(Polyline& line, const Place& from, const Place& to, Span<const Waypoint> waypoints,
               Hairpin hairpin);

}  // namespace boulevard
