#pragma once

#include <cstdint>
#include <vector>

#include "network/geometry/polyline.hpp"
#include "plan/street_plan.hpp"

namespace boulevard::tracks {

struct TrackTraits {
  WayId source;  ///< The mapped track; none for one that is laid where the map has none.
  float speed_m_s = 0;
  int8_t level = 0;
  bool double_track = false;  ///< Trains that meet on it pass each other.
  bool own_level = false;     ///< Nothing but other laid tracks is on its level.
};

struct TrackPoint {
  Vec2 at;
  TrackTraits traits;  ///< Of the piece that starts here.
};

/// The line that a pattern's vehicles follow in one direction, as far as they go without reversing.
struct Alignment {
  std::vector<TrackPoint> points;
  bool tram = false;
  bool enters = false;  ///< It comes from the edge of the map.
  bool leaves = false;
  double runs = 0;           ///< In the busiest hour.
  double seconds_per_m = 0;  ///< By the timetable, halts included.
};

}  // namespace boulevard::tracks
