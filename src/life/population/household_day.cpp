#include "life/population/household_day.hpp"

#include <algorithm>

namespace boulevard {
namespace {

constexpr uint64_t kUsualHoursDraw = purpose("usual hours");
constexpr uint64_t kBaseTourDraw = purpose("tour to work or school");
constexpr uint64_t kOutingsDraw = purpose("outings");

constexpr uint32_t kMostOutings = 8;
constexpr uint32_t kTriesForOuting = 8;
constexpr double kPauseAtHomeS = 15 * 60;  ///< Planned between two tours of one person or one car.
constexpr double kLeastPauseAtHomeS = 5 * 60;
constexpr uint32_t kTeenAge = 12;
constexpr double kChildHomeByS = 20 * 3600;
constexpr double kTeenHomeByS = 22.5 * 3600;

bool clashes_with(const TourDraft& tour, double begin_s, double end_s) {
  return begin_s < tour.end_s() + kPauseAtHomeS && tour.begin_s() < end_s + kPauseAtHomeS;
}

double home_by_s(const Person& person) {
  if (person.occupation != Occupation::kPupil) return kLatestPlanS + 1;
  return person.age < kTeenAge ? kChildHomeByS : kTeenHomeByS;
}

}  // namespace

HouseholdPlanner::HouseholdPlanner(const Population& population, int32_t day)
    : population_(population),
      world_(*population.opportunities),
      day_(day),
      busy_outings_(world_.rates.outings_busy),
      free_outings_(world_.rates.outings_free) {}

void HouseholdPlanner::plan(const Household& household, DayPlan& into) {
  household_ = household;
  drafts_.clear();
  // In the order in which jobs were chosen, so whoever needs a car for theirs finds one.
  for (const PersonId person : household.members) plan_base(person);
  for (const PersonId person : household.members) plan_outings(person);
  std::sort(drafts_.begin(), drafts_.end(), [](const TourDraft& a, const TourDraft& b) {
    return a.person == b.person ? a.begin_s() < b.begin_s() : a.person < b.person;
  });
  for (const PersonId person : household.members) write_tours(person, into);
}

CarId HouseholdPlanner::free_car(PersonId person, double begin_s, double end_s) const {
  if (!population_.persons[person].drives || world_.rates.car_appeal == 0) return {};
  for (uint32_t k = 0; k < household_.cars.count; ++k) {
    // Each reaches first for a different one, which keeps people to their own cars.
    const CarId car = household_.cars[(person.index - household_.members.first + k) % household_.cars.count];
    const auto has_it = [&](const TourDraft& tour) {
      return tour.car == car && clashes_with(tour, begin_s, end_s);
    };
    if (std::none_of(drafts_.begin(), drafts_.end(), has_it)) return car;
  }
  return {};
}

bool HouseholdPlanner::is_free(PersonId person, double begin_s, double end_s) const {
  return std::none_of(drafts_.begin(), drafts_.end(), [&](const TourDraft& tour) {
    return tour.person == person && clashes_with(tour, begin_s, end_s);
  });
}

void HouseholdPlanner::plan_base(PersonId person) {
  const Person& who = population_.persons[person];
  const Rates& rates = world_.rates;
  Random random = random_of_day(world_.seed, person.index, day_, kBaseTourDraw);
  const bool works = who.occupation == Occupation::kWorker;
  if (!who.base || !draw_chance(random, works ? rates.work_share : rates.school_share)) return;
  const Wish wish =
      wish_for_base(who.occupation, rates, Random(world_.seed, person.index, kUsualHoursDraw), random);
  const CarId car = free_car(person, kEarliestPlanS, kLatestPlanS);
  const TourAim aim = {Location::of(household_.home), who.base, wish, static_cast<bool>(car),
                       who.age >= kTeenAge};
  auto tour = draft_tour(aim, world_, random);
  if (!tour) return;
  tour->person = person;
  if (tour->mode == TravelMode::kCar) tour->car = car;
  drafts_.push_back(*tour);
}

void HouseholdPlanner::plan_outings(PersonId person) {
  if (population_.persons[person].occupation == Occupation::kInfant) return;
  const bool busy = !is_free(person, kEarliestPlanS, kLatestPlanS);
  Random random = random_of_day(world_.seed, person.index, day_, kOutingsDraw);
  const uint32_t outings = (busy ? busy_outings_ : free_outings_).draw(random, kMostOutings);
  for (uint32_t outing = 0; outing < outings; ++outing) {
    uint32_t tries = 1;
    while (!try_outing(person, random) && tries < kTriesForOuting) ++tries;
  }
}

bool HouseholdPlanner::try_outing(PersonId person, Random& random) {
  const Person& who = population_.persons[person];
  const Wish wish = wish_for_outing(world_.rates, random);
  const double until_s = wish.start_s + wish.stay_s;
  if (wish.purpose == Purpose::kHome || !is_free(person, wish.start_s, until_s)) return false;
  TourAim aim = {Location::of(household_.home),
                 {},
                 wish,
                 static_cast<bool>(free_car(person, wish.start_s, until_s)),
                 who.age >= kTeenAge};
  if (!aim.may_drive) {
    aim.at = world_.choose_without_car(wish.attraction, aim.home, wish.median_km, wish.start_s, random);
  } else if (draw_chance(random, world_.rates.outing_outside_share * world_.outside_scale)) {
    aim.at = world_.choose_gateway(aim.home, random);
  } else {
    aim.at = world_.choose_freely(wish.attraction, aim.home, wish.median_km, random);
  }
  auto tour = aim.at ? draft_tour(aim, world_, random) : std::nullopt;
  if (!tour || tour->end_s() > home_by_s(who) || !is_free(person, tour->begin_s(), tour->end_s()))
    return false;
  if (tour->mode == TravelMode::kCar) {
    tour->car = free_car(person, tour->begin_s(), tour->end_s());
    if (!tour->car) return false;
  }
  tour->person = person;
  drafts_.push_back(*tour);
  return true;
}

void HouseholdPlanner::write_tours(PersonId person, DayPlan& into) const {
  const uint32_t first = into.tours.count();
  for (const TourDraft& tour : drafts_) {
    if (!(tour.person == person)) continue;
    into.tours.push_back({{into.activities.count(), tour.count}, person, tour.car, tour.mode});
    for (const TourDraft::Stop& stop : tour.stops()) {
      // School ends with the bell, however late one came.
      const double kept_share = stop.purpose == Purpose::kSchool ? 0.25 : 1;
      const double least_stay_s = stop.purpose == Purpose::kHome
                                      ? kLeastPauseAtHomeS
                                      : stop.stay_s * world_.rates.least_stay_share * kept_share;
      into.activities.push_back(
          activity_of(stop.at, stop.purpose, stop.set_off_s, stop.arrive_s, least_stay_s, day_));
    }
  }
  into.tours_of.push_back({first, into.tours.count() - first});
}

}  // namespace boulevard
