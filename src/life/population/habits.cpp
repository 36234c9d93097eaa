#include "life/population/habits.hpp"

#include "life/population/draws.hpp"

namespace boulevard {
namespace {

constexpr double kHabitHourS = 3600;
constexpr double kDailyJitterS = 6 * 60;
constexpr double kShortestStayS = 3 * 60;
/// Outings start within these hours, unless their usual time lies beyond.
constexpr double kOutingsFromS = 7 * kHabitHourS;
constexpr double kOutingsUntilS = 22.5 * kHabitHourS;

/// From 0.3 to 2.4 times the mean, and mostly short.
double draw_stay_s(Random& random, double mean_s) {
  return maths::max(kShortestStayS, mean_s * (0.3 + 2.1 * maths::square<double>(random.unit())));
}

/// An outing of some purpose, at that purpose's usual time and for its usual stay.
struct UsualOuting {
  Wish wish;
  double spread_s = 0;
};

UsualOuting draw_usual_outing(const Rates& r, double leisure_factor, Random& random) {
  const std::array weights = {r.shop_weight, r.errand_weight, r.leisure_weight * leisure_factor};
  const uint32_t kind = draw_weighted(random, weights.size(), [&](uint32_t k) { return weights.at(k); });
  if (kind == kNoIndex) return {};
  if (kind == 0)
    return {{Purpose::kShop, Attraction::kShops, r.shop_km, r.shop_start_s, r.shop_stay_s}, r.shop_spread_s};
  if (kind == 1) {
    return {{Purpose::kErrand, Attraction::kServices, r.errand_km, r.errand_start_s, r.errand_stay_s},
            r.errand_spread_s};
  }
  const Attraction sought = draw_chance(random, r.visit_share) ? Attraction::kHomes : Attraction::kLeisure;
  return {{Purpose::kLeisure, sought, r.leisure_km, r.leisure_start_s, r.leisure_stay_s}, r.leisure_spread_s};
}

/// An early, a middle or a late shift.
double draw_shift_s(Random& random) {
  constexpr std::array kHoursFromUsual = {-2.0, 2.0, 5.5};
  return kHoursFromUsual.at(random.below(kHoursFromUsual.size())) * kHabitHourS;
}

}  // namespace

Wish wish_for_base(Occupation occupation, const Rates& rates, Random lasting, Random& today) {
  Wish wish = {Purpose::kSchool, Attraction::kSchools, rates.school_km, rates.school_start_s,
               rates.school_stay_s};
  if (occupation == Occupation::kPupil) {
    wish.start_s = draw_normal(lasting, wish.start_s, rates.school_spread_s);
    wish.stay_s *= today.between(0.8F, 1.2F);
  } else if (occupation == Occupation::kStudent) {
    wish.start_s += today.between(0, 3) * kHabitHourS;
    wish.stay_s *= today.between(0.4F, 1.2F);
  } else {
    wish = {Purpose::kWork, Attraction::kJobs, rates.work_km, rates.work_start_s, rates.work_stay_s};
    wish.start_s = draw_normal(lasting, wish.start_s, rates.work_spread_s);
    if (draw_chance(lasting, rates.part_time_share)) wish.stay_s *= 0.55;
    if (draw_chance(lasting, rates.shift_share)) wish.start_s += draw_shift_s(lasting);
    wish.stay_s *= draw_normal(today, 1, 0.08);
  }
  wish.start_s = draw_normal(today, wish.start_s, kDailyJitterS);
  return wish;
}

Wish wish_for_outing(const Rates& rates, Random& random) {
  auto [wish, spread_s] = draw_usual_outing(rates, 1, random);
  const double usual_s = wish.start_s;
  do {
    wish.start_s = draw_normal(random, usual_s, spread_s);
  } while (wish.start_s < maths::min(usual_s, kOutingsFromS) ||
           wish.start_s > maths::max(usual_s, kOutingsUntilS));
  wish.stay_s = draw_stay_s(random, wish.stay_s);
  return wish;
}

Wish wish_for_stop(const Rates& rates, Random& random) {
  Wish wish = draw_usual_outing(rates, 0.5, random).wish;
  wish.median_km /= 2;
  wish.stay_s = draw_stay_s(random, wish.stay_s / 2);
  return wish;
}

Activity activity_of(Location at, Purpose purpose, double set_off_s, double arrive_s, double least_stay_s,
                     int32_t day) {
  const auto tick = [day](double time_s) {
    return day * kTicksPerDay + static_cast<PlanTick>(ticks_of(time_s));
  };
  return {at, tick(set_off_s), tick(arrive_s),
          static_cast<uint16_t>(maths::min<double>(least_stay_s, UINT16_MAX)), purpose};
}

}  // namespace boulevard
