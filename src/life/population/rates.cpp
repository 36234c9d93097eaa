#include "life/population/rates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"

namespace boulevard {
namespace {

constexpr RateSpec number_rate(std::string_view name, double Rates::*value, double least, double most) {
  return {name, value, RateUnit::kNumber, least, most};
}
constexpr RateSpec share_rate(std::string_view name, double Rates::*value) {
  return {name, value, RateUnit::kShare, 0, 1};
}
constexpr RateSpec start_rate(std::string_view name, double Rates::*value) {
  return {name, value, RateUnit::kTimeOfDay, 5 * 3600, 23 * 3600};
}
constexpr RateSpec spread_rate(std::string_view name, double Rates::*value) {
  return {name, value, RateUnit::kDuration, 0, 6 * 3600};
}
constexpr RateSpec stay_rate(std::string_view name, double Rates::*value) {
  return {name, value, RateUnit::kDuration, 5 * 60, 12 * 3600};
}

constexpr std::array kRateSpecs = {
    number_rate("household_size", &Rates::household_size, 1, 8),
    share_rate("child_share", &Rates::child_share),
    share_rate("retired_share", &Rates::retired_share),
    share_rate("student_share", &Rates::student_share),
    share_rate("employed_share", &Rates::employed_share),
    share_rate("licence_share", &Rates::licence_share),
    share_rate("first_car_share", &Rates::first_car_share),
    share_rate("extra_car_share", &Rates::extra_car_share),
    number_rate("dense_per_km2", &Rates::dense_per_km2, 100, 1'000'000),
    share_rate("private_parking", &Rates::private_parking),
    share_rate("work_share", &Rates::work_share),
    start_rate("work_start", &Rates::work_start_s),
    spread_rate("work_spread", &Rates::work_spread_s),
    stay_rate("work_stay", &Rates::work_stay_s),
    share_rate("part_time_share", &Rates::part_time_share),
    share_rate("shift_share", &Rates::shift_share),
    number_rate("work_km", &Rates::work_km, 0.1, 100),
    share_rate("school_share", &Rates::school_share),
    start_rate("school_start", &Rates::school_start_s),
    spread_rate("school_spread", &Rates::school_spread_s),
    stay_rate("school_stay", &Rates::school_stay_s),
    number_rate("school_km", &Rates::school_km, 0.1, 100),
    number_rate("outings_busy", &Rates::outings_busy, 0, 5),
    number_rate("outings_free", &Rates::outings_free, 0, 5),
    share_rate("stop_before_share", &Rates::stop_before_share),
    share_rate("stop_after_share", &Rates::stop_after_share),
    share_rate("lunch_share", &Rates::lunch_share),
    number_rate("shop_weight", &Rates::shop_weight, 0, 100),
    start_rate("shop_start", &Rates::shop_start_s),
    spread_rate("shop_spread", &Rates::shop_spread_s),
    stay_rate("shop_stay", &Rates::shop_stay_s),
    number_rate("shop_km", &Rates::shop_km, 0.1, 100),
    number_rate("errand_weight", &Rates::errand_weight, 0, 100),
    start_rate("errand_start", &Rates::errand_start_s),
    spread_rate("errand_spread", &Rates::errand_spread_s),
    stay_rate("errand_stay", &Rates::errand_stay_s),
    number_rate("errand_km", &Rates::errand_km, 0.1, 100),
    number_rate("leisure_weight", &Rates::leisure_weight, 0, 100),
    start_rate("leisure_start", &Rates::leisure_start_s),
    spread_rate("leisure_spread", &Rates::leisure_spread_s),
    stay_rate("leisure_stay", &Rates::leisure_stay_s),
    number_rate("leisure_km", &Rates::leisure_km, 0.1, 100),
    share_rate("visit_share", &Rates::visit_share),
    share_rate("least_stay_share", &Rates::least_stay_share),
    RateSpec{"jam_patience", &Rates::jam_patience_s, RateUnit::kDuration, 60, 24 * 3600},
    number_rate("walk_km", &Rates::walk_km, 0.1, 100),
    number_rate("longest_walk_km", &Rates::longest_walk_km, 0.1, 20),
    number_rate("shortest_drive_km", &Rates::shortest_drive_km, 0, 5),
    share_rate("always_drive_share", &Rates::always_drive_share),
    number_rate("car_appeal", &Rates::car_appeal, 0, 1000),
    number_rate("transit_appeal", &Rates::transit_appeal, 0, 1000),
    share_rate("work_outside_share", &Rates::work_outside_share),
    share_rate("outing_outside_share", &Rates::outing_outside_share),
    number_rate("commuters", &Rates::commuters, 0, 10),
    number_rate("callers", &Rates::callers, 0, 10),
    number_rate("through_traffic", &Rates::through_traffic, 0, 10),
    number_rate("hinterland", &Rates::hinterland, 0, 1'000'000),
    share_rate("van_share", &Rates::van_share),
    share_rate("lorry_share", &Rates::lorry_share),
    number_rate("gateway_cars", &Rates::gateway_cars, 0, 100'000),
};
static_assert(kRateSpecs.size() * sizeof(double) == sizeof(Rates), "every rate is a setting");

}  // namespace

Span<const RateSpec> rate_specs() { return {kRateSpecs.data(), kRateSpecs.size()}; }

Rates rates_of(const std::vector<RateChoice>& choices) {
  Rates rates;
  for (const RateChoice& choice : choices) {
    const auto* spec = std::find_if(kRateSpecs.begin(), kRateSpecs.end(),
                                    [&](const RateSpec& known) { return known.name == choice.name; });
    if (spec == kRateSpecs.end())
      throw InputError(fmt::format("the population has no rate \"{}\"", choice.name));
    if (!(choice.value >= spec->least && choice.value <= spec->most)) {
      throw InputError(fmt::format("the population's {} is {}; it must be from {} to {}", choice.name,
                                   choice.value, spec->least, spec->most));
    }
    rates.*spec->value = choice.value;
  }
  return rates;
}

}  // namespace boulevard
