#pragma once

#include "base/random.hpp"
#include "motion/traffic/vehicle.hpp"

/// The parameters of driving, and the kinematics that every decision shares.
namespace boulevard::driving {

inline constexpr float kMinGapM = 2.0F;    ///< Bumper to bumper at a standstill.
inline constexpr float kTightGapM = 0.7F;  ///< The same on a lane that has had to take more than it holds.
inline constexpr float kLineGapM = 0.3F;   ///< Left before a stop line.
inline constexpr float kBrakeMs2 = 2.5F;   ///< For a stop that is seen in good time.
inline constexpr float kEaseMs2 = 1.6F;    ///< For a bend or a lower limit.
inline constexpr float kFirmMs2 =
    3.2F;  ///< The most that a driver brakes for an amber light, or out of courtesy.
inline constexpr float kSafeMs2 = 4.0F;  ///< The most that a lane change may ask of another (MOBIL's b_safe).
inline constexpr float kHardestMs2 = 9.0F;  ///< A dry road's grip.
inline constexpr float kIdmBrakeMs2 = 2.0F;
inline constexpr float kHurry = 1.45F;  ///< Of the usual acceleration, through a turn that must give way.
inline constexpr float kStandingMs = 0.5F;
inline constexpr float kCrawlMs = 2.5F;

inline constexpr float kFastestBusMs = from_kmh(80);
inline constexpr float kFastestTramMs = from_kmh(70);
inline constexpr float kTrainBrakeMs2 = 1.0F;
inline constexpr float kTrainGapM = 25;  ///< Left behind the train ahead at a standstill.

/// The room that a vehicle takes up in a queue, as an integer so that sums do not depend on their order.
constexpr int32_t room_cm(const Traits& traits) {
  return static_cast<int32_t>((traits.length_m + kMinGapM) * 100);
}

/// The first of a queue needs no gap.
constexpr int32_t capacity_cm(float road_m) {
  return static_cast<int32_t>((road_m + kMinGapM - kLineGapM) * 100);
}

constexpr float stopping_m(float speed_m_s, float brake_m_s2) {
  return speed_m_s * speed_m_s / (2 * brake_m_s2);
}

/// A train must know this far ahead that its way is clear, or it brakes.
constexpr float train_sight_m(float speed_m_s) {
  return stopping_m(speed_m_s, kTrainBrakeMs2) + 4 * speed_m_s + 20;
}

/// The highest speed from which `target_m_s` is reached in comfort within `distance_m`.
BOULEVARD_PORTABLE float approach_m_s(float target_m_s, float distance_m) {
  return std::sqrt(target_m_s * target_m_s + 2 * kEaseMs2 * maths::max(distance_m, 0.0F));
}

constexpr float acceleration_m_s2(const Traits& traits, const Passage& passage) {
  return traits.acceleration_m_s2 * (passage.has_first_rank ? 1 : kHurry);
}

/// The time to cover a distance, speeding up from the present speed to no more than the passage allows.
BOULEVARD_PORTABLE float time_to_cover_s(const Vehicle& vehicle, const Passage& passage, float distance_m) {
  if (distance_m <= 0) return 0;
  const float speed = vehicle.speed_m_s;
  const float reached =
      std::sqrt(speed * speed + 1.6F * acceleration_m_s2(vehicle.traits, passage) * distance_m);
  return 2 * distance_m / (speed + maths::min(reached, maths::max(passage.speed_m_s, speed)));
}

/// How far a vehicle may go and still stop behind another, were that one to brake hard now.
constexpr float room_behind_m(float gap_m, float other_m_s) {
  return gap_m - kTightGapM + stopping_m(other_m_s, kSafeMs2);
}

/// Draws a body and a temper. The mean time gap and acceleration of cars give the saturation flow and the
/// lost time of the Highway Capacity Manual: see docs/validation.md.
inline Traits draw_traits(AgentKind kind, Random& random, float& width_m) {
  const bool lorry = kind == AgentKind::kLorry;
  const bool van = kind == AgentKind::kVan;
  const BodySize largest = lorry ? kLargestLorry : van ? kLargestVan : kLargestCar;
  const float size = random.unit();
  width_m = largest.width_m - 0.15F * size;
  Traits traits;
  traits.length_m = largest.length_m - (lorry ? 2.5F : 0.8F) * size;
  traits.acceleration_m_s2 = (lorry ? 1.0F : van ? 1.5F : 1.7F) * random.between(0.85F, 1.15F);
  traits.time_gap_s = (lorry ? 1.3F : van ? 0.95F : 0.82F) * random.between(0.85F, 1.15F);
  traits.speed_share = maths::clamp(random.normal(lorry ? 0.92F : 1.0F, 0.07F), 0.8F, 1.15F);
  return traits;
}

/// Of a bus, tram or train. Only the driver's temper is drawn.
inline Traits draw_transit_traits(AgentKind kind, uint32_t sections, Random& random) {
  const bool train = kind == AgentKind::kTrain;
  Traits traits;
  traits.length_m = section_size(kind).length_m * static_cast<float>(sections);
  traits.acceleration_m_s2 = (train ? 1.0F : 1.2F) * random.between(0.92F, 1.08F);
  traits.time_gap_s = train ? 3.0F : 1.3F;
  traits.speed_share = random.between(0.94F, 1.0F);
  return traits;
}

}  // namespace boulevard::driving
