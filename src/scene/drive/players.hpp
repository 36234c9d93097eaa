#pragma once

#include <map>

#include "scene/drive/controls.hpp"
#include "scene/session.hpp"
#include "simulation/simulation.hpp"

namespace boulevard::live {

/// Who drives which car of a city. Each page may have one.
class Players {
 public:
  bool any() const { return !cars_.empty(); }
  AgentId car_of(ViewerId viewer) const;

  /// Throws `InputError` if it cannot be driven.
  void take(Simulation& simulation, ViewerId viewer, AgentId agent);
  void hand_back(Simulation& simulation, ViewerId viewer);

 private:
  std::map<ViewerId, AgentId> cars_;
};

/// Adds the free cars to what is seen, and gives their skids.
Skids show_free_cars(const Simulation& simulation, Seen& seen);

/// Adds "free" to an agent's details, if it is a free car.
void describe_free_car(const Simulation& simulation, AgentId agent, Json& details);

}  // namespace boulevard::live
