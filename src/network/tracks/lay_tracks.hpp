#pragma once

#include "plan/street_plan.hpp"

namespace boulevard {

/// Turns the tracks that the plan's timetable needs into lanes, which `compile` treats like any others. It
/// runs once, before any edit. Without a tram, metro or train in the timetable it changes nothing.
///
/// Where a tram's rails lie in a street, one of that street's lanes gains `kTram`. Elsewhere a track becomes
/// a way of its own, with lanes for `kTram` or `kTrain` alone. Ways are split and nodes are added; the nodes
/// that were there keep their ids.
void lay_tracks(StreetPlan& plan);

}  // namespace boulevard
