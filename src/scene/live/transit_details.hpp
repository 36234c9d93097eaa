#pragma once

#include "life/travellers.hpp"
#include "scene/live/messages.hpp"
#include "simulation/simulation.hpp"

/// The facts behind a click on a stop, a rider or a timetable's vehicle. web/src/protocol/transit.ts names
/// their fields.
namespace boulevard::live {

/// Needs a run that has a timetable.
Json stop_details(const Simulation& simulation, StopId id);
/// `trip` is of the schedule.
Json rider_details(const Simulation& simulation, AgentId trip);

/// Adds "run" to an agent's details, if it is a bus, tram or train.
void add_run(const Simulation& simulation, AgentId agent, Json& details);
/// Adds "journey" for a traveller who is on one, and "at" for one who waits.
void add_journey(const Simulation& simulation, TravellerId id, Json& details);
/// Adds how many ride and wait to a status, if there is a timetable.
void add_rider_counts(const Simulation& simulation, Json& status);

/// The traveller's own body or car, or the vehicle that they ride in; none at a stop.
AgentId body_of(const Simulation& simulation, TravellerId id);
/// Whoever is making a scheduled trip by transit now.
TravellerId traveller_of(const Simulation& simulation, AgentId trip);

}  // namespace boulevard::live
