#pragma once

#include <cstdint>
#include <optional>

#include "network/geometry/box_grid.hpp"
#include "plan/timetable.hpp"

namespace boulevard {

/// The public transport within a walk of one place.
struct NearbyService {
  /// A bit for each line that can be walked to. Past 64 lines they share bits.
  uint64_t lines = 0;
  float walk_s = 0;     ///< To the stop that is best for its walk and its wait together.
  float wait_s = 0;     ///< The usual one there, by day.
  float speed_m_s = 0;  ///< Of the vehicles that call there, as the crow flies.

  explicit operator bool() const { return lines != 0; }
};

/// A cheap measure of service for choosing a mode. It knows the timetable and nothing of the streets, so no
/// edit to them changes it. Threads may share it.
class ServiceLevel {
 public:
  explicit ServiceLevel(const Timetable& timetable);

  /// It looks at each stop within a kilometre: work it out once for each place.
  NearbyService near(Vec2 place) const;

 private:
  struct Entry {
    Vec2 at;
    NearbyService service;  ///< At the stop itself.
  };

  Table<Entry> stops_;
  BoxGrid grid_;
};

/// A guess at the time from door to door, with a change if no line serves both. None if either has no
/// service.
std::optional<float> guess_transit_s(const NearbyService& from, const NearbyService& to, float crow_m);

}  // namespace boulevard
