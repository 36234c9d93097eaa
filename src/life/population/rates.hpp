#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/span.hpp"
#include "life/demand.hpp"

namespace boulevard {

/// Every rate of daily life, for a weekday in a European town. docs/population.md explains each.
/// Distances are straight lines. One that is named for a purpose is the median that people would travel for
/// it in an endless, evenly built city.
struct Rates {
  double household_size = 2.2;
  double child_share = 0.18;  ///< Of the people, like `retired_share`.
  double retired_share = 0.19;
  double student_share = 0.4;    ///< Of those aged 18 to 25.
  double employed_share = 0.78;  ///< Of the other adults under 65.
  double licence_share = 0.82;
  double first_car_share = 0.78;  ///< Of the households with a driver.
  double extra_car_share = 0.4;   ///< Of the further drivers in a household with a car.
  double dense_per_km2 = 15'000;  ///< Where so many live, those two shares are halved.
  double private_parking = 1;     ///< Of the places that are guessed to have their own: those that do.

  double work_share = 0.86;  ///< Of the workers: those who go in on a given day.
  double work_start_s = 8.25 * 3600;
  double work_spread_s = 45 * 60;
  double work_stay_s = 8.5 * 3600;
  double part_time_share = 0.2;
  double shift_share = 0.2;
  double work_km = 5;
  double school_share = 0.95;
  double school_start_s = 8.25 * 3600;
  double school_spread_s = 15 * 60;
  double school_stay_s = 6.75 * 3600;
  double school_km = 0.8;

  double outings_busy = 0.5;  ///< The mean number of further tours of someone who goes to work or school.
  double outings_free = 1.5;
  double stop_before_share = 0.14;
  double stop_after_share = 0.3;
  double lunch_share = 0.12;
  double shop_weight = 0.38;
  double shop_start_s = 13.5 * 3600;
  double shop_spread_s = 3.25 * 3600;
  double shop_stay_s = 35 * 60;
  double shop_km = 2;
  double errand_weight = 0.26;
  double errand_start_s = 11 * 3600;
  double errand_spread_s = 3 * 3600;
  double errand_stay_s = 30 * 60;
  double errand_km = 2.5;
  double leisure_weight = 0.36;
  double leisure_start_s = 16.5 * 3600;
  double leisure_spread_s = 3.25 * 3600;
  double leisure_stay_s = 105 * 60;
  double leisure_km = 3.5;
  double visit_share = 0.35;  ///< Of leisure: that spent at someone else's home.
  double least_stay_share = 0.8;
  double jam_patience_s =
      5 * 60;  ///< The queuing that a driver will set off into, beyond the drive's own time.

  double walk_km = 1.2;  ///< The median for those who must walk, where the purpose's own is longer.
  double longest_walk_km = 2.5;
  double shortest_drive_km = 0.15;
  double always_drive_share = 0.15;
  double car_appeal = 0.7;
  double transit_appeal = 2;

  double work_outside_share = 0.25;    ///< Of the workers with a car of their own.
  double outing_outside_share = 0.12;  ///< Of the outings for which a car is free.
  double commuters = 0.07;             ///< For each resident, like `callers` and `through_traffic`.
  double callers = 0.06;
  double through_traffic = 0.15;
  double hinterland =
      3000;  ///< For a gateway of weight 1: through traffic is that of at least so many people.
  double van_share = 0.12;
  double lorry_share = 0.03;
  double gateway_cars = 3500;  ///< The most that enter in a day by a gateway of weight 1.
};

enum class RateUnit : uint8_t { kNumber, kShare, kTimeOfDay, kDuration };

struct RateSpec {
  std::string_view name;  ///< Its key under [population].
  double Rates::*value;
  RateUnit unit;
  double least;
  double most;
};

Span<const RateSpec> rate_specs();

/// The usual rates, but for those chosen; of two choices the later counts. Throws `InputError` for an unknown
/// name or a value out of range.
Rates rates_of(const std::vector<RateChoice>& choices);

}  // namespace boulevard
