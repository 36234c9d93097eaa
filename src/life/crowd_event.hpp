#pragma once

#include <string>

#include "life/schedule.hpp"

namespace boulevard {

/// Adds a walk for each of an event's people, named `prefix` and a number. At the place they are spread over
/// the nearest walkways that hold them; their other ends are spread along the walkways within the radius.
/// Throws `InputError` if no walkway is near.
void add_event_crowd(const CrowdEvent& event, const std::string& prefix, const Network& network,
                     const Projection& projection, uint64_t seed, Table<ScheduledTrip>& list);

}  // namespace boulevard
