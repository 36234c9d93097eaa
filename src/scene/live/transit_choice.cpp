#include "scene/live/transit_choice.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "life/life.hpp"
#include "scene/live/transit_details.hpp"
#include "scene/live/transit_scenery.hpp"

namespace boulevard::live {
namespace {

/// `kNoIndex` for a number that is no index.
uint32_t selected_index(const Json& command) {
  const auto id = command.at("id").get<double>();
  return id >= 0 && id < kNoIndex ? static_cast<uint32_t>(id) : kNoIndex;
}

}  // namespace

TransitChoice::TransitChoice(const Simulation& simulation, const Json& command) {
  const auto kind = command.at("kind").get<std::string>();
  if (kind != "stop" && kind != "rider") return;
  const uint32_t id = selected_index(command);
  if (kind == "stop" && id < simulation.plan().timetable.stops.count()) stop_ = StopId(id);
  const ScheduledTrip* trip = kind == "rider" ? simulation.trip_of(AgentId(id)) : nullptr;
  if (trip != nullptr && trip->mode == TravelMode::kTransit) trip_ = AgentId(id);
  if (!*this) throw InputError("there is no such thing to select");
}

AgentId TransitChoice::agent(const Simulation& simulation) const {
  return trip_ ? body_of(simulation, traveller_of(simulation, trip_)) : AgentId();
}

Json TransitChoice::details(const Simulation& simulation) const {
  return stop_ ? stop_details(simulation, stop_) : rider_details(simulation, trip_);
}

Json meaning_of_selection(const Simulation& simulation, Json command) {
  const uint32_t id = command.at("kind") == "agent" ? selected_index(command) : kNoIndex;
  if (id == kNoIndex) return command;
  const Life& life = simulation.life();
  const uint32_t index =
      id >= kFirstWaitingId ? id - kFirstWaitingId : life.stays().holder(AgentId(id), StayKeeper::kWalks);
  if (index < life.travellers().all().count() && life.travellers().all()[index].trip != kNoIndex) {
    const Traveller& traveller = life.travellers().all()[index];
    command["kind"] = traveller.scheduled ? "rider" : "person";
    command["id"] = traveller.trip;
  } else if (life.stays().holder(AgentId(id % kAgentIds), StayKeeper::kService) != kNoIndex) {
    command["id"] = id % kAgentIds;
  }
  return command;
}

}  // namespace boulevard::live
