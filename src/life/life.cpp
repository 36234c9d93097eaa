#include "life/life.hpp"

#include <utility>

namespace boulevard {
namespace {

constexpr uint32_t kSnapGrain = 32;

/// What goes between a trip's id and the number of a stay: a run of dots that is in no id.
std::string unused_stay_mark(const Schedule& schedule) {
  std::string mark = ".";
  for (const ScheduledTrip& trip : schedule.list) {
    while (trip.name.find(mark) != std::string::npos) mark += '.';
  }
  return mark;
}

}  // namespace

Life::Life(const Network& network, std::shared_ptr<const Schedule> schedule, uint32_t wanderers,
           uint64_t seed, Driver driver)
    : schedule_(std::move(schedule)),
      dispatch_(network, schedule_->list.count() + wanderers, seed, std::move(driver)),
      log_(schedule_),
      travellers_(unused_stay_mark(*schedule_)),
      first_road_(schedule_->list.size()) {}

Commands Life::beat(Tick now) {
  if (!begun_) plan(now);
  begun_ = true;
  Commands commands = std::exchange(dispatch_.commands(), {});
  dispatch_.advise(now);
  plan(now + kTicksPerBeat);
  return commands;
}

void Life::plan(Tick due) {
  plan_departures(due);
  follow_waypoints();
  if (service_) run_service(due);
  hear_riders(due);
  follow_waypoints();
  travellers_.send_walkers(dispatch_, due);
  follow_waypoints();
}

void Life::observe(const Events& events, Tick now) {
  const uint32_t scheduled = schedule_->list.count();
  for (const Started& started : events.started) {
    if (started.agent.index < scheduled) log_.start(started.agent);
  }
  for (const Arrived& arrived : events.arrived) {
    if (arrived.agent.index >= scheduled) continue;
    log_.arrive(arrived);
    if (first_road_[arrived.agent]) dispatch_.navigator().dismiss(arrived.agent);
  }
  dispatch_.observe(events, now);
  if (service_) service_->observe(events, dispatch_.stays());
  travellers_.observe(events, dispatch_.stays());
  follow_waypoints();
}

void Life::crash(const Pose& wreck, Tick now) {
  if (wreck.agent.index >= schedule_->list.count()) return;
  log_.crash(wreck, now);
  dispatch_.navigator().dismiss(wreck.agent);
}

void Life::follow_waypoints() {
  for (std::vector<Waypoint> batch; !(batch = travellers_.take_waypoints()).empty();) {
    for (const Waypoint& waypoint : batch) {
      if (waypoint.kind == Waypoint::kWantsTransit || waypoint.kind == Waypoint::kAtStop) {
        tell_riders(waypoint);
      } else {
        follow_scheduled_trip(waypoint);
      }
    }
  }
}

void Life::follow_scheduled_trip(const Waypoint& waypoint) {
  const Traveller& traveller = travellers_[waypoint.traveller];
  const AgentId trip(traveller.trip);
  if (waypoint.kind == Waypoint::kSetOff) return log_.start(trip);
  if (waypoint.kind == Waypoint::kArrived) {
    log_.arrive({trip, waypoint.tick, traveller.travelled_m, traveller.free_s});
  } else {
    log_.refuse(trip, waypoint.reason);
  }
  travellers_.remove(waypoint.traveller);
}

std::vector<TripResult> Life::results(const std::vector<Pose>& poses, Tick now) const {
  std::vector<Pose> progress = poses;
  for (const Traveller& traveller : travellers_.all()) {
    if (traveller.scheduled) progress.push_back(progress_of(traveller, poses));
  }
  return log_.results(progress, now);
}

std::vector<RoadId> Life::held_at_kerb(Tick now) const {
  std::vector<RoadId> roads;
  for (const AgentId agent : IdRange<AgentId>{0, next_trip_}) {
    const bool due = schedule_->list[agent].depart + kTicksPerBeat < now;
    if (due && first_road_[agent] && log_.status(agent) == TripStatus::kWaiting)
      roads.push_back(first_road_[agent]);
  }
  return roads;
}

void Life::plan_departures(Tick until) {
  const Table<ScheduledTrip>& trips = schedule_->list;
  if (next_trip_ == trips.count() || trips[next_trip_].depart > until) return;
  Table<AgentId> drivers;
  Table<AgentId> walkers;
  for (; next_trip_ < trips.count() && trips[next_trip_].depart <= until; ++next_trip_) {
    const ScheduledTrip& trip = trips[next_trip_];
    if (trip.mode == TravelMode::kTransit) {
      begin_transit_trip(AgentId(next_trip_), until);
    } else if (trip.place_in_group <= 1) {
      (trip.mode == TravelMode::kCar ? drivers : walkers).emplace_back(next_trip_);
    }
  }
  plan_mode(TravelMode::kCar, drivers);
  plan_mode(TravelMode::kWalk, walkers);
}

void Life::plan_mode(TravelMode mode, const Table<AgentId>& agents) {
  if (agents.empty()) return;
  Router& router =
      mode == TravelMode::kCar ? dispatch_.navigator().router() : dispatch_.walk_guide().router();
  Table<RouteRequest> requests(agents.size());
  dispatch_.driver().blocks(agents.count(), kSnapGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) {
      const ScheduledTrip& trip = schedule_->list[agents[k]];
      requests[k] = {router.snap(trip.from, trip.to, trip.kind), dispatch_.taste_of(trip.traits, mode)};
    }
  });
  const std::vector<Route> routes = router.plan(requests, dispatch_.driver());
  for (uint32_t k = 0; k < agents.count(); ++k) send_off(agents[k], requests[k], routes[k]);
}

/// Gives the route to an agent, and to the rest of its group.
void Life::send_off(AgentId first, const RouteRequest& request, const Route& route) {
  const Table<ScheduledTrip>& trips = schedule_->list;
  IdRange<AgentId> party = {first.index, 1};
  while (party.first + party.count < trips.count() && trips[party[party.count]].place_in_group > 1)
    ++party.count;
  for (const AgentId agent : party) {
    if (route.steps.empty()) {
      log_.refuse(agent, why_no_route(request.ends));
      continue;
    }
    const ScheduledTrip& trip = trips[agent];
    dispatch_.commands().starts.push_back(
        {agent, trip.traits, trip.kind, route, party.count > 1 ? first : AgentId()});
    if (trip.mode == TravelMode::kWalk) {
      dispatch_.walk_guide().expect(route);
    } else {
      dispatch_.navigator().guide(agent, request.taste, route);
      first_road_[agent] = route.steps.front().road();
    }
  }
}

}  // namespace boulevard
