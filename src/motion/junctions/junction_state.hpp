#pragma once

#include <cstdint>

#include "base/id.hpp"
#include "base/units.hpp"

namespace boulevard {

struct JunctionState {
  uint32_t first_claim = kNoIndex;  ///< Heads the list of this beat's passages.
  uint32_t busy = 0;                ///< `kHasVehicles` and `kHasPeople`, on this beat.
  Tick vehicles_turn_until = 0;     ///< People are held at the kerb until then, so that vehicles get a turn.
  bool turn_unused = false;         ///< No vehicle has yet got through in this turn.
};
inline constexpr uint32_t kHasVehicles = 1;
inline constexpr uint32_t kHasPeople = 2;

enum class Stage : uint8_t { kGreen, kAmber, kClearance };

/// A signal's controller. It runs only while somebody is at its junction, and catches up when somebody comes.
struct Lights {
  uint64_t green = 0;         ///< By signal group.
  uint64_t ending = 0;        ///< Those that have just lost their green.
  Tick since = 0;             ///< The start of `stage`.
  Tick called_at = kNoIndex;  ///< When somebody first waited for another phase.
  uint8_t phase = 0;
  uint8_t next_phase = 0;
  Stage stage = Stage::kGreen;
};

}  // namespace boulevard
