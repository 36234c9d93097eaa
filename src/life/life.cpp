#include "life/life.hpp"

#include <utility>

#include "base/random.hpp"

namespace boulevard {
namespace {

constexpr uint64_t kOwnTasteDraw = purpose("own taste");
constexpr uint32_t kSnapGrain = 32;

}  // namespace

Life::Life(const Network& network, std::shared_ptr<const Schedule> schedule, uint64_t seed, Driver driver)
    : network_(&network),
      schedule_(std::move(schedule)),
      seed_(seed),
      driver_(std::move(driver)),
      log_(schedule_),
      first_road_(schedule_->list.size()) {}

Commands Life::beat(Tick now) {
  if (!begun_) plan_departures(now);
  begun_ = true;
  Commands commands = std::exchange(next_beat_, {});
  if (navigator_) navigator_->advise(now, driver_, next_beat_);
  if (walk_guide_) {
    walk_guide_->follow_crowds(now);
    next_beat_.detours = walk_guide_->advise(driver_);
  }
  plan_departures(now + kTicksPerBeat);
  return commands;
}

void Life::observe(const Events& events, Tick now) {
  for (const Started& started : events.started) {
    if (started.agent.index < schedule_->list.count()) log_.start(started.agent);
  }
  for (const Arrived& arrived : events.arrived) {
    log_.arrive(arrived);
    if (navigator_ && first_road_[arrived.agent]) navigator_->dismiss(arrived.agent);
  }
  if (navigator_) navigator_->observe(events, now);
  if (walk_guide_) walk_guide_->observe(events);
}

void Life::crash(const Pose& wreck, Tick now) {
  if (wreck.agent.index >= schedule_->list.count()) return;
  log_.crash(wreck, now);
  if (navigator_) navigator_->dismiss(wreck.agent);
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

Router& Life::router_for(TravelMode mode) {
  if (mode == TravelMode::kWalk) {
    return (walk_guide_ ? *walk_guide_ : walk_guide_.emplace(*network_, seed_)).router();
  }
  return (navigator_ ? *navigator_ : navigator_.emplace(*network_, schedule_->list.count(), seed_)).router();
}

void Life::plan_departures(Tick until) {
  const Table<ScheduledTrip>& trips = schedule_->list;
  if (next_trip_ == trips.count() || trips[next_trip_].depart > until) return;
  Table<AgentId> drivers;
  Table<AgentId> walkers;
  for (; next_trip_ < trips.count() && trips[next_trip_].depart <= until; ++next_trip_) {
    const ScheduledTrip& trip = trips[next_trip_];
    if (trip.mode == TravelMode::kTransit) {
      log_.refuse(AgentId(next_trip_), kNoTimetable);
    } else if (trip.place_in_group <= 1) {
      (trip.mode == TravelMode::kCar ? drivers : walkers).emplace_back(next_trip_);
    }
  }
  plan_mode(TravelMode::kCar, drivers);
  plan_mode(TravelMode::kWalk, walkers);
}

void Life::plan_mode(TravelMode mode, const Table<AgentId>& agents) {
  if (agents.empty()) return;
  Router& router = router_for(mode);
  const uint32_t tastes = mode == TravelMode::kCar ? Navigator::kTastes : WalkGuide::kTastes;
  Table<RouteRequest> requests(agents.size());
  driver_.blocks(agents.count(), kSnapGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) {
      const ScheduledTrip& trip = schedule_->list[agents[k]];
      requests[k] = {router.snap(trip.from, trip.to, trip.kind),
                     Random(seed_, trip.traits, kOwnTasteDraw).below(tastes)};
    }
  });
  const std::vector<Route> routes = router.plan(requests, driver_);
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
    next_beat_.starts.push_back({agent, trip.traits, trip.kind, route, party.count > 1 ? first : AgentId()});
    if (trip.mode == TravelMode::kWalk) {
      walk_guide_->expect(route);
    } else {
      navigator_->guide(agent, request.taste, route);
      first_road_[agent] = route.steps.front().road();
    }
  }
}

}  // namespace boulevard
