#pragma once

#include <cstdint>

namespace boulevard {

/// Who may use something, as a set of bits.
using Modes = uint8_t;
inline constexpr Modes kWalk = 1;
inline constexpr Modes kCar = 2;  ///< Ordinary motor traffic: cars, vans and lorries.
inline constexpr Modes kBus = 4;
inline constexpr Modes kTram = 8;
inline constexpr Modes kTrain = 16;
inline constexpr Modes kMotor = kCar | kBus;
inline constexpr Modes kRail = kTram | kTrain;
inline constexpr Modes kVehicles = kMotor | kRail;

enum class Side : uint8_t { kLeft, kRight };

}  // namespace boulevard
