#pragma once

#include "life/life.hpp"
#include "scene/live/messages.hpp"
#include "simulation/simulation.hpp"

/// The facts behind a click on someone or something of a population. web/src/protocol/days.ts names their
/// fields. Each needs a run that has a population.
namespace boulevard::live {

/// `who` indexes `Days::everyone`.
Json person_details(const Simulation& simulation, uint32_t who);
Json car_details(const Simulation& simulation, CarId id);
Json premises_details(const Simulation& simulation, PlaceId id);
Json lot_details(const Simulation& simulation, LotId id);

/// None unless they are walking, driving or riding.
AgentId agent_of(const Simulation& simulation, uint32_t who);

/// Adds "parking" to a street's details, if it leads into any public lot.
void add_street_parking(const Simulation& simulation, StreetId id, Json& details);

/// Its own name, and that of the street at its door.
Json place_label(const Simulation& simulation, Location location);
/// That of the walkway, or of its street, or else of the road.
std::string street_name_near(const Simulation& simulation, WalkwayId walkway, RoadId road);
Json person_label(const Days& days, uint32_t who);
/// Where it is, as the page's `CarPlace`.
Json car_label(const Simulation& simulation, CarId id);

inline const Days& days_in(const Simulation& simulation) { return *simulation.life().days(); }

}  // namespace boulevard::live
