#pragma once

#include "plan/street_plan.hpp"

namespace boulevard {

inline constexpr double kDefaultTownKm = 1.5;
inline constexpr double kSmallestTownKm = 0.3;
inline constexpr double kLargestTownKm = 100;

/// A square town centred on 0° N, 0° E. No seed changes it, and every street can be reached from
/// every other. Each size has avenues, signals, a roundabout, a square and a park.
/// Throws `InputError` for a size beyond the limits above.
StreetPlan generate_town(double km_across = kDefaultTownKm, Side driving_side = Side::kRight);

/// Gives a town of that size tram tracks, and one day's timetable for a tram and a bus line.
void add_town_lines(StreetPlan& town, double km_across = kDefaultTownKm);

}  // namespace boulevard
