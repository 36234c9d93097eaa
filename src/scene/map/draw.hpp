#pragma once

#include <functional>

#include "network/network.hpp"
#include "plan/street_plan.hpp"
#include "scene/map/drawing.hpp"
#include "scene/map/map_bytes.hpp"

namespace boulevard::map {

inline constexpr float kKerbM = 0.28F;
inline constexpr float kLineM = 0.14F;

/// Runs the stages below, in their order.
Drawing draw_city(const StreetPlan& plan, const Network& network, const Settlement* settlement = nullptr);

/// Parks, water, squares, buildings and tracks.
void draw_land(const StreetPlan& plan, const Network& network, Drawing& drawing);
/// Carriageways, kerbs and the markings along them.
void draw_streets(const StreetPlan& plan, const Network& network, Drawing& drawing);
/// Junctions' surfaces, islands and zebras.
void draw_junctions(const Network& network, Drawing& drawing);
/// The rails that trams and trains run on, in streets too. `draw_land` has the tracks that none uses.
void draw_rails(const Network& network, Drawing& drawing);
/// Arrows, stop and give-way lines, and signals.
void draw_approaches(const Network& network, Drawing& drawing);
void draw_walkways(const StreetPlan& plan, const Network& network, Drawing& drawing);
/// Lamps, trees and piers, which no map gives: they stand where they are in nobody's way.
void draw_furniture(const StreetPlan& plan, const Network& network, Drawing& drawing);
/// Doors and their paths, parking bays and car parks.
void draw_places(const StreetPlan& plan, const Network& network, const Settlement& settlement,
                 Drawing& drawing);
void draw_labels(const StreetPlan& plan, const Network& network, Drawing& drawing);
/// Sets `Drawing::bulk` and `Drawing::heart`.
void find_views(const StreetPlan& plan, const Network& network, const Settlement* settlement,
                Drawing& drawing);
/// How much of a population is to be seen around a place: the doors that it uses, and its parked cars.
std::function<double(Vec2)> liveliness_of(const Box& bulk, const Settlement& settlement);

std::vector<uint8_t> encode(const Drawing& drawing, const StreetPlan& plan, const Network& network);

}  // namespace boulevard::map
