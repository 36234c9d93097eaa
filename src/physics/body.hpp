#pragma once

#include <cmath>
#include <cstdint>

#include "network/agents.hpp"

/// Free bodies at 60 Hz: driving, collision detection and response. docs/driving.md describes the models.
namespace boulevard::physics {

inline constexpr uint32_t kFramesPerSecond = 60;
inline constexpr double kFrameS = 1.0 / kFramesPerSecond;
inline constexpr double kGravityMs2 = 9.81;
inline constexpr double kSpeedCapMs = 70;  ///< 252 km/h. Nothing is thrown faster.

/// A driver's hands and feet. They are whole numbers, so that a recording of them is exact.
struct Controls {
  static constexpr int32_t kFull = 100;

  int8_t steer = 0;  ///< Positive to the left.
  uint8_t throttle = 0;
  uint8_t brake = 0;  ///< Held at a standstill, it reverses.
  bool handbrake = false;

  /// From shares of full lock and of each pedal's travel, which are clamped.
  static constexpr Controls of(double steer, double throttle, double brake, bool handbrake = false) {
    const auto whole = [](double share, double least) {
      const double clamped = share > 1 ? 1 : share >= least ? share : share < least ? least : 0;
      return static_cast<int32_t>(clamped * kFull + (clamped < 0 ? -0.5 : 0.5));
    };
    return {static_cast<int8_t>(whole(steer, -1)), static_cast<uint8_t>(whole(throttle, 0)),
            static_cast<uint8_t>(whole(brake, 0)), handbrake};
  }
  friend bool operator==(const Controls&, const Controls&) = default;
};

/// What a vehicle can do. The defaults are a family car's on dry asphalt.
struct Handling {
  double grip = 0.9;  ///< The tyres' coefficient of friction.
  double traction_m_s2 = 4.5;
  double power_w_kg = 65;  ///< At the wheels. Above 14 m/s it limits the acceleration.
  double top_m_s = 56;     ///< Where drag takes all the power.
};

enum class Role : uint8_t {
  kGuided,  ///< Not free: something else moves it, and it only coasts here. A hit sets it loose.
  kDriven,
  kLoose,  ///< Nobody drives, and its wheels are locked.
};

/// How high something is. A level changes at one point of a ramp, so near heights count as well.
struct Height {
  float z_m = 0;
  int8_t level = 0;

  bool meets(Height other) const { return level == other.level || std::fabs(z_m - other.z_m) < 0.6F; }
};

inline Vec2 direction_of(double heading_rad) { return {maths::cos(heading_rad), maths::sin(heading_rad)}; }
inline double heading_of(Vec2 direction) { return maths::atan2(direction.y, direction.x); }

struct Body {
  uint32_t id = 0;
  Role role = Role::kLoose;
  Vec2 centre;
  Vec2 velocity;
  double heading_rad = 0;  ///< Anticlockwise from east.
  double spin_rad_s = 0;
  Height height;
  BodySize size = {4.4F, 1.8F};  ///< As it is drawn.
  double mass_kg = 1400;
  Handling handling;
  Controls controls;

  // Kept by the world.
  Vec2 forward = {1, 0};
  double steer_rad = 0;   ///< Of the front wheels.
  float skid = 0;         ///< From 0 while the tyres roll to 1 in a full slide.
  bool disturbed = true;  ///< It has moved since it was last found clear of everything.
  uint32_t shape = 0;

  bool is_free() const { return role != Role::kGuided; }
  bool at_rest() const { return velocity == Vec2{} && spin_rad_s == 0; }
  double forward_m_s() const { return dot(velocity, forward); }
  /// The moment of inertia over the mass, as for a uniform slab.
  double gyration_m2() const {
    return (double{size.length_m} * size.length_m + double{size.width_m} * size.width_m) / 12;
  }
  /// As a car that has travelled nowhere.
  Pose pose() const {
    const Vec2f heading = {static_cast<float>(forward.x), static_cast<float>(forward.y)};
    return {
        AgentId(id), to_point(centre), heading,     height.z_m, static_cast<float>(length(velocity)), size, 0,
        0,           AgentKind::kCar,  height.level};
  }
  void turn(double by_rad) {
    heading_rad += by_rad;
    if (std::fabs(heading_rad) > maths::kPi)
      heading_rad -= heading_rad > 0 ? 2 * maths::kPi : -2 * maths::kPi;
    forward = direction_of(heading_rad);
  }
};

}  // namespace boulevard::physics
