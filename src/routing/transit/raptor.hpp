#pragma once

#include <vector>

#include "routing/transit/changes.hpp"
#include "routing/transit/processions.hpp"

namespace boulevard {

inline constexpr uint32_t kMostRides = 5;
/// People arrive this much later to spare themselves a change.
inline constexpr int32_t kChangeDislikeS = 180;

struct Ride {
  RunId run;
  uint32_t board = 0;  ///< Calls of its pattern.
  uint32_t alight = 0;
};

struct TransitJourney {
  std::vector<Ride> rides;
  int32_t arrive_s = 0;

  /// What a journey is chosen by.
  int32_t felt_s() const {
    return arrive_s + (rides.empty() ? 0 : static_cast<int32_t>(rides.size() - 1) * kChangeDislikeS);
  }
};

struct RideQuery {
  int32_t depart_s = 0;
  int32_t latest_s = 0;          ///< No journey that feels as late as this is wanted.
  std::vector<StopWalk> starts;  ///< With the time until one can board there.
  std::vector<StopWalk> ends;    ///< With the time from the vehicle's doors to the goal.
  std::vector<LineId> shunned;
};

/// The journey with the least `felt_s`, or one with no rides. This is RAPTOR:
/// round k scans the processions through the stops that round k - 1 improved, and so finds the earliest
/// arrivals with k rides.
TransitJourney find_rides(const Timetable& timetable, const Processions& processions,
                          const Table<std::vector<Change>>& changes, const RideQuery& query);

}  // namespace boulevard
