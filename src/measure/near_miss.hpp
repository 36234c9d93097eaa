#pragma once

#include <cstdint>

#include "network/agents.hpp"

namespace boulevard {

// The thresholds of the Federal Highway Administration's Surrogate Safety Assessment Model.
inline constexpr float kNearMissTtcS = 1.5F;
inline constexpr float kNearMissPetS = 5.0F;

enum class Closeness : uint8_t {
  kTimeToCollision,   ///< They would have collided that soon, had both kept their speeds.
  kPostEncroachment,  ///< One reached a spot that soon after the other had left it.
};

struct NearMiss {
  Tick tick = 0;
  Point at;
  StreetId street;      ///< The one that the vehicle was on, or had come from; none if it has gone since.
  float seconds = 0;    ///< The least time to collision, or the post-encroachment time.
  float speed_m_s = 0;  ///< Of the vehicle; of two, the one that came second.
  Closeness closeness = Closeness::kTimeToCollision;
  bool with_person = false;
};

struct NearMissCounts {
  uint32_t vehicles_ttc = 0;
  uint32_t vehicles_pet = 0;
  uint32_t people_ttc = 0;
  uint32_t people_pet = 0;

  constexpr void count(const NearMiss& miss) {
    const bool ttc = miss.closeness == Closeness::kTimeToCollision;
    ++(miss.with_person ? (ttc ? people_ttc : people_pet) : (ttc ? vehicles_ttc : vehicles_pet));
  }
  constexpr void add(const NearMissCounts& other) {
    vehicles_ttc += other.vehicles_ttc;
    vehicles_pet += other.vehicles_pet;
    people_ttc += other.people_ttc;
    people_pet += other.people_pet;
  }
  constexpr uint32_t of_vehicles() const { return vehicles_ttc + vehicles_pet; }
  constexpr uint32_t with_people() const { return people_ttc + people_pet; }
};

/// For an adult hit by a car at that speed (Rosén and Sander 2009).
inline double risk_of_death(double speed_m_s) {
  return 1 / (1 + maths::exp(6.9 - 0.090 * to_kmh(speed_m_s)));
}

}  // namespace boulevard
