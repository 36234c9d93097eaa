#include <algorithm>

#include "life/population/rates.hpp"
#include "plan/timetable.hpp"
#include "population/cities.hpp"
#include "validation/demand_survey.hpp"

namespace boulevard {
namespace {

using experiments::DaySurvey;
using experiments::survey_day;

/// The first promise of `Tour` and `Activity` that is broken, or nothing.
std::string fault_in_tour(const Population& population, const DayPlan& plan, const Tour& tour,
                          PlanTick& free_from) {
  const Person& person = population.persons[tour.person];
  const Household& household = population.households[person.household];
  if (tour.activities.count < 2) return "it goes nowhere";
  if ((tour.mode == TravelMode::kCar) != household.cars.contains(tour.car)) return "it has the wrong car";
  if (tour.car && !person.drives) return "its driver has no licence";
  Location from = Location::of(household.home);
  for (const ActivityId id : tour.activities) {
    const Activity& activity = plan.activities[id];
    if (!activity.at || activity.at == from) return "a trip goes nowhere";
    if (activity.at.outside() && (!tour.car || from.outside())) return "it leaves the map as it may not";
    if (activity.set_off < free_from || activity.arrive <= activity.set_off)
      return "its times are out of order";
    if (activity.purpose == Purpose::kWork && !(activity.at == person.base))
      return "it goes to another's job";
    free_from = activity.arrive + activity.least_stay_s * 10 - 1;
    from = activity.at;
  }
  if (free_from >= start_of_day(plan.day + 1)) return "it ends after its day";
  const bool home = plan.activities[tour.activities[tour.activities.count - 1]].purpose == Purpose::kHome;
  return home && from == Location::of(household.home) ? "" : "it does not end at home";
}

void expect_sound_day(const Population& population, const DayPlan& plan) {
  ASSERT_EQ(plan.tours_of.size(), population.persons.size());
  Table<std::vector<std::pair<PlanTick, PlanTick>>> uses(population.car_owners.size());
  for (const PersonId person : IdRange<PersonId>{0, population.persons.count()}) {
    PlanTick free_from = start_of_day(plan.day);
    for (const TourId id : plan.tours_of[person]) {
      const Tour& tour = plan.tours[id];
      ASSERT_EQ(tour.person, person);
      ASSERT_EQ(fault_in_tour(population, plan, tour, free_from), "") << "tour " << id.index;
      if (tour.car) uses[tour.car].emplace_back(plan.activities[tour.activities[0]].set_off, free_from);
    }
  }
  for (auto& times : uses) {
    std::sort(times.begin(), times.end());
    for (size_t k = 1; k < times.size(); ++k)
      ASSERT_GT(times[k].first, times[k - 1].second) << "a car is in two places";
  }
  for (const Visitor& visitor : plan.visitors) {
    const Activity& first = plan.activities[visitor.activities[0]];
    const Activity& last = plan.activities[visitor.activities[visitor.activities.count - 1]];
    ASSERT_TRUE(visitor.from.outside() && last.at.outside() && !(first.at == visitor.from));
    ASSERT_TRUE(first.set_off >= start_of_day(plan.day) && last.arrive < start_of_day(plan.day + 1));
  }
}

uint64_t digest_of_day(const DayPlan& plan) {
  uint64_t digest = 0;
  for (const Activity& activity : plan.activities) {
    digest = mix(mix(digest, activity.at.gateway()),
                 keyed(static_cast<uint32_t>(activity.set_off), activity.least_stay_s));
  }
  for (const Tour& tour : plan.tours)
    digest = mix(mix(digest, tour.car.index), keyed(tour.activities.first, tour.person.index));
  for (const Visitor& visitor : plan.visitors)
    digest = mix(digest + visitor.activities.first, visitor.traits);
  return digest;
}

/// A tram along the x axis, every five minutes from 06:00 to 22:00.
Timetable tram_across(double half_m) {
  Timetable timetable;
  timetable.lines.emplace_back();
  Pattern& pattern = timetable.patterns.emplace_back();
  pattern.line = LineId(0);
  for (int32_t k = 0; k * 400 <= 2 * half_m; ++k) {
    pattern.calls.push_back({StopId(timetable.stops.size()), static_cast<float>(k * 400)});
    timetable.stops.emplace_back().at = {k * 400 - half_m, 0};
    timetable.times.push_back({k * 60, k * 60});
  }
  for (int32_t start_s = 6 * 3600; start_s < 22 * 3600; start_s += 300) {
    auto& run = timetable.runs.emplace_back();
    run.pattern = PatternId(0);
    run.start_s = start_s;
  }
  return timetable;
}

TEST(DayPlan, ToursStartAndEndAtHomeAndACarServesOneAtATime) {
  const Population population = settle(lattice_city(6, 40), residents(4000));
  for (const int32_t day : {-1, 0, 365}) expect_sound_day(population, plan_day(population, day, Driver()));
}

TEST(SlowDayPlan, IsSoundWithRatesAtTheirLimitsAndOnMapsOfAFewPlaces) {
  const Timetable tram = tram_across(3000);
  for (uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed, 0, purpose("odd rates"));
    Demand demand = residents(200);
    for (const RateSpec& spec : rate_specs()) {
      if (random.chance(0.4F))
        demand.rates.push_back({std::string(spec.name), random.chance(0.5F) ? spec.least : spec.most});
    }
    Places places = lattice_city(seed % 3 == 0 ? 80 : 4, seed % 4 == 0 ? 1 : 12, seed % 5 != 0);
    places.all[0].sizes.residents = 1;
    const Population population = make_population(places, demand, Projection(), &tram, seed, Driver());
    SCOPED_TRACE(seed);
    expect_sound_day(population, plan_day(population, 0, Driver()));
  }
}

TEST(DayPlan, IsPlausibleInCitiesOfAnySize) {
  for (const auto& [km, gateways] :
       {std::pair(0.5, false), {0.5, true}, {2.0, false}, {8.0, true}, {40.0, true}}) {
    const Places places = lattice_city(km, km < 10 ? 30 : 120, gateways);
    const Population population = settle(places, residents(4000));
    const DaySurvey survey = survey_day(places, population, plan_day(population, 0, Driver()));
    SCOPED_TRACE(km);
    EXPECT_NEAR(survey.trips / 4000.0, 3.35, 0.4);
    EXPECT_NEAR(survey.share_in_hours(7, 9), 0.18, 0.04);
    EXPECT_LT(survey.share_in_hours(1, 4), 0.01);
    EXPECT_GT(survey.share_of(TravelMode::kCar), 0.12);
    EXPECT_GT(survey.share_of(TravelMode::kWalk), 0.25);
  }
}

TEST(DayPlan, WalkingFallsWithDistanceAndEndsAtTheLongestWalk) {
  const Places places = lattice_city(12, 80);
  const Population population = settle(places, residents(5000, {{"longest_walk_km", 2.9}}));
  const DaySurvey survey = survey_day(places, population, plan_day(population, 0, Driver()));
  const auto walking = [&](size_t band) {
    return survey.by_distance[band][1] / (0.0 + survey.by_distance[band][0] + survey.by_distance[band][1]);
  };
  EXPECT_NEAR(walking(0), 0.75, 0.12);
  EXPECT_LT(walking(1), walking(0) - 0.1);
  EXPECT_LT(walking(2), walking(1) - 0.05);
  EXPECT_EQ(walking(3), 0);
}

TEST(DayPlan, DependsOnTheSeedAndNotOnTheThreads) {
  const Places places = lattice_city(4, 30);
  const auto digest = [&](uint64_t seed, uint32_t threads) {
    return digest_of_day(plan_day(settle(places, residents(12'000), seed, threads), 0, Driver(threads)));
  };
  EXPECT_EQ(digest(1, 1), digest(1, 3));
  EXPECT_NE(digest(1, 1), digest(2, 1));
}

TEST(DayPlan, TomorrowHasTheSameJobsAndHoursAndOtherErrands) {
  const Population population = settle(lattice_city(4, 30), residents(2000, {{"work_share", 1}}));
  const std::array days = {plan_day(population, 0, Driver()), plan_day(population, 1, Driver())};
  const auto first_for = [](const DayPlan& plan, PersonId person, Purpose purpose) -> const Activity* {
    for (const TourId tour : plan.tours_of[person]) {
      for (const ActivityId id : plan.tours[tour].activities) {
        if (plan.activities[id].purpose == purpose) return &plan.activities[id];
      }
    }
    return nullptr;
  };
  uint32_t shopped_twice = 0;
  uint32_t same_shop = 0;
  for (const PersonId person : IdRange<PersonId>{0, 2000}) {
    if (population.persons[person].occupation == Occupation::kWorker) {
      const Activity* today = first_for(days[0], person, Purpose::kWork);
      const Activity* tomorrow = first_for(days[1], person, Purpose::kWork);
      ASSERT_TRUE(today != nullptr && tomorrow != nullptr && today->at == tomorrow->at);
      ASSERT_NEAR(tomorrow->arrive - today->arrive, kTicksPerDay, 36'000);
    }
    const Activity* today = first_for(days[0], person, Purpose::kShop);
    const Activity* tomorrow = first_for(days[1], person, Purpose::kShop);
    if (today == nullptr || tomorrow == nullptr) continue;
    ++shopped_twice;
    same_shop += today->at == tomorrow->at ? 1 : 0;
  }
  EXPECT_GT(shopped_twice, 100U);
  EXPECT_LT(same_shop, shopped_twice / 3);
}

TEST(DayPlan, ALittleLatenessShortensAStayAndMoreMovesTheNextTrip) {
  const Activity shop = {{}, 0, 1000, 80};
  const Activity home = {{}, 2000, 3000};
  EXPECT_EQ(leaving_time(shop, 900, home), 2000);
  EXPECT_EQ(leaving_time(shop, 1200, home), 2000);
  EXPECT_EQ(leaving_time(shop, 1700, home), 2500);
}

TEST(DayPlan, PeopleRideOnlyWhereAndWhenThereIsService) {
  const Places places = lattice_city(8, 50);
  const Timetable tram = tram_across(4000);
  const Population population = make_population(places, residents(6000), Projection(), &tram, 1, Driver());
  const DayPlan plan = plan_day(population, 0, Driver());
  expect_sound_day(population, plan);
  for (const Tour& tour : plan.tours) {
    if (tour.mode != TravelMode::kTransit) continue;
    for (const ActivityId id : tour.activities)
      ASSERT_LE(std::abs(places.all[plan.activities[id].at.place()].at.y), 750);
  }
  const DaySurvey survey = survey_day(places, population, plan);
  EXPECT_GT(survey.share_of(TravelMode::kTransit), 0.015);
  for (const size_t hour : {23, 0, 1, 2, 3, 4}) EXPECT_EQ(survey.by_hour[hour][2], 0U) << hour;
  const Population without = settle(places, residents(6000));
  EXPECT_EQ(survey_day(places, without, plan_day(without, 0, Driver())).share_of(TravelMode::kTransit), 0);
}

TEST(DayPlan, VisitorsComeInProportionUpToWhatTheGatewaysCarry) {
  const auto entering = [](const Places& places, std::vector<RateChoice> rates) {
    const DayPlan plan = plan_day(settle(places, residents(5000, std::move(rates))), 0, Driver());
    const auto returning = std::count_if(plan.tours.begin(), plan.tours.end(), [&](const Tour& tour) {
      const Span<const Activity> all = plan.activities[Range{tour.activities.first, tour.activities.count}];
      return std::any_of(all.begin(), all.end(),
                         [](const Activity& activity) { return activity.at.outside(); });
    });
    return static_cast<double>(plan.visitors.size()) + static_cast<double>(returning);
  };
  const Places open = lattice_city(3, 20);
  EXPECT_NEAR(entering(open, {{"work_outside_share", 0}, {"outing_outside_share", 0}, {"hinterland", 0}}),
              5000 * (0.07 * 0.86 + 0.06 + 0.15), 40);
  EXPECT_NEAR(entering(open, {{"gateway_cars", 200}}), 4 * 200, 120);
  EXPECT_EQ(entering(lattice_city(3, 20, false), {}), 0);
}

TEST(DayPlan, MainRoadsCarryThroughTrafficWhereHardlyAnyoneLives) {
  Places places = lattice_city(3, 20);
  places.total.residents = 20;
  const auto visitors = [&](uint32_t people) {
    return plan_day(settle(places, residents(people)), 0, Driver()).visitors.count();
  };
  EXPECT_NEAR(visitors(20), 4 * 3000 * 0.15, 40);
  EXPECT_NEAR(visitors(5), 3000 * 0.15, 15) << "a quarter of the map's people";
}

TEST(DayPlan, EveryRateChangesIt) {
  Places places = lattice_city(6, 20);
  places.all[0].sizes.students = 100;
  const Timetable tram = tram_across(3000);
  const auto digest = [&](std::vector<RateChoice> rates) {
    const Population population =
        make_population(places, residents(600, std::move(rates)), Projection(), &tram, 1, Driver());
    const DayPlan plan = plan_day(population, 0, Driver());
    uint64_t vehicles = 0;
    for (const Visitor& visitor : plan.visitors) vehicles += static_cast<uint64_t>(visitor.vehicle);
    return digest_of_day(plan) + vehicles;
  };
  const uint64_t usual = digest({});
  for (const RateSpec& spec : rate_specs()) {
    // These change how a day is lived, and no plan.
    if (spec.value == &Rates::private_parking || spec.name == "jam_patience") continue;
    const std::string name(spec.name);
    EXPECT_TRUE(digest({{name, spec.least}}) != usual || digest({{name, spec.most}}) != usual) << name;
  }
}

}  // namespace
}  // namespace boulevard
