#pragma once

#include <cstdint>

#include "base/units.hpp"
#include "network/path.hpp"

namespace boulevard {

/// Names one unbroken stay on the street. Vehicles and people share the numbering.
using AgentId = Id<struct AgentTag>;

enum class AgentKind : uint8_t { kPerson, kCar, kVan, kLorry, kBus, kTram, kTrain };

/// It runs to a timetable: it halts on its way, keeps to its line, and counts in no figure for cars.
constexpr bool is_transit(AgentKind kind) { return kind >= AgentKind::kBus; }
constexpr bool runs_on_rails(AgentKind kind) { return kind >= AgentKind::kTram; }

/// The bit that a lane or turn must have for a vehicle of this kind.
constexpr Modes mode_of(AgentKind kind) {
  if (!is_transit(kind)) return kCar;
  return kind == AgentKind::kBus ? kBus : kind == AgentKind::kTram ? kTram : kTrain;
}

/// The largest body of each kind, which conflicts are worked out for. A vehicle's pose comes from its front
/// and rear points, which both lie on its path.
struct BodySize {
  float length_m = 0;
  float width_m = 0;
};
inline constexpr BodySize kLargestCar = {4.8F, 1.85F};
inline constexpr BodySize kLargestVan = {5.8F, 2.0F};
inline constexpr BodySize kLargestLorry = {10.0F, 2.45F};
/// The ends of a bus overhang the two points, which are as far apart as a lorry's. So it cuts corners alike.
inline constexpr BodySize kBusBody = {12.0F, 2.45F};
/// Trams and trains bend: each section is a body of its own.
inline constexpr BodySize kTramSection = {9.0F, 2.4F};
inline constexpr BodySize kTrainSection = {15.0F, 2.8F};
inline constexpr float kPersonRadiusM = 0.2F;

/// For a kind that `is_transit`. A `?:` would refer to the constants, and a GPU can only copy them.
constexpr BodySize section_size(AgentKind kind) {
  if (kind == AgentKind::kBus) return kBusBody;
  if (kind == AgentKind::kTram) return kTramSection;
  return kTrainSection;
}

/// Where an agent is, and how far it has come. A vehicle that bends has one for each section.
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
  uint8_t section = 0;  ///< Of a tram or train, from 1 at the front; 0 for any other body.
};

/// Who a walker is lies far from where it is in memory, and takes as long again to read.
enum class Naming : uint8_t { kNamed, kNameless };

/// The parts of a `Pose` that are quick to find.
struct Whereabouts {
  AgentId agent;
  Point centre;
  float speed_m_s = 0;
};

}  // namespace boulevard
