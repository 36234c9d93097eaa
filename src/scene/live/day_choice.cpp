#include "scene/live/day_choice.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "network/geometry/box_grid.hpp"
#include "network/geometry/cutting.hpp"
#include "scene/live/day_details.hpp"

namespace boulevard::live {

DayChoice::DayChoice(const Simulation& simulation, const Json& command) {
  if (simulation.life().days() == nullptr) return;
  const auto kind = command.at("kind").get<std::string>();
  if (kind == "spot") {
    choose_at(simulation, {command.at("x").get<double>(), command.at("y").get<double>()},
              command.at("reach").get<double>());
    return;
  }
  if (kind == "person") kind_ = Kind::kPerson;
  if (kind == "car") kind_ = Kind::kCar;
  if (kind == "place") kind_ = Kind::kPlace;
  if (kind == "lot") kind_ = Kind::kLot;
  if (kind_ == Kind::kNone) return;
  const auto id = command.at("id").get<double>();
  if (id >= 0 && id < kNoIndex) id_ = static_cast<uint32_t>(id);
  // A link may name a visitor or a visitor's car of a day that the run has yet to reach.
  if (id_ == kNoIndex || (kind_ >= Kind::kPlace && !is_in(simulation)))
    throw InputError("there is no such thing to select");
}

DayChoice::DayChoice(const Simulation& simulation, AgentId agent) {
  const Life& life = simulation.life();
  if (life.days() == nullptr || !agent) return;
  id_ = life.days()->who_is(agent, life.stays(), life.travellers());
  if (id_ != kNoIndex) kind_ = Kind::kPerson;
}

/// A building before a car park, and that before the nearest place that is no building.
void DayChoice::choose_at(const Simulation& simulation, Vec2 at, double reach_m) {
  const StreetPlan& plan = simulation.plan();
  const Habitat& habitat = days_in(simulation).habitat();
  const auto choose = [this](Kind kind, uint32_t id) {
    kind_ = kind;
    id_ = id;
  };
  for (uint32_t k = habitat.places->buildings; k < habitat.places->all.count(); ++k) {
    const Premises& place = habitat.places->all[k];
    const bool on_it =
        (place.kind == PlaceKind::kPark && polygon_contains(plan.areas[place.source].shape, at)) ||
        (place.kind == PlaceKind::kGrounds && polygon_contains(plan.land.zones[place.source].shape, at));
    const double away_m = on_it ? reach_m : distance(place.at, at);
    if (away_m > reach_m) continue;
    reach_m = away_m;
    choose(Kind::kPlace, k);
  }
  for (uint32_t k = 0; k < habitat.parking->lots.count(); ++k) {
    const Lot& lot = habitat.parking->lots[k];
    if (lot.stalls.count > 0 && polygon_contains(plan.land.car_parks[lot.car_park].shape, at))
      choose(Kind::kLot, k);
  }
  // Of two that overlap, the taller is the one that is seen.
  float tallest_m = -1;
  for (uint32_t k = 0; k < habitat.places->buildings; ++k) {
    const Building& building = plan.buildings[k];
    const auto holds = [&](const Polygon& part) { return polygon_contains(part, at); };
    if (building.height_m <= tallest_m || std::none_of(building.parts.begin(), building.parts.end(), holds))
      continue;
    tallest_m = building.height_m;
    choose(Kind::kPlace, k);
  }
}

bool DayChoice::is_in(const Simulation& simulation) const {
  if (kind_ == Kind::kNone) return false;
  const Days& days = days_in(simulation);
  if (kind_ == Kind::kPerson) return id_ < days.everyone().count();
  if (kind_ == Kind::kCar) return id_ < days.fleet().cars().count();
  return id_ <
         (kind_ == Kind::kPlace ? days.habitat().places->all.count() : days.habitat().parking->lots.count());
}

AgentId DayChoice::agent(const Simulation& simulation) const {
  if (kind_ > Kind::kCar || !is_in(simulation)) return {};
  if (kind_ == Kind::kPerson) return agent_of(simulation, id_);
  const Car& car = days_in(simulation).fleet()[CarId(id_)];
  return car.state == CarState::kDriving && car.user != kNoIndex ? agent_of(simulation, car.user) : AgentId();
}

Json DayChoice::details(const Simulation& simulation) const {
  if (kind_ == Kind::kPerson) return person_details(simulation, id_);
  if (kind_ == Kind::kCar) return car_details(simulation, CarId(id_));
  return kind_ == Kind::kPlace ? premises_details(simulation, PlaceId(id_))
                               : lot_details(simulation, LotId(id_));
}

void add_day_counts(const Simulation& simulation, Json& status) {
  const Days* days = simulation.life().days();
  if (days == nullptr) return;
  status["indoors"] =
      std::count_if(days->everyone().begin(), days->everyone().end(),
                    [](const Someone& someone) { return !someone.traveller && someone.at.place(); });
  status["parked"] = days->fleet().parked();
}

}  // namespace boulevard::live
