#pragma once

#include <cstdint>
#include <vector>

#include "base/vec2.hpp"
#include "plan/timetable.hpp"

namespace boulevard {

enum class RailKind : uint8_t { kNone, kTram, kLightRail, kMetro, kRailway };

/// The line that `lay_tracks` gave to a pattern of a tram, metro or railway.
struct RailCourse {
  PatternId pattern;
  std::vector<Vec2> line;
  std::vector<float> calls_m;  ///< Where each call lies along it.
  float unmapped_m = 0;        ///< How much of it the map has no track for.
};

struct Rails {
  std::vector<Vec2> entrances;      ///< To stations, as mapped.
  std::vector<RailCourse> courses;  ///< In order of pattern; empty until tracks are laid.
};

/// The length of road that a halt is given, where there is that much.
constexpr float platform_length_m(LineKind kind) {
  if (kind == LineKind::kBus) return 14;
  if (kind == LineKind::kTram) return 30;
  return kind == LineKind::kMetro ? 110 : 155;
}

}  // namespace boulevard
