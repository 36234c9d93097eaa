#include "scene/live/day_details.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>

#include "network/geometry/cutting.hpp"
#include "network/places/place_names.hpp"
#include "scene/live/details.hpp"
#include "scene/live/transit_details.hpp"

namespace boulevard::live {
namespace {

constexpr size_t kMostPeopleListed = 40;

double seconds_of_plan(PlanTick tick) { return static_cast<double>(tick) / kTicksPerSecond; }

Json trip_details(const Simulation& simulation, const DayEntry& entry) {
  const DayOutcome& outcome = entry.outcome;
  Json out;
  out["purpose"] = name_of(entry.plan.purpose);
  out["to"] = place_label(simulation, entry.plan.at);
  out["mode"] = name_of(outcome.mode);
  out["planned"] = seconds_of_plan(entry.plan.set_off);
  out["departs"] = seconds_of_plan(entry.before_run ? entry.plan.set_off : outcome.depart);
  out["status"] = name_of(entry.before_run ? TripStatus::kArrived : outcome.status);
  return out;
}

/// The one that they have out, or else their household's.
std::vector<CarId> cars_of_person(const Days& days, uint32_t who) {
  if (const CarId out = days.everyone()[who].car) return {out};
  std::vector<CarId> cars;
  const Population& population = *days.habitat().population;
  if (who < days.residents())
    for (const CarId car : population.households[population.persons[who].household].cars) cars.push_back(car);
  return cars;
}

/// Rings as x, y and z in turn.
void add_outline(const Polygon& shape, double z_m, Json& details) {
  Json ring = Json::array();
  for (const Vec2 point : shape.outer)
    ring.insert(ring.end(), {tenths(point.x), tenths(point.y), tenths(z_m)});
  details["outline"].push_back(std::move(ring));
}

Json lot_fill(const Fleet& fleet, LotId id) {
  return {{"spaces", fleet.habitat().parking->lots[id].spaces.count}, {"parked", fleet.parked_in(id)}};
}

/// What they came for, which is the purpose of their latest trip.
Purpose purpose_of_stay(const Days& days, uint32_t who) {
  Purpose purpose = Purpose::kHome;
  for (const DayEntry& entry : days.day_of_someone(who)) {
    if (entry.before_run || entry.outcome.status == TripStatus::kArrived ||
        entry.outcome.status == TripStatus::kCrashed)
      purpose = entry.plan.purpose;
  }
  return purpose;
}

void add_occupants(const Days& days, PlaceId id, Json& details) {
  details["people"] = Json::array();
  details["inside"] = Json::object();
  std::vector<uint32_t> inside = days.inside(id);
  const auto turn = [&](uint32_t who) {
    const Someone& someone = days.everyone()[who];
    return std::tuple(!someone.trip.activity, someone.leaves, who);
  };
  std::sort(inside.begin(), inside.end(), [&](uint32_t a, uint32_t b) { return turn(a) < turn(b); });
  for (const uint32_t who : inside) {
    const char* purpose = name_of(purpose_of_stay(days, who));
    details["inside"][purpose] = details["inside"].value(purpose, 0) + 1;
    if (details["people"].size() == kMostPeopleListed) continue;
    Json& person = details["people"].emplace_back(person_label(days, who));
    const Someone& someone = days.everyone()[who];
    person["purpose"] = purpose;
    if (someone.trip.activity) person["leaves"] = seconds_of_plan(someone.leaves);
  }
}

void add_garage(const Fleet& fleet, const Building& building, Json& details) {
  const Parking& parking = *fleet.habitat().parking;
  for (const LotId id : IdRange<LotId>{0, parking.public_lots}) {
    if (parking.lots[id].kind == LotKind::kGarage &&
        polygon_contains(building.parts.front(), to_vec2(parking.lots[id].at)))
      details["garage"] = lot_fill(fleet, id);
  }
}

}  // namespace

AgentId agent_of(const Simulation& simulation, uint32_t who) {
  return body_of(simulation, days_in(simulation).everyone()[who].traveller);
}

Json person_details(const Simulation& simulation, uint32_t who) {
  const Days& days = days_in(simulation);
  const Habitat& habitat = days.habitat();
  const Someone& someone = days.everyone()[who];
  Json out = someone.at ? person_label(days, who) : Json{{"id", who}};
  out["kind"] = "person";
  out["day"] = out["cars"] = Json::array();
  out["where"] = someone.traveller ? "travelling" : someone.at.place() ? "indoors" : "outside";
  if (who < days.residents()) {
    const Household& household = habitat.population->households[habitat.population->persons[who].household];
    out["home"] = place_label(simulation, Location::of(household.home));
    out["household"] = household.members.count;
  }
  const std::vector<DayEntry> entries = days.day_of_someone(who);
  for (const DayEntry& entry : entries) out["day"].push_back(trip_details(simulation, entry));
  for (const CarId car : cars_of_person(days, who)) out["cars"].push_back(car_label(simulation, car));
  if (const AgentId agent = agent_of(simulation, who)) out["agent"] = agent_details(simulation, agent);
  add_journey(simulation, someone.traveller, out);
  if (!someone.traveller && someone.at.place()) {
    const Vec2 door = to_vec2(habitat.doors->points[habitat.doors->of[someone.at.place()].path].front());
    out["in"] = place_label(simulation, someone.at);
    out["purpose"] = name_of(purpose_of_stay(days, who));
    out["at"] = {tenths(door.x), tenths(door.y)};
  }
  return out;
}

Json car_details(const Simulation& simulation, CarId id) {
  const Days& days = days_in(simulation);
  const Population& population = *days.habitat().population;
  const uint32_t user = days.fleet()[id].user;
  Json out = car_label(simulation, id);
  out["kind"] = "car";
  out["drivers"] = Json::array();
  if (user != kNoIndex) {
    out["user"] = person_label(days, user);
    if (const AgentId agent = agent_of(simulation, user);
        agent && days.fleet()[id].state == CarState::kDriving)
      out["agent"] = agent_details(simulation, agent);
  }
  if (!days.fleet().is_households(id)) return out;
  const Household& household = population.households[population.car_owners[id]];
  out["home"] = place_label(simulation, Location::of(household.home));
  for (const PersonId member : household.members)
    if (population.persons[member].drives) out["drivers"].push_back(person_label(days, member.index));
  return out;
}

Json premises_details(const Simulation& simulation, PlaceId id) {
  const Days& days = days_in(simulation);
  const Habitat& habitat = days.habitat();
  const Population& population = *habitat.population;
  const Premises& place = habitat.places->all[id];
  Json out = place_label(simulation, Location::of(id));
  out["kind"] = "place";
  out["form"] = name_of(place.kind);
  out["business"] = name_of(place.business);
  out["sharesDoor"] = habitat.doors->of[id].kind == DoorKind::kShared;
  out["at"] = {tenths(place.at.x), tenths(place.at.y)};
  uint32_t residents = 0;
  uint32_t workers = 0;
  uint32_t pupils = 0;
  for (const Household& household : population.households)
    residents += household.home == id ? household.members.count : 0;
  for (const Person& person : population.persons)
    if (person.base == Location::of(id)) ++(person.occupation == Occupation::kWorker ? workers : pupils);
  out.update({{"residents", residents}, {"workers", workers}, {"pupils", pupils}});
  add_occupants(days, id, out);
  if (const LotId own = habitat.parking->private_lot[id]) out["parking"] = lot_fill(days.fleet(), own);
  if (place.kind != PlaceKind::kBuilding) return out;
  const Building& building = simulation.plan().buildings[id.index];
  add_garage(days.fleet(), building, out);
  for (const Polygon& part : building.parts) add_outline(part, building.height_m, out);
  if (building.source.id > 0)
    out["osm"] = (building.source.type == MapObject::Type::kWay ? "way/" : "relation/") +
                 std::to_string(building.source.id);
  return out;
}

Json lot_details(const Simulation& simulation, LotId id) {
  const Fleet& fleet = days_in(simulation).fleet();
  const Lot& lot = fleet.habitat().parking->lots[id];
  Json out = lot_fill(fleet, id);
  out["kind"] = "lot";
  out["id"] = id.index;
  out["form"] = name_of(lot.kind);
  out["street"] = street_name_near(simulation, lot.walk.walkway, lot.road.road);
  out["at"] = {tenths(to_vec2(lot.at).x), tenths(to_vec2(lot.at).y)};
  out["name"] = "";
  if (lot.owner) out["owner"] = place_label(simulation, Location::of(lot.owner));
  if (lot.car_park == kNoIndex) return out;
  const CarPark& park = simulation.plan().land.car_parks[lot.car_park];
  out["name"] = park.name;
  if (!park.shape.outer.empty()) add_outline(park.shape, 0, out);
  return out;
}

void add_street_parking(const Simulation& simulation, StreetId id, Json& details) {
  const Fleet& fleet = days_in(simulation).fleet();
  const Parking& parking = *fleet.habitat().parking;
  const Street& street = simulation.network().streets[id];
  uint32_t spaces = 0;
  uint32_t parked = 0;
  for (const RoadId road : {street.forward, street.backward}) {
    for (const LotId lot : parking.road_lots[road ? parking.lots_on[road] : Range()]) {
      spaces += parking.lots[lot].spaces.count;
      parked += fleet.parked_in(lot);
    }
  }
  if (spaces > 0) details["parking"] = {{"spaces", spaces}, {"parked", parked}};
}

}  // namespace boulevard::live
