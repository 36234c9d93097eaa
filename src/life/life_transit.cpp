#include "life/life.hpp"

/// Hands journeys by transit over, and takes back their walks.
namespace boulevard {

bool Life::has_transit() const { return false; }

void Life::begin_transit_trip(AgentId trip, Tick due) {
  if (!has_transit()) return log_.refuse(trip, kNoTimetable);
  const ScheduledTrip& wish = schedule_->list[trip];
  const RouteEnds ends = dispatch_.walk_guide().router().snap(wish.from, wish.to, AgentKind::kPerson);
  if (ends.failure != nullptr) return log_.refuse(trip, ends.failure);
  const TravellerId id =
      travellers_.add({wish.name, wish.traits, trip.index, trip.index, true, {ends.from}, {ends.to}});
  travellers_.report({id, Waypoint::kWantsTransit, due});
}

void Life::tell_riders(const Waypoint& waypoint) {
  travellers_.report({waypoint.traveller, Waypoint::kNoWay, waypoint.tick, kNoTimetable});
}

void Life::hear_riders(Tick /*due*/) {}

}  // namespace boulevard
