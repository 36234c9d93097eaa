#include <algorithm>

#include "population/cities.hpp"
#include "support/messages.hpp"

namespace boulevard {
namespace {

template <class Holds>
double share_of_people(const Population& population, const Holds& holds) {
  return static_cast<double>(std::count_if(population.persons.begin(), population.persons.end(), holds)) /
         population.persons.count();
}

Table<uint32_t> residents_by_place(const Places& places, const Population& population) {
  Table<uint32_t> counts(places.all.size());
  for (const Household& household : population.households) counts[household.home] += household.members.count;
  return counts;
}

TEST(Households, HoldExactlyThePeopleAskedFor) {
  const Places places = lattice_city(2, 20);
  for (const uint32_t count : {1U, 2U, 777U}) {
    const Population population = settle(places, residents(count));
    uint32_t next = 0;
    for (const Household& household : population.households) {
      EXPECT_EQ(household.members.first, next);
      EXPECT_GT(places.all[household.home].sizes.residents, 0);
      EXPECT_GE(population.persons[household.members[0]].age, 18);
      next += household.members.count;
    }
    EXPECT_EQ(next, count);
    EXPECT_EQ(population.persons.size(), count);
  }
  Demand scaled = residents(1000);
  scaled.scale = 0.25;
  EXPECT_EQ(settle(places, scaled).persons.size(), 250U);
}

TEST(Households, HaveTheSizesAndAgesThatWereSet) {
  const Population population =
      settle(lattice_city(2, 20),
             residents(20'000, {{"household_size", 3}, {"child_share", 0.3}, {"retired_share", 0.1}}));
  EXPECT_NEAR(20'000.0 / population.households.count(), 3, 0.06);
  EXPECT_NEAR(share_of_people(population, [](const Person& person) { return person.age < 18; }), 0.3, 0.015);
  EXPECT_NEAR(share_of_people(population, [](const Person& person) { return person.age >= 65; }), 0.1, 0.015);
}

TEST(Households, OwnNoMoreCarsThanTheyHaveDriversAndNoChildDrives) {
  const Population population = settle(lattice_city(2, 20), residents(5000));
  for (const HouseholdId id : IdRange<HouseholdId>{0, population.households.count()}) {
    uint32_t drivers = 0;
    for (const PersonId person : population.households[id].members)
      drivers += population.persons[person].drives ? 1 : 0;
    ASSERT_LE(population.households[id].cars.count, drivers);
    for (const CarId car : population.households[id].cars) ASSERT_EQ(population.car_owners[car], id);
  }
  EXPECT_EQ(
      share_of_people(population, [](const Person& person) { return person.drives && person.age < 18; }), 0);
  EXPECT_NEAR(population.car_owners.count() / 5000.0, 0.4, 0.05);
}

TEST(Households, KeepFewerCarsWhereTheyLiveCrowdedButNotForBeingScaled) {
  const Places places = lattice_city(0.29, 10);  // All in one neighbourhood, of 0.81 km².
  const auto cars_each = [&](uint32_t people, double scale) {
    Demand demand = residents(people, {{"extra_car_share", 0}, {"dense_per_km2", 10'000}});
    demand.scale = scale;
    return settle(places, demand).car_owners.count() / (people * scale);
  };
  const double sparse = cars_each(100, 81);
  EXPECT_NEAR(sparse, 0.33, 0.02);
  EXPECT_NEAR(cars_each(8100, 1) / sparse, 0.5, 0.04);
}

TEST(Households, FillHomesInProportionToTheirSize) {
  Places places = lattice_city(1, 5);
  for (Premises& place : places.all) place.sizes.residents = 0;
  places.all[10].sizes.residents = 30;
  places.all[20].sizes.residents = 10;
  const Table<uint32_t> counts = residents_by_place(places, settle(places, residents(4000)));
  EXPECT_NEAR(counts[10], 3000, 80);
  EXPECT_EQ(counts[10] + counts[20], 4000U);
}

TEST(Households, LiveWhereTheCensusCountedThem) {
  const Places places = lattice_city(2, 20);
  Demand demand = residents(1000);
  demand.zones = {{"west", {rectangle(-1000, -1000, 0, 1000), rectangle(-800, -200, -400, 200)}, 900},
                  {"north-east", {rectangle(0, 0, 1000, 1000)}, 100},
                  {"another town", {rectangle(9000, 0, 9900, 1000)}, 5000}};
  const Table<uint32_t> counts = residents_by_place(places, settle(places, demand));
  const auto within = [&](double west_m, double south_m, double east_m, double north_m) {
    uint32_t sum = 0;
    for (uint32_t k = 0; k < counts.count(); ++k) {
      const Vec2 at = places.all[k].at;
      sum += at.x > west_m && at.x < east_m && at.y > south_m && at.y < north_m ? counts[k] : 0;
    }
    return sum;
  };
  EXPECT_EQ(within(-1000, -1000, 0, 1000), 900U);
  EXPECT_EQ(within(-800, -200, -400, 200), 0U) << "in the zone's hole";
  EXPECT_EQ(within(0, 0, 1000, 1000), 100U);
}

TEST(Households, RefuseAMapWithoutHomesAndARateOutOfRange) {
  EXPECT_TRUE(mentions(refusal_of([] { settle(Places(), residents(10)); }), "no building or street"));
  EXPECT_TRUE(mentions(refusal_of([] {
                         check_demand(residents(10, {{"child_share", 2}}));
                       }),
                       "child_share is 2"));
  EXPECT_TRUE(mentions(refusal_of([] { check_demand(residents(10, {{"pets", 2}})); }), "no rate \"pets\""));
  Demand vast = residents(1'000'000);
  vast.scale = 100;
  EXPECT_TRUE(mentions(refusal_of([&] { check_demand(vast); }), "population: 100000000 residents"));
}

}  // namespace
}  // namespace boulevard
