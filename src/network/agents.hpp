#pragma once

#include <cstdint>

#include "base/units.hpp"
#include "network/path.hpp"

namespace boulevard {

/// Names one unbroken stay on the street. Vehicles and people share the numbering.
using AgentId = Id<struct AgentTag>;

enum class AgentKind : uint8_t { kPerson, kCar, kVan, kLorry };

/// The largest body of each kind, which conflicts are worked out for. A vehicle's pose comes from its front
/// and rear points, which both lie on its path.
struct BodySize {
  float length_m = 0;
  float width_m = 0;
};
inline constexpr BodySize kLargestCar = {4.8F, 1.85F};
inline constexpr BodySize kLargestVan = {5.8F, 2.0F};
inline constexpr BodySize kLargestLorry = {10.0F, 2.45F};
inline constexpr float kPersonRadiusM = 0.2F;

/// Where an agent is, and how far it has come.
struct Pose {
  AgentId agent;
  Point centre;
  Vec2f heading;  ///< A unit vector.
  float z_m = 0;
  float speed_m_s = 0;
  BodySize size;
  float travelled_m = 0;
  float free_s = 0;  ///< What that distance would have taken on an empty street with every light green.
  AgentKind kind = AgentKind::kPerson;
  int8_t level = 0;
};

}  // namespace boulevard
