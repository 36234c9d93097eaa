#pragma once

#include <array>
#include <cstdint>

#include "life/population/day_plan.hpp"
#include "network/places/places.hpp"

namespace boulevard::experiments {

/// The upper ends of the bands of straight-line distance, but for the last. They are Transport Scotland's.
inline constexpr std::array<double, 6> kDistanceBandsKm = {1, 2, 3, 5, 10, 15};

/// What a travel survey of the residents would find on a planned day.
struct DaySurvey {
  using ByMode = std::array<uint32_t, 3>;  ///< By `TravelMode`.

  double share_of(TravelMode mode) const;
  double share_of(Purpose purpose) const;  ///< Of the trips that do not lead home.
  /// Of the trips that set off from `first_hour` until `end_hour`.
  double share_in_hours(size_t first_hour, size_t end_hour) const;

  uint32_t people = 0;
  uint32_t trips = 0;
  uint32_t crossing_edge = 0;  ///< Their length is not known, so `by_distance` leaves them out.
  std::array<ByMode, 24> by_hour = {};
  std::array<ByMode, kDistanceBandsKm.size() + 1> by_distance = {};  ///< Of adults, like the Scottish diary.
  std::array<uint32_t, 7> by_purpose = {};
  ByMode under_a_mile = {};     ///< By the streets, which are taken to be a third longer than a line.
  uint32_t early_commutes = 0;  ///< To work or school, from 07:00 until 09:00.
};

size_t hour_of(double time_s);

DaySurvey survey_day(const Places& places, const Population& population, const DayPlan& plan);

}  // namespace boulevard::experiments
