#pragma once

#include "io/scenario/scenario.hpp"

namespace boulevard {

/// Refuses a feed that cannot be opened, before any map is read.
void check_feed(const FeedSource& feed, const MapSource& map);

/// Whether anybody would ride, if there were lines.
bool has_riders(const Demand& demand);

/// Gives the plan the timetable for the days of `run`, and the tracks that it needs. With no feed, a
/// generated town gets its own lines if they are `wanted`. `feed` is left as it was resolved, with its date.
void load_timetable(FeedSource& feed, const MapSource& map, const RunDefinition& run, bool wanted,
                    StreetPlan& plan, const Warn& warn);

}  // namespace boulevard
