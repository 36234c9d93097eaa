// What is read from a simulation in bulk. Structs may gain members at their ends, and enumerations values.
#pragma once

#include <cstdint>
#include <vector>

#include "boulevard/basics.hpp"

namespace boulevard::v1 {

enum class Kind : uint8_t { kPerson, kCar, kVan, kLorry, kBus, kTram, kTrain };

/// A body. A tram or train has one for each section, all with its id.
struct Pose {
  Id id = kNobody;
  Kind kind = Kind::kPerson;
  uint8_t section = 0;  ///< From 0 at the front.
  Position centre;      ///< On the ground.
  Heading heading;
  float speed_m_s = 0;
  float length_m = 0;
  float width_m = 0;
};

enum class Light : uint8_t { kRed, kAmber, kGreen };

enum class SignalKind : uint8_t {
  kLane,      ///< The light of one lane, at its stop line.
  kPole,      ///< Beside an approach.
  kCrossing,  ///< For people.
};

struct Signal {
  SignalKind kind = SignalKind::kLane;
  Light light = Light::kRed;
  Position position;
  Heading heading;  ///< Of those whom it faces.
};

enum class EventKind : uint8_t {
  kAppeared,    ///< On the street: from a door, a kerb, a stop or the map's edge.
  kLeft,        ///< The street, likewise.
  kCollided,    ///< With `other`, or with a wall if that is `kNobody`.
  kWrecked,     ///< It blocks its lane until it is cleared.
  kCleared,     ///< A wreck is gone.
  kRejoined,    ///< A car that was driven or hit is back in the traffic.
  kMapChanged,  ///< An edit has begun or ended, so the meshes and the list of signals are new.
};

struct Event {
  EventKind kind = EventKind::kAppeared;
  double time_s = 0;
  Id id = kNobody;
  Id other = kNobody;
  Position position;      ///< For `kCollided` to `kRejoined`.
  float closing_m_s = 0;  ///< For `kCollided`.
};

enum class Material : uint8_t {
  kPark,
  kWater,
  kBallast,
  kSquare,
  kFootway,
  kPavement,
  kKerb,
  kRoad,
  kBusLane,
  kCycleLane,
  kIsland,
  kLawn,
  kWhitePaint,
  kYellowPaint,
  kRail,
  kWall,
  kRoof,
};

/// All of the map that is made of one material. Triangles run anticlockwise, seen from above or outside.
struct Mesh {
  Material material = Material::kRoad;
  std::vector<Position> vertices;
  std::vector<uint32_t> indices;  ///< Three for each triangle.
};

}  // namespace boulevard::v1
