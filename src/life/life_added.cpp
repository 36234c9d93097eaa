#include <algorithm>

#include "base/error.hpp"
#include "life/life.hpp"

/// Trips that are added while a run goes on. The ids of the schedule are taken, so each is a `Traveller`.
namespace boulevard {

std::vector<uint32_t> Life::add_trips(const std::vector<ScheduledTrip>& trips) {
  if (names_.empty()) {
    for (const ScheduledTrip& trip : schedule_->list) names_.insert(trip.traits);
  }
  for (const ScheduledTrip& trip : trips) {
    if (names_.contains(trip.traits))
      throw InputError("id \"" + trip.name + "\" is taken; give each trip its own");
  }
  std::vector<uint32_t> numbers;
  for (const ScheduledTrip& trip : trips) {
    names_.insert(trip.traits);
    numbers.push_back(dispatch_.stays().reserve_numbers(1));
    added_.insert({trip.depart, {log_.add(trip), numbers.back()}});
  }
  return numbers;
}

void Life::begin_added_trips(Tick due) {
  for (; !added_.empty() && added_.begin()->first <= due; added_.erase(added_.begin())) {
    const auto [trip, number] = added_.begin()->second;
    const TravelMode mode = log_.trip(trip).mode;
    if (mode == TravelMode::kCar) {
      begin_added_drive(trip, number, due);
    } else {
      begin_on_foot(trip, number, due);
    }
  }
}

void Life::begin_added_drive(AgentId trip, uint32_t number, Tick due) {
  const ScheduledTrip& wish = log_.trip(trip);
  const PlannedTrips planned = plan_trips(TravelMode::kCar, {trip});
  const Route& route = planned.routes.front();
  if (route.steps.empty()) return log_.refuse(trip, why_no_route(planned.requests.front().ends));
  const TravellerId id = travellers_.add({wish.name, wish.traits, number, trip.index, true, true});
  const AgentId agent = travellers_.begin_stay(id, StayKeeper::kAddedDrives, number, dispatch_.stays(), due);
  dispatch_.commands().starts.push_back({agent, wish.traits, wish.kind, route, AgentId()});
  dispatch_.navigator().guide(agent, planned.requests.front().taste, route);
}

void Life::observe_added_drives(const Events& events) {
  for (const Started& started : events.started) {
    if (const TravellerId id(stays().holder(started.agent, StayKeeper::kAddedDrives)); id)
      travellers_.report({id, Milestone::kSetOff, started.tick});
  }
  for (const Arrived& arrived : events.arrived) {
    const TravellerId id(stays().holder(arrived.agent, StayKeeper::kAddedDrives));
    if (!id) continue;
    dispatch_.navigator().dismiss(arrived.agent);
    travellers_.end_stay(id, arrived, dispatch_.stays());
    travellers_.report({id, Milestone::kArrived, arrived.tick});
  }
}

void Life::crash_added_drive(Pose wreck, Tick now) {
  const TravellerId id(stays().holder(wreck.agent, StayKeeper::kAddedDrives));
  if (!id) return;
  dispatch_.navigator().dismiss(wreck.agent);
  dispatch_.stays().take_back(wreck.agent, now);
  wreck.agent = AgentId(travellers_[id].trip);
  log_.crash(wreck, now);
  travellers_.remove(id);
}

}  // namespace boulevard
