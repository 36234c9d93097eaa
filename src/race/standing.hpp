#pragma once

#include <cstdint>
#include <vector>

namespace boulevard::race {

inline constexpr uint32_t kRaceCars = 4;

/// How one car's race is going.
struct Standing {
  int64_t station = 0;             ///< The last one passed, counted on from lap to lap; negative on the grid.
  double along_m = 0;              ///< From the start line, likewise.
  double left_m = 0;               ///< From the middle of the track.
  uint32_t place = 0;              ///< From 1.
  std::vector<double> lap_ends_s;  ///< Since the start.
  bool finished = false;
  bool wrong_way = false;

  uint32_t laps() const { return static_cast<uint32_t>(lap_ends_s.size()); }
  double lap_s(uint32_t lap) const { return lap_ends_s[lap] - (lap == 0 ? 0 : lap_ends_s[lap - 1]); }
};

}  // namespace boulevard::race
