#pragma once

#include <vector>

#include "race/circuit.hpp"

namespace boulevard::race {

/// From the middle of a car to a barrier, when it is driven as close as is wise.
inline constexpr double kBarrierGapM = 1.5;

/// The way round that bends least, by station.
struct RacingLine {
  std::vector<double> left_m;
  std::vector<double> speed_m_s;  ///< The most at which every bend ahead can still be taken.
};

RacingLine racing_line(const Circuit& circuit, const physics::Handling& handling);

/// The nearest offset to `left_m` that keeps a car off the barriers.
inline double within_barriers(const Station& station, double left_m) {
  return maths::clamp(left_m, maths::min(kBarrierGapM - station.right_m, 0.0),
                      maths::max(station.left_m - kBarrierGapM, 0.0));
}

}  // namespace boulevard::race
