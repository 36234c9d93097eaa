#include "life/population/tour_draft.hpp"

#include "life/population/draws.hpp"

namespace boulevard {
namespace {

constexpr double kBeyondEdgeS = 15 * 60;  ///< The drive from a gateway to anywhere outside.
constexpr double kShortestDayWithLunchS = 6 * 3600;
constexpr double kLunchKm = 0.5;
constexpr double kLunchS = 30 * 60;

/// Each mode's chance goes with its appeal over the cube of its time, so that twice the time makes it an
/// eighth as likely. That gives walking the fall with distance that surveys show.
std::optional<TravelMode> choose_tour_mode(const TourAim& aim, const Opportunities& world, Random& random) {
  constexpr std::array kModes = {TravelMode::kCar, TravelMode::kWalk, TravelMode::kTransit};
  const Rates& rates = world.rates;
  const std::array appeal = {aim.may_drive ? rates.car_appeal : 0, 1.0, rates.transit_appeal};
  std::array<double, kModes.size()> weights = {};
  for (size_t k = 0; k < kModes.size(); ++k) {
    const auto there_s = world.travel_s(kModes.at(k), aim.home, aim.at, aim.wish.start_s - 1800);
    const auto back_s = world.travel_s(kModes.at(k), aim.at, aim.home, aim.wish.start_s + aim.wish.stay_s);
    if (!there_s || !back_s) continue;
    const double both_s = *there_s + *back_s;
    weights.at(k) = appeal.at(k) / (both_s * both_s * both_s);
  }
  if (weights[1] > 0 && world.distance_m(aim.home, aim.at) < rates.shortest_drive_km * 1000) weights[0] = 0;
  if (draw_chance(random, rates.always_drive_share) && weights[0] > 0) return TravelMode::kCar;
  const uint32_t chosen = draw_weighted(random, kModes.size(), [&](uint32_t k) { return weights.at(k); });
  return chosen == kNoIndex ? std::nullopt : std::optional(kModes.at(chosen));
}

class TourDrafter {
 public:
  TourDrafter(const TourAim& aim, TravelMode mode, const Opportunities& world, Random& random)
      : aim_(aim), world_(world), random_(random) {
    draft_.mode = mode;
  }

  std::optional<TourDraft> draft() {
    const Rates& rates = world_.rates;
    Wish wish = aim_.wish;
    if (aim_.at.outside()) {
      wish.start_s -= kBeyondEdgeS;
      wish.stay_s += 2 * kBeyondEdgeS;
    }
    if (aim_.may_stop && draw_chance(random_, rates.stop_before_share)) {
      Wish stop = wish_for_stop(rates, random_);
      stop.stay_s /= 2;
      add_stop(stop, aim_.home, aim_.at, wish.start_s);
    }
    const uint32_t chief = draft_.count;
    add(aim_.at, wish);
    const bool long_day = wish.purpose == Purpose::kWork && wish.stay_s > kShortestDayWithLunchS;
    if (aim_.may_stop && long_day && !aim_.at.outside() && draw_chance(random_, rates.lunch_share))
      add_lunch(wish);
    if (aim_.may_stop && draw_chance(random_, rates.stop_after_share))
      add_stop(wish_for_stop(rates, random_), aim_.at, aim_.home, wish.start_s + wish.stay_s);
    add(aim_.home, {});
    return set_times(chief, wish.start_s) ? std::optional(draft_) : std::nullopt;
  }

 private:
  void add(Location at, const Wish& wish) {
    draft_.all_stops.at(draft_.count++) = {at, wish.purpose, wish.stay_s};
  }

  bool suits_mode(Location from, Location to, double time_s) const {
    const bool too_near = draft_.mode == TravelMode::kCar &&
                          world_.distance_m(from, to) < world_.rates.shortest_drive_km * 1000;
    return !(from == to) && !too_near && world_.travel_s(draft_.mode, from, to, time_s);
  }

  /// Near one end of the leg. It is left out if the tour's mode would not do for it.
  bool add_stop(const Wish& wish, Location from, Location to, double time_s) {
    if (wish.purpose == Purpose::kHome) return false;
    const Location anchor = (random_.chance(0.5F) && !from.outside()) || to.outside() ? from : to;
    const Location at = draft_.mode == TravelMode::kWalk
                            ? world_.choose_on_foot(wish.attraction, anchor, wish.median_km, random_)
                            : world_.choose_freely(wish.attraction, anchor, wish.median_km, random_);
    if (!at || !suits_mode(from, at, time_s) || !suits_mode(at, to, time_s + wish.stay_s)) return false;
    add(at, wish);
    return true;
  }

  void add_lunch(Wish work) {
    const uint32_t morning = draft_.count - 1;
    const double morning_s = work.stay_s * random_.between(0.42F, 0.55F);
    const Wish lunch = {Purpose::kShop, Attraction::kShops, kLunchKm, 0, kLunchS};
    if (!add_stop(lunch, aim_.at, aim_.at, work.start_s + morning_s)) return;
    draft_.all_stops.at(morning).stay_s = morning_s;
    work.stay_s -= morning_s + kLunchS;
    add(aim_.at, work);
  }

  bool set_times(uint32_t chief, double wished_s) {
    const Span<TourDraft::Stop> stops(draft_.all_stops.data(), draft_.count);
    double time_s = 0;
    Location from = aim_.home;
    for (TourDraft::Stop& stop : stops) {
      // Each leg is known to suit the mode, and its length does not depend on the hour.
      stop.set_off_s = time_s;
      stop.arrive_s = time_s + world_.usual_travel_s(draft_.mode, from, stop.at);
      time_s = stop.arrive_s + stop.stay_s;
      from = stop.at;
    }
    if (time_s > kLatestPlanS - kEarliestPlanS) return false;
    const double begin_s =
        maths::clamp(wished_s - stops[chief].arrive_s, kEarliestPlanS, kLatestPlanS - time_s);
    for (TourDraft::Stop& stop : stops) {
      stop.set_off_s += begin_s;
      stop.arrive_s += begin_s;
    }
    return true;
  }

  const TourAim& aim_;
  const Opportunities& world_;
  Random& random_;
  TourDraft draft_;
};

}  // namespace

std::optional<TourDraft> draft_tour(const TourAim& aim, const Opportunities& world, Random& random) {
  const auto mode = choose_tour_mode(aim, world, random);
  return mode ? TourDrafter(aim, *mode, world, random).draft() : std::nullopt;
}

}  // namespace boulevard
