#include "life/days/drives.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "life/days/car_access.hpp"
#include "life/part_way.hpp"

/// The start and the end of a drive. drives_jams.cpp has whether it starts, and drives_search.cpp what
/// happens on its last road.
namespace boulevard {
namespace {

constexpr const char* kNoDrive = "no open roads lead from the origin to the destination";

RouteSpot route_spot(const RoadSpot& spot) {
  return {spot.road ? Traversal::of(spot.road) : Traversal(), spot.along_m};
}

}  // namespace

RouteSpot lane_spot(const Habitat& habitat, SpaceId id, bool leaving) {
  constexpr float kShortOfLineM = 0.5F;
  const Space space = habitat.parking->space(*habitat.network, id);
  const float last_m = habitat.network->roads[space.road.road].path.length_m - kShortOfLineM;
  return {Traversal::of(space.road.road), maths::min(lane_front_m(habitat.berth(space), leaving), last_m)};
}

void Drives::add(TravellerId traveller, CarId car, Location to, const Fleet& fleet) {
  if (traveller.index >= drives_.count()) drives_.resize(size_t{traveller.index} + 1);
  Drive& drive = drives_[traveller] = {};
  drive.car = car;
  drive.to = to;
  if (to.outside()) {
    drive.gateway = to.gateway();
  } else {
    drive.search = SpaceSearch(fleet, car, to.place());
  }
}

void Drives::begin(TravellerId traveller, CarId car, Location to, std::optional<float> walk_s, Tick now,
                   const DriveDesk& desk) {
  add(traveller, car, to, desk.fleet);
  drives_[traveller].walk_s = walk_s;
  if (desk.fleet[car].state != CarState::kParked) return ready_.push_back(traveller);
  pause(traveller, now, car_access(desk.fleet.habitat(), desk.fleet[car].space, desk.dispatch).ticks, desk);
}

void Drives::wake_at(TravellerId traveller, Tick tick) {
  pauses_.push_back(keyed(tick, traveller.index));
  std::push_heap(pauses_.begin(), pauses_.end(), std::greater<>());
}

/// A pause is part of the trip on empty streets too.
void Drives::pause(TravellerId traveller, Tick from, Tick ticks, const DriveDesk& desk) {
  wake_at(traveller, from + ticks);
  desk.travellers[traveller].free_s += static_cast<float>(seconds_of(ticks));
}

void Drives::begin_under_way(TravellerId traveller, CarId car, Location from, Location to, float share,
                             const DriveDesk& desk) {
  add(traveller, car, to, desk.fleet);
  drives_[traveller].from = from;
  drives_[traveller].skipped = share;
  ready_.push_back(traveller);
}

void Drives::end_pauses(Tick due, const DriveDesk& desk) {
  for (; !pauses_.empty() && key_of(pauses_.front()) <= due; pauses_.pop_back()) {
    std::pop_heap(pauses_.begin(), pauses_.end(), std::greater<>());
    const TravellerId traveller(index_of(pauses_.back()));
    if (drives_[traveller].car) {
      ready_.push_back(traveller);
    } else {
      desk.travellers.walk(traveller, desk.travellers[traveller].goal, Milestone::kArrived);
    }
  }
}

void Drives::plan(Tick due, const DriveDesk& desk) {
  if (!ready_.empty()) send_off_ready(due, desk);
  if (!seekers_.empty()) answer_seekers(due, desk);
}

std::vector<Route> Drives::plan_routes(const std::vector<Errand>& errands, const DriveDesk& desk) const {
  Table<RouteRequest> requests;
  for (const Errand& errand : errands) {
    requests.push_back({{RouteEnd(errand.from), RouteEnd(errand.to)},
                        desk.dispatch.taste_of(desk.travellers[errand.traveller].traits, TravelMode::kCar)});
  }
  return desk.dispatch.navigator().router().plan(requests, desk.dispatch.driver());
}

/// One who was to park leaves by the gateway that is nearest the door. False if there is no way out.
bool Drives::aim_at_gateway(Errand& errand, const Habitat& habitat) {
  Drive& drive = drives_[errand.traveller];
  if (drive.gateway == kNoIndex) drive.gateway = habitat.nearest_gateway(drive.search.door());
  if (drive.gateway != kNoIndex) errand.to = route_spot(habitat.doors->gateways[drive.gateway].out);
  return static_cast<bool>(errand.to.step);
}

void Drives::send_off_ready(Tick due, const DriveDesk& desk) {
  const Habitat& habitat = desk.fleet.habitat();
  std::vector<Errand> errands;
  for (const TravellerId traveller : std::exchange(ready_, {})) {
    Drive& drive = drives_[traveller];
    const Car& car = desk.fleet[drive.car];
    const Location from = car.state == CarState::kOutside ? Location::beyond(car.gateway) : drive.from;
    Errand errand = {traveller, {}, {}, {}};
    if (car.state == CarState::kParked) {
      errand.from = lane_spot(habitat, car.space, true);
    } else if (from) {
      errand.from = route_spot(from.outside() ? habitat.doors->gateways[from.gateway()].in
                                              : habitat.doors->of[from.place()].drive);
    }
    if (!drive.to.outside()) errand.space = drive.search.first_hope(desk.fleet, desk.dispatch.seed());
    if (errand.space) errand.to = lane_spot(habitat, errand.space, false);
    if (errand.from.step && (errand.space || aim_at_gateway(errand, habitat))) {
      errands.push_back(errand);
    } else {
      send_off(errand, {}, due, desk);
    }
  }
  std::vector<Route> routes = plan_routes(errands, desk);
  for (size_t k = 0; k < errands.size(); ++k) send_off(errands[k], std::move(routes[k]), due, desk);
}

void Drives::send_off(const Errand& errand, Route route, Tick due, const DriveDesk& desk) {
  const Habitat& habitat = desk.fleet.habitat();
  Drive& drive = drives_[errand.traveller];
  const Car& car = desk.fleet[drive.car];
  if (route.steps.empty()) {
    if (car.state == CarState::kDriving && drive.from.outside()) {
      desk.fleet.set_state(drive.car, CarState::kOutside, drive.from.gateway());
    } else if (car.state == CarState::kDriving) {
      desk.fleet.put_near(drive.car, drive.from.place());
    }
    drive = {};
    return desk.travellers.report({errand.traveller, Milestone::kNoWay, due, kNoDrive});
  }
  if (holds_back(errand.traveller, route, due, desk)) return;
  jams_.join(route, desk.dispatch.navigator(), due);
  StartLeg leg;
  leg.agent = desk.travellers.begin_stay(errand.traveller, StayKeeper::kDrives, car.number,
                                         desk.dispatch.stays(), due);
  leg.traits = car.traits;
  leg.kind = car.kind;
  leg.route = std::move(route);
  leg.seeks_space = static_cast<bool>(errand.space);
  leg.under_way = drive.skipped > 0;
  if (leg.under_way) skip_part_of_drive(*habitat.network, drive.skipped, leg.route);
  if (car.state == CarState::kParked)
    leg.from_berth = habitat.berth(habitat.parking->space(*habitat.network, car.space));
  drive.held_on = leg.route.steps.front().road();
  drive.sent = due;
  desk.dispatch.navigator().guide(
      leg.agent, desk.dispatch.taste_of(desk.travellers[errand.traveller].traits, TravelMode::kCar),
      leg.route);
  desk.dispatch.commands().starts.push_back(std::move(leg));
}

void Drives::observe(const Events& events, const DriveDesk& desk) {
  const Stays& stays = desk.dispatch.stays();
  for (const Started& started : events.started) {
    const TravellerId traveller(stays.holder(started.agent, StayKeeper::kDrives));
    if (!traveller) continue;
    // Nobody can reach the space while it stands in the lane beside it.
    desk.fleet.set_state(drives_[traveller].car, CarState::kDriving);
    drives_[traveller].held_on = {};
  }
  for (const Arrived& arrived : events.arrived) {
    if (const TravellerId traveller(stays.holder(arrived.agent, StayKeeper::kDrives)); traveller)
      arrive(traveller, arrived, desk);
  }
  for (const LeftRoad& left : events.left_road) {
    if (const TravellerId traveller(stays.holder(left.agent, StayKeeper::kDrives)); traveller)
      drives_[traveller].last_left = Traversal::of(left.road);
  }
  seekers_.insert(seekers_.end(), events.seeks_space.begin(), events.seeks_space.end());
  for (const NeedsRoute& need : events.needs_route) {
    const TravellerId traveller(stays.holder(need.agent, StayKeeper::kDrives));
    if (need.lost && traveller && drives_[traveller].edited)
      seekers_.push_back({need.agent, need.from, kLostM});
  }
}

void Drives::arrive(TravellerId id, const Arrived& arrived, const DriveDesk& desk) {
  const Habitat& habitat = desk.fleet.habitat();
  const Drive drive = std::exchange(drives_[id], {});
  desk.dispatch.navigator().dismiss(arrived.agent);
  desk.travellers.end_stay(id, arrived, desk.dispatch.stays());
  Traveller& traveller = desk.travellers[id];
  traveller.drove = true;
  const SpaceId space = desk.fleet[drive.car].space;
  CarAccess access = {traveller.goal};
  if (space) {
    desk.fleet.park(drive.car);
    access = car_access(habitat, space, desk.dispatch);
  } else if (drive.gateway != kNoIndex) {
    desk.fleet.set_state(drive.car, CarState::kOutside, drive.gateway);
    access.walk = habitat.walk_end(Location::beyond(drive.gateway));
  } else {
    // An edit took its space as it pulled in, and left no other.
    desk.fleet.put_near(drive.car, drive.to.place());
  }
  traveller.at = access.walk;
  if (drive.to.outside()) return desk.travellers.report({id, Milestone::kArrived, arrived.tick});
  pause(id, arrived.tick, access.ticks, desk);

  if (arrived.tick < measured_from_) return;
  ++(space ? tally_.parkings : tally_.turned_away);
  if (!space || drive.search.since() == kNoIndex) return;
  ++tally_.searches;
  tally_.search_ticks += arrived.tick - maths::min(arrived.tick, drive.search.since());
}

void Drives::crash(TravellerId traveller, const Pose& wreck, Tick now, const DriveDesk& desk) {
  desk.fleet.set_state(std::exchange(drives_[traveller], {}).car, CarState::kAway);
  desk.dispatch.navigator().dismiss(wreck.agent);
  desk.travellers.end_stay(traveller, {wreck.agent, now, wreck.travelled_m, wreck.free_s},
                           desk.dispatch.stays());
}

void Drives::append_held(Tick now, std::vector<RoadId>& roads) const {
  for (const Drive& drive : drives_) {
    if (drive.held_on && drive.sent + kTicksPerBeat < now) roads.push_back(drive.held_on);
  }
}

}  // namespace boulevard
