#pragma once

#include "life/population/opportunities.hpp"

/// When people want to be where, and for how long. Times are seconds since the day's own midnight.
namespace boulevard {

/// No trip is planned to start earlier or end later. The margin to the next day is for those who run late.
inline constexpr double kEarliestPlanS = seconds_of(kDayStart) + 15 * 60;
inline constexpr double kLatestPlanS = 26 * 3600;

/// Something to do, before it has a place.
struct Wish {
  Purpose purpose = Purpose::kHome;
  Attraction attraction = Attraction::kHomes;
  double median_km = 0;
  double start_s = 0;
  double stay_s = 0;
};

/// The day's hours of work, school or college. `lasting` draws those that the person keeps from day to day.
Wish wish_for_base(Occupation occupation, const Rates& rates, Random lasting, Random& today);

/// Shopping, an errand or leisure. Its purpose is `kHome` if the rates give none of them any weight.
Wish wish_for_outing(const Rates& rates, Random& random);
/// Something brief on the way, with no time of its own. It may be `kHome` likewise.
Wish wish_for_stop(const Rates& rates, Random& random);

/// A day's stream of random numbers for someone.
inline Random random_of_day(uint64_t seed, uint64_t lasting_id, int32_t day, uint64_t purpose) {
  return {seed, mix(lasting_id, static_cast<uint32_t>(day)), purpose};
}

Activity activity_of(Location at, Purpose purpose, double set_off_s, double arrive_s, double least_stay_s,
                     int32_t day);

}  // namespace boulevard
