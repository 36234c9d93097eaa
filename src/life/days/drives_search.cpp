#include <utility>

#include "life/days/drives.hpp"
#include "network/edits/ways_out.hpp"

/// Answers the drivers who have come to their last road: with a space on it, or with another road to try.
namespace boulevard {

void Drives::answer_seekers(Tick due, const DriveDesk& desk) {
  std::vector<Errand> errands;
  for (const SeeksSpace& seeker : std::exchange(seekers_, {})) {
    Errand errand = {
        TravellerId(desk.dispatch.stays().holder(seeker.agent, StayKeeper::kDrives)), {}, {}, {}};
    if (!errand.traveller || !decide(seeker, due, errand, desk)) continue;
    if (lies_ahead(errand.from, errand.to)) {
      redirect(errand, {{errand.to.step}, errand.from.along_m, errand.to.along_m}, due, desk);
    } else {
      errands.push_back(errand);
    }
  }
  std::vector<Route> routes = plan_routes(errands, desk);
  for (size_t k = 0; k < errands.size(); ++k) redirect(errands[k], std::move(routes[k]), due, desk);
}

/// For a driver who is lost after an edit.
bool Drives::think_again(Errand& errand, const DriveDesk& desk) {
  Drive& drive = drives_[errand.traveller];
  errand.space = desk.fleet[drive.car].space;
  if (!errand.space) errand.space = drive.search.first_hope(desk.fleet, desk.dispatch.seed());
  if (!errand.space) return aim_at_gateway(errand, desk.fleet.habitat());
  errand.to = lane_spot(desk.fleet.habitat(), errand.space, false);
  return true;
}

/// Fills in where the driver is to go, and claims the space if it is one to park in. False if there is
/// nowhere, and then the driver asks again.
bool Drives::decide(const SeeksSpace& seeker, Tick due, Errand& errand, const DriveDesk& desk) {
  Fleet& fleet = desk.fleet;
  const Habitat& habitat = fleet.habitat();
  Drive& drive = drives_[errand.traveller];
  SpaceSearch& search = drive.search;
  const float road_m = habitat.network->roads[seeker.road].path.length_m;
  errand.from = {Traversal::of(seeker.road), road_m};
  if (drive.gateway != kNoIndex) return aim_at_gateway(errand, habitat);
  if (seeker.from_m == kLostM) return think_again(errand, desk);

  // One who asks with a space in hand could not get to it.
  const bool missed = static_cast<bool>(fleet[drive.car].space);
  fleet.set_state(drive.car, CarState::kDriving);
  errand.space = missed ? SpaceId() : search.look(fleet, seeker.road, seeker.from_m);
  if (errand.space) {
    fleet.claim(drive.car, errand.space);
    errand.from = errand.to = lane_spot(habitat, errand.space, false);
    return true;
  }

  search.pass(seeker.road, due);
  const Vec2 car = habitat.position(RoadSpot{seeker.road, road_m, 0});
  if (!search.is_weary(due)) errand.space = search.next_hope(fleet, car);
  if (!errand.space) {
    errand.space = fleet.nearest_free_space(search.door());
    if (errand.space) fleet.claim(drive.car, errand.space);
  }
  if (!errand.space) {
    if (aim_at_gateway(errand, habitat)) return true;
    // With no way off the map, it circles until somebody leaves.
    search.start_again();
    errand.space = search.first_hope(fleet, desk.dispatch.seed());
    if (!errand.space) return false;
  }
  errand.to = lane_spot(habitat, errand.space, false);
  return true;
}

/// Sends a driver whom an edit has cut off back to the rest of the city, to ask again there.
void Drives::lead_out(const Errand& errand, const DriveDesk& desk) {
  const Network& network = *desk.fleet.habitat().network;
  const RoadId from = errand.from.step.road();
  const Traveller& traveller = desk.travellers[errand.traveller];
  Redirect command = {traveller.agent, {route_out_of(network, from)}};
  if (command.route.steps.size() < 2) return;
  command.route.end_m = network.roads[command.route.steps.back().road()].path.length_m / 2;
  command.seeks_space = true;
  desk.dispatch.navigator().guide(command.agent, desk.dispatch.taste_of(traveller.traits, TravelMode::kCar),
                                  command.route);
  desk.dispatch.commands().redirects.push_back(std::move(command));
}

void Drives::redirect(const Errand& errand, Route route, Tick due, const DriveDesk& desk) {
  const Habitat& habitat = desk.fleet.habitat();
  Drive& drive = drives_[errand.traveller];
  if (route.steps.empty()) {
    drive.search.pass(errand.to.step.road(), due);
    return lead_out(errand, desk);
  }
  const Traveller& traveller = desk.travellers[errand.traveller];
  Redirect command = {traveller.agent, std::move(route)};
  if (const SpaceId claimed = desk.fleet[drive.car].space) {
    command.berth = habitat.berth(habitat.parking->space(*habitat.network, claimed));
  } else if (errand.space) {
    command.seeks_space = true;
    std::vector<Traversal>& steps = command.route.steps;
    for (size_t k = 1; k + 1 < steps.size(); ++k) {
      const SpaceId on_the_way = drive.search.hope_on(desk.fleet, steps[k].road());
      if (!on_the_way) continue;
      steps.resize(k + 1);
      command.route.end_m = lane_spot(habitat, on_the_way, false).along_m;
    }
  }
  desk.dispatch.navigator().guide(command.agent, desk.dispatch.taste_of(traveller.traits, TravelMode::kCar),
                                  command.route);
  desk.dispatch.commands().redirects.push_back(std::move(command));
}

}  // namespace boulevard
