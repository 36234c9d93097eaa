#pragma once

#include <array>
#include <cstdint>

#include "base/id.hpp"
#include "base/units.hpp"

namespace boulevard {

inline constexpr uint32_t kClaimsAtHand = 12;

struct alignas(64) JunctionState {
  // This beat's passages: the first few in an array, which can be read ahead, and any more in a list.
  uint32_t claim_count = 0;
  std::array<uint32_t, kClaimsAtHand> claims = {};
  uint32_t more_claims = kNoIndex;

  Tick vehicles_turn_until = 0;  ///< People are held at the kerb until then, so that vehicles get a turn.
  uint8_t turn_extensions = 0;   ///< That are left; none once a vehicle has got through.
  uint8_t has_people = 0;        ///< At its crossings, on this beat.
  uint8_t has_train = 0;         ///< Among its claims.
  uint8_t has_overfull = 0;      ///< Among the lanes that lead to it.
};

enum class Stage : uint8_t { kGreen, kAmber, kClearance };

inline constexpr uint8_t kNotHeld = 0xFF;

/// A signal's controller. It runs only while somebody is at its junction, and catches up when somebody comes.
struct Lights {
  uint64_t green = 0;         ///< By signal group.
  uint64_t ending = 0;        ///< Those that have just lost their green.
  Tick since = 0;             ///< The start of `stage`.
  Tick called_at = kNoIndex;  ///< When somebody first waited for another phase; if `held`, when that ends.
  uint8_t phase = 0;
  uint8_t next_phase = 0;
  Stage stage = Stage::kGreen;
  uint8_t held = kNotHeld;  ///< The phase that has been chosen from outside.
};

}  // namespace boulevard
