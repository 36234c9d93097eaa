#include "life/life.hpp"

/// Hands journeys by transit over, and takes back their walks.
namespace boulevard {

void Life::begin_on_foot(AgentId trip, uint32_t number, Tick due) {
  const ScheduledTrip& wish = log_.trip(trip);
  const bool walks = wish.mode == TravelMode::kWalk;
  if (!walks && !riders_) return log_.refuse(trip, kNoTimetable);
  const RouteEnds ends = dispatch_.walk_guide().router().snap(wish.from, wish.to, AgentKind::kPerson);
  if (ends.failure != nullptr) return log_.refuse(trip, ends.failure);
  const TravellerId id =
      travellers_.add({wish.name, wish.traits, number, trip.index, true, walks, {ends.from}, {ends.to}});
  if (walks) return travellers_.walk(id, {ends.to}, Milestone::kArrived);
  travellers_.report({id, Milestone::kWantsTransit, due});
}

void Life::tell_riders(const Milestone& milestone) {
  const TravellerId id = milestone.traveller;
  if (!riders_) return travellers_.report({id, Milestone::kNoWay, milestone.tick, kNoTimetable});
  if (milestone.kind == Milestone::kAtStop) return riders_->reach_stop(id.index, milestone.tick);
  riders_->begin(id.index, travellers_[id].at.spot, travellers_[id].goal.spot);
}

RiderOrders Life::ask_riders(Tick due) {
  if (!riders_ || !riders_->has_work(due)) return {};
  return riders_->plan(due, dispatch_.walk_guide().router(), dispatch_.driver());
}

void Life::follow_orders(const RiderOrders& orders, Tick due) {
  for (const RiderRefusal& refusal : orders.refusals) {
    travellers_.report({TravellerId(refusal.traveller), Milestone::kNoWay, due, refusal.reason});
  }
  for (const RiderWalk& walk : orders.walks) {
    const TravellerId id(walk.traveller);
    travellers_.add_ride(id, walk.ridden_m, walk.free_s);
    travellers_.walk_for_transit(id, walk.from, walk.to, walk.last);
  }
}

}  // namespace boulevard
