#pragma once

#include "network/geometry/polyline.hpp"
#include "plan/street_plan.hpp"
#include "scene/map/drawing.hpp"

namespace boulevard::map {

inline constexpr float kRaisedM = 0.4F;  ///< What is higher needs a deck.
inline constexpr float kBuriedM = -1.5F;
inline constexpr float kRimM = 0.35F;  ///< Of a deck or a tunnel, beyond what it carries.

Trace trace_of(Span<const PathPoint> line);
Trace trace_of(const Polyline& line, float z_m = 0);
std::vector<Trace> rings_of(const Polygon& polygon, float z_m = 0);

inline Spot spot_of(const PathSample& place) { return {to_vec2(place.at), place.z_m}; }

struct Stretch {
  float from_m = 0;
  float short_m = 0;  ///< From the line's end.
};

/// Where a line is higher than `z_m`, or lower if that is negative.
std::vector<Stretch> stretches_beyond(const Trace& line, float z_m);

/// Each acts only where the band is raised, or buried. Its sides lie `left_m` and `right_m` from its line.
void add_deck(Band& band, float left_m, float right_m);
void add_tunnel_edges(Band& band, float left_m, float right_m);

bool polygon_holds(const Polygon& polygon, Vec2 point);

}  // namespace boulevard::map
