#pragma once

#include <array>

#include "network/agents.hpp"

/// What Motion reports of everyone on each beat, if asked to: enough to work out emissions, waits and near
/// misses.
namespace boulevard {

struct TurnPlace {
  TurnId turn;
  float front_m = 0;  ///< The vehicle's front, along the turn; negative before the stop line.
};

struct VehicleSighting {
  AgentId agent;
  RoadId road;  ///< The road that its front is on, or is turning into.
  float along_m = 0;
  float speed_m_s = 0;
  float length_m = 0;
  AgentId leader;  ///< None if it follows nobody.
  float gap_m = 0;
  float leader_m_s = 0;
  /// The last turn that it has entered and not yet cleared, and the next that it is near. Either may be none.
  std::array<TurnPlace, 2> turns = {};
  AgentKind kind = AgentKind::kCar;
};

/// Someone who is on a crossing, or about to step onto it.
struct WalkerSighting {
  AgentId agent;
  CrossingId crossing;
  Point at;
  Vec2f velocity;
};

}  // namespace boulevard
