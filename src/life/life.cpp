#include "life/life.hpp"

#include <algorithm>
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

/// What goes before the ids of the population's trips, such as p17-1-2, so that no scheduled trip has one.
std::string unused_day_prefix(const Schedule& schedule) {
  std::string prefix;
  const auto may_clash = [&](const ScheduledTrip& trip) {
    return (trip.name.starts_with(prefix + 'p') || trip.name.starts_with(prefix + 'v')) &&
           trip.name.find_first_not_of("0123456789-", prefix.size() + 1) == std::string::npos &&
           std::count(trip.name.begin(), trip.name.end(), '-') == 2;
  };
  while (std::any_of(schedule.list.begin(), schedule.list.end(), may_clash)) prefix += '_';
  return prefix;
}

}  // namespace

Life::Life(const Network& network, std::shared_ptr<const Schedule> schedule, uint32_t wanderers,
           uint64_t seed, Driver driver)
    : schedule_(std::move(schedule)),
      dispatch_(network, schedule_->list.count() + wanderers, seed, std::move(driver)),
      log_(schedule_),
      travellers_(unused_stay_mark(*schedule_)),
      first_road_(schedule_->list.size()) {}

void Life::open_days(const Habitat& habitat, Tick start, Tick measured_from) {
  days_.emplace(habitat, DaySettings{start, measured_from, unused_day_prefix(*schedule_)}, dispatch_);
}

Commands Life::beat(Tick now) {
  Commands commands = hand_over(now);
  plan_ahead(now);
  return commands;
}

Commands Life::hand_over(Tick now) {
  if (!begun_) plan(now);
  begun_ = true;
  return std::exchange(dispatch_.commands(), {});
}

void Life::plan_ahead(Tick now) { plan(now + kTicksPerBeat); }

void Life::plan(Tick due) {
  const Departures departures = take_departures(due);
  begin_added_trips(due);
  if (days_) days_->begin_trips(due, travellers_, dispatch_);
  follow_milestones();
  if (service_) run_service(due);
  advise(due);
  follow_milestones();
  send_off_all(departures, due);
  follow_milestones();
}

void Life::advise(Tick due) {
  RiderOrders orders;
  dispatch_.by_mode(
      [&] {
        if (begun_) dispatch_.advise_drivers(due - kTicksPerBeat);
      },
      [&] {
        if (begun_) dispatch_.advise_walkers(due - kTicksPerBeat);
        orders = ask_riders(due);
      });
  follow_orders(orders, due);
}

void Life::send_off_all(const Departures& departures, Tick due) {
  std::vector<Travellers::Walk> walks = travellers_.take_walks();
  PlannedTrips on_foot;
  dispatch_.by_mode(
      [&] {
        send_off(departures.drivers, plan_trips(TravelMode::kCar, departures.drivers));
        if (days_) days_->plan_drives(due, travellers_, dispatch_);
      },
      [&] {
        on_foot = plan_trips(TravelMode::kWalk, departures.walkers);
        travellers_.route_walks(walks, dispatch_);
      });
  send_off(departures.walkers, on_foot);
  travellers_.send_walkers(std::move(walks), dispatch_, due);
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
  if (log_.trips() > scheduled) observe_added_drives(events);
  if (days_) days_->observe(events, travellers_, dispatch_);
  follow_milestones();
}

void Life::crash(const Pose& wreck, Tick now) {
  if (days_) days_->crash(wreck, now, travellers_, dispatch_);
  if (wreck.agent.index >= schedule_->list.count()) return crash_added_drive(wreck, now);
  log_.crash(wreck, now);
  dispatch_.navigator().dismiss(wreck.agent);
}

void Life::follow_milestones() {
  for (std::vector<Milestone> batch; !(batch = travellers_.take_milestones()).empty();) {
    for (const Milestone& milestone : batch) {
      if (milestone.kind == Milestone::kWantsTransit || milestone.kind == Milestone::kAtStop) {
        tell_riders(milestone);
      } else if (travellers_[milestone.traveller].scheduled) {
        follow_scheduled_trip(milestone);
      } else {
        days_->follow(milestone, travellers_, dispatch_);
      }
    }
  }
}

void Life::follow_scheduled_trip(const Milestone& milestone) {
  const Traveller& traveller = travellers_[milestone.traveller];
  const AgentId trip(traveller.trip);
  if (milestone.kind == Milestone::kSetOff) return log_.start(trip);
  if (milestone.kind == Milestone::kArrived) {
    log_.arrive({trip, milestone.tick, traveller.travelled_m, traveller.free_s});
  } else {
    log_.refuse(trip, milestone.reason);
  }
  travellers_.remove(milestone.traveller);
}

Life::Departures Life::take_departures(Tick until) {
  const Table<ScheduledTrip>& trips = schedule_->list;
  Departures due;
  for (; next_trip_ < trips.count() && trips[next_trip_].depart <= until; ++next_trip_) {
    const ScheduledTrip& trip = trips[next_trip_];
    if (trip.mode == TravelMode::kTransit) {
      begin_on_foot(AgentId(next_trip_), next_trip_, until);
    } else if (trip.place_in_group <= 1) {
      (trip.mode == TravelMode::kCar ? due.drivers : due.walkers).emplace_back(next_trip_);
    }
  }
  return due;
}

Life::PlannedTrips Life::plan_trips(TravelMode mode, const Table<AgentId>& agents) {
  if (agents.empty()) return {};
  Router& router =
      mode == TravelMode::kCar ? dispatch_.navigator().router() : dispatch_.walk_guide().router();
  Table<RouteRequest> requests(agents.size());
  dispatch_.driver().blocks(agents.count(), kSnapGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) {
      const ScheduledTrip& trip = log_.trip(agents[k]);
      requests[k] = {router.snap(trip.from, trip.to, trip.kind), dispatch_.taste_of(trip.traits, mode)};
    }
  });
  std::vector<Route> routes = router.plan(requests, dispatch_.driver());
  return {std::move(requests), std::move(routes)};
}

void Life::send_off(const Table<AgentId>& agents, const PlannedTrips& planned) {
  for (uint32_t k = 0; k < agents.count(); ++k) send_off(agents[k], planned.requests[k], planned.routes[k]);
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
