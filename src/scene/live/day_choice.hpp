#pragma once

#include <string>

#include "scene/live/messages.hpp"
#include "simulation/simulation.hpp"

namespace boulevard::live {

/// The person, car, place or lot of a population that a page has selected. Unlike an agent, it lasts from one
/// stay on the street to the next.
class DayChoice {
 public:
  DayChoice() = default;
  /// From a "select" command. It is empty for a kind that is none of the four, and with no population. Throws
  /// `InputError` for an id that names nothing.
  DayChoice(const Simulation& simulation, const Json& command);
  /// Whoever is walking or driving as the agent; empty if that is nobody of a population.
  DayChoice(const Simulation& simulation, AgentId agent);

  /// False too once the thing is gone, as a visitor is when the run starts again.
  bool is_in(const Simulation& simulation) const;
  /// An edit numbers the lots afresh.
  bool outlasts_edits() const { return kind_ != Kind::kLot; }
  /// Its body on the street, if it has one now.
  AgentId agent(const Simulation& simulation) const;
  Json details(const Simulation& simulation) const;

 private:
  enum class Kind : uint8_t { kNone, kPerson, kCar, kPlace, kLot };

  void choose_at(const Simulation& simulation, Vec2 at, double reach_m);

  Kind kind_ = Kind::kNone;
  uint32_t id_ = kNoIndex;
};

/// Adds how many are indoors and parked to a status, if there is a population.
void add_day_counts(const Simulation& simulation, Json& status);

}  // namespace boulevard::live
