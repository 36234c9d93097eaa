#include <array>
#include <nlohmann/json.hpp>

#include "network/places/place_names.hpp"
#include "scene/live/day_details.hpp"

namespace boulevard::live {

std::string street_name_near(const Simulation& simulation, WalkwayId walkway, RoadId road) {
  const Network& network = simulation.network();
  const auto of_street = [&](StreetId street) { return street ? network.streets[street].way : WayId(); };
  const Walkway& path = network.walkways[walkway];
  for (const WayId way :
       {of_street(path.street), path.way, road ? of_street(network.roads[road].street) : WayId()})
    if (way && !simulation.plan().ways[way].name.empty()) return simulation.plan().ways[way].name;
  return "";
}

Json place_label(const Simulation& simulation, Location location) {
  if (!location || location.outside()) return nullptr;
  const Habitat& habitat = days_in(simulation).habitat();
  const Premises& place = habitat.places->all[location.place()];
  const Door& door = habitat.doors->of[location.place()];
  Json out;
  out["id"] = location.place().index;
  out["name"] = place.kind == PlaceKind::kStreet ? "" : name_of(simulation.plan(), place);
  out["street"] = street_name_near(simulation, door.walk.walkway, door.drive.road);
  return out;
}

Json person_label(const Days& days, uint32_t who) {
  Json out;
  out["id"] = who;
  out["number"] = days.number_of(who);
  if (who >= days.residents()) return out;
  const Person& person = days.habitat().population->persons[who];
  out["age"] = person.age;
  out["occupation"] = name_of(person.occupation);
  return out;
}

Json car_label(const Simulation& simulation, CarId id) {
  constexpr std::array kStates = {"parked", "driving", "outside", "away"};
  const Days& days = days_in(simulation);
  const Habitat& habitat = days.habitat();
  const Car& car = days.fleet()[id];
  Json out;
  out["id"] = id.index;
  out["number"] = car.number;
  out["state"] = kStates.at(static_cast<size_t>(car.state));
  if (car.state != CarState::kParked) return out;
  const Space space = habitat.parking->space(simulation.network(), car.space);
  const Lot& lot = habitat.parking->lots[space.lot];
  const Vec2 at = to_vec2(space.stall ? space.stall->centre : lot.at);
  out["lot"]["id"] = space.lot.index;
  out["lot"]["kind"] = name_of(lot.kind);
  out["lot"]["name"] = lot.car_park != kNoIndex ? simulation.plan().land.car_parks[lot.car_park].name : "";
  out["lot"]["street"] = street_name_near(simulation, space.walk.walkway, space.road.road);
  out["at"] = {tenths(at.x), tenths(at.y)};
  return out;
}

}  // namespace boulevard::live
