#pragma once

#include <cstdint>

namespace boulevard {

/// Tenths of a second since the first midnight.
using Tick = uint32_t;

inline constexpr uint32_t kTicksPerSecond = 10;
inline constexpr float kTickS = 0.1F;

/// Bodies move every tick. Drivers, walkers and signals decide on the ticks that are multiples of this.
inline constexpr uint32_t kTicksPerBeat = 5;
inline constexpr float kBeatS = 0.5F;

constexpr double seconds_of(uint64_t ticks) { return static_cast<double>(ticks) / kTicksPerSecond; }
constexpr Tick ticks_of(double seconds) { return static_cast<Tick>((seconds * 2 * kTicksPerSecond + 1) / 2); }
constexpr float from_kmh(float kmh) { return kmh / 3.6F; }
constexpr double to_kmh(double m_s) { return m_s * 3.6; }

}  // namespace boulevard
