#pragma once

#include "scene/live/messages.hpp"
#include "simulation/simulation.hpp"

namespace boulevard::live {

/// The stop, or the scheduled trip by transit, that a page has selected.
class TransitChoice {
 public:
  TransitChoice() = default;
  /// From a "select" command. It is empty for any other kind. Throws `InputError` for an id that names
  /// nothing.
  TransitChoice(const Simulation& simulation, const Json& command);

  explicit operator bool() const { return stop_ || trip_; }
  /// What there is to follow on the street, if anything.
  AgentId agent(const Simulation& simulation) const;
  Json details(const Simulation& simulation) const;

 private:
  StopId stop_;
  AgentId trip_;
};

/// What a "select" of a body in a frame stands for: a section for its vehicle, and one who waits at a stop,
/// or walks to one, for their person or trip. Any other command is given back as it is.
Json meaning_of_selection(const Simulation& simulation, Json command);

}  // namespace boulevard::live
