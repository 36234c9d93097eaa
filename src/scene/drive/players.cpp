#include "scene/drive/players.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "simulation/free_cars.hpp"

namespace boulevard::live {

AgentId Players::car_of(ViewerId viewer) const {
  const auto found = cars_.find(viewer);
  return found == cars_.end() ? AgentId() : found->second;
}

void Players::take(Simulation& simulation, ViewerId viewer, AgentId agent) {
  if (car_of(viewer) == agent) return;
  const FreeCar* car = simulation.free_cars().find(agent);
  if (car != nullptr && car->fate == FreeCar::kDriven) throw InputError("somebody else is driving that one");
  if (simulation.finished() || !simulation.take_wheel(agent)) throw InputError("that cannot be driven now");
  hand_back(simulation, viewer);
  cars_[viewer] = agent;
}

void Players::hand_back(Simulation& simulation, ViewerId viewer) {
  simulation.hand_back(car_of(viewer));
  cars_.erase(viewer);
}

Skids show_free_cars(const Simulation& simulation, Seen& seen) {
  const FreeCars& free_cars = simulation.free_cars();
  Skids skids;
  for (const FreeCar& car : free_cars.cars()) {
    const physics::Body& body = free_cars.body_of(car);
    const Lamps hazards = car.fate == FreeCar::kDriven ? 0 : kLeftIndicator | kRightIndicator;
    const Lamps lamps = car.fate == FreeCar::kWrecked ? kWreckLook : brake_lamps_of(body) | hazards;
    seen.figures.push_back({free_cars.pose_of(car), lamps});
    note_skid(body, skids);
  }
  return skids;
}

void describe_free_car(const Simulation& simulation, AgentId agent, Json& details) {
  constexpr std::array kFates = {"driven", "shaken", "shaken", "rejoining", "wrecked"};
  const FreeCar* car = simulation.free_cars().find(agent);
  if (car == nullptr) return;
  details["free"]["fate"] = kFates.at(car->fate);
  if (car->fate == FreeCar::kWrecked) details["free"]["cleared"] = seconds_of(car->since + car->clear_ticks);
}

}  // namespace boulevard::live
