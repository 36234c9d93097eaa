#pragma once

#include "network/network.hpp"
#include "network/tracks/follow_anchors.hpp"
#include "plan/timetable.hpp"

namespace boulevard {

/// An arc for each road, with the same index. Those that the mode may not use are closed.
tracks::ArcGraph road_arcs(const Network& network, Modes mode);

/// The places of a vehicle's front at which it could serve a stop.
std::vector<tracks::Berth> berths_at_stop(const Network& network, const tracks::ArcGraph& graph,
                                          LineKind kind, Vec2 stop);

/// Whether a bus could serve a stop from a road that an edit has closed to it.
bool is_by_closed_road(const Network& network, Vec2 stop);

/// The movement between two roads that is open to a mode; none if there is none.
MovementId movement_between(const Network& network, RoadId from, RoadId to, Modes mode);

}  // namespace boulevard
