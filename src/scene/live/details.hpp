#pragma once

#include <optional>

#include "scene/live/gauges.hpp"
#include "simulation/simulation.hpp"

/// The facts behind the panel that opens on a click. web/src/protocol/messages.ts names their fields, and the
/// page puts them into words.
namespace boulevard::live {

std::optional<Doings> doings_of(const Onlooker& onlooker, AgentId agent);

/// One who is not on the street gets only a name and a trip.
Json agent_details(const Simulation& simulation, AgentId agent);
Json street_details(const Simulation& simulation, const Gauges& gauges, StreetId id);
Json junction_details(const Simulation& simulation, const Gauges& gauges, JunctionId id);

}  // namespace boulevard::live
