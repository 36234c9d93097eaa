#pragma once

#include <vector>

#include "routing/transit/stop_walks.hpp"

namespace boulevard {

inline constexpr int32_t kLongestChangeWalkS = 480;
/// What a journey allows between vehicles beyond the walk, unless the feed has a rule.
inline constexpr int32_t kChangeMarginS = 60;

/// A way from the doors of a vehicle at one stop to those of another vehicle, which may be at the same stop.
struct Change {
  StopId to;
  int32_t walk_s = 0;   ///< With any stairs.
  int32_t least_s = 0;  ///< From arrival to departure, as planned.
};

/// Whether a change keeps off the street: at one stop, or between the platforms of a station that has stairs.
bool changes_indoors(const Timetable& timetable, const MatchedLines& lines, StopId from, StopId to);
int32_t indoor_walk_s(const Timetable& timetable, StopId from, StopId to);

/// Between the street and a vehicle's doors.
inline int32_t stairs_s(const WaitingPlace& place) { return static_cast<int32_t>(place.access_s); }

/// By the stop that they start at.
Table<std::vector<Change>> find_changes(const Timetable& timetable, const MatchedLines& lines,
                                        const StopWalks& walks);

}  // namespace boulevard
