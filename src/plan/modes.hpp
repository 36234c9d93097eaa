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
/// A car that was already there when an edit shut its way. Only an edited plan has this bit, wherever cars
/// might go before. So what is shut is still built, and those on it can drive off.
inline constexpr Modes kLeaver = 32;
inline constexpr Modes kMotor = kCar | kBus;
inline constexpr Modes kRail = kTram | kTrain;
inline constexpr Modes kVehicles = kMotor | kRail | kLeaver;

enum class Side : uint8_t { kLeft, kRight };

}  // namespace boulevard
