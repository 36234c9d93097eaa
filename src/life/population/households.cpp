#include <algorithm>

#include "base/error.hpp"
#include "life/population/car_keeping.hpp"
#include "life/population/draws.hpp"
#include "life/population/opportunities.hpp"
#include "life/population/zones.hpp"
#include "life/schedule.hpp"

namespace boulevard {
namespace {

constexpr uint64_t kHomesDraw = purpose("homes");
constexpr uint64_t kHouseholdSizeDraw = purpose("household size");
constexpr uint64_t kMembersDraw = purpose("household members");
constexpr uint64_t kCarsDraw = purpose("household cars");
constexpr uint64_t kBaseDraw = purpose("job or school");

constexpr uint32_t kLargestHousehold = 20;
constexpr uint32_t kHouseholdGrain = 512;
constexpr uint32_t kSchoolAge = 5;
constexpr uint32_t kAdultAge = 18;
constexpr uint32_t kLastStudentAge = 25;
constexpr uint32_t kRetirementAge = 65;

/// The chances that give a population the shares of children and of the retired that were asked for.
struct HouseholdMix {
  explicit HouseholdMix(const Rates& rates) : further_members(rates.household_size - 1) {
    // The second member is mostly a partner, and any after that mostly a child.
    constexpr double kLoneParents = 0.15;
    const double seconds = 1 - further_members.chance_of(0);
    const double thirds = maths::max(0.0, rates.household_size - 1 - seconds);
    const double children = rates.child_share * rates.household_size;
    if (seconds > 0) {
      third_is_child = maths::min(1.0, children / (thirds + seconds * kLoneParents));
      second_is_child = maths::min(1.0, (children - third_is_child * thirds) / seconds);
    }
    double in_childless = 0;
    double childless = 1;
    for (uint32_t size = 1; size <= kLargestHousehold; ++size) {
      if (size > 1) childless *= 1 - (size == 2 ? second_is_child : third_is_child);
      in_childless += size * further_members.chance_of(size - 1) * childless;
    }
    childless_are_retired = rates.retired_share * rates.household_size / in_childless;
  }

  Poisson further_members;
  double second_is_child = 0;
  double third_is_child = 0;
  double childless_are_retired = 0;
};

/// Where some of the residents live: a zone, or the whole map.
struct HomeArea {
  uint64_t key = 0;
  PlaceChooser homes;
  double share = 0;
};

/// A zone in which the map shows no home has its people in whatever it does show.
std::vector<HomeArea> home_areas_of_zones(const Places& places, const std::vector<DemandZone>& zones,
                                          const Projection& projection) {
  const PlacedZones placed = place_zones(zones, places, projection);
  std::vector<HomeArea> areas;
  for (size_t k = 0; k < zones.size(); ++k) {
    const Table<PlaceId>& ids = placed.zones[k].places;
    if (zones[k].residents == 0 || ids.empty()) continue;
    const bool has_homes =
        std::any_of(ids.begin(), ids.end(), [&](PlaceId id) { return places.all[id].sizes.residents > 0; });
    Table<SizedPlace> homes;
    for (const PlaceId id : ids)
      homes.push_back({id, places.all[id].at, has_homes ? places.all[id].sizes.residents : 1});
    areas.push_back({lasting_id(zones[k].name), PlaceChooser(std::move(homes)), zones[k].residents});
  }
  if (areas.empty()) throw InputError("no zone that has residents lies on the map");
  return areas;
}

/// Adds households with exactly that many members, and a lasting key for each.
void settle_area(const HomeArea& area, uint32_t residents, const HouseholdMix& mix_of_sizes, uint64_t seed,
                 Table<Household>& households, Table<uint64_t>& keys) {
  // Steps of the golden ratio fill the homes evenly, where independent draws would crowd some and skip
  // others.
  constexpr uint64_t kGoldenStep = 0x9E3779B97F4A7C15ULL;
  uint64_t fraction = Random(seed, area.key, kHomesDraw).bits();
  for (uint64_t number = 0; residents > 0; ++number, fraction += kGoldenStep) {
    keys.push_back(mix(area.key, number));
    Random random(seed, keys.back(), kHouseholdSizeDraw);
    const uint32_t size =
        maths::min(residents, 1 + mix_of_sizes.further_members.draw(random, kLargestHousehold - 1));
    const uint32_t first =
        households.empty() ? 0 : households.back().members.first + households.back().members.count;
    households.push_back({area.homes.at_fraction(fraction), {first, size}, {}});
    residents -= size;
  }
}

void draw_ages(Span<Person> members, const HouseholdMix& chances, Random& random) {
  uint32_t children = 0;
  for (uint32_t k = 1; k < members.size(); ++k)
    children += draw_chance(random, k == 1 ? chances.second_is_child : chances.third_is_child) ? 1 : 0;
  const bool retired = children == 0 && draw_chance(random, chances.childless_are_retired);
  const uint32_t youngest = retired ? kRetirementAge : children > 0 ? 26 : kAdultAge;
  const uint32_t oldest = retired ? 88 : children > 0 ? 52 : kRetirementAge - 1;
  const uint32_t head = youngest + random.below(oldest - youngest + 1);
  for (uint32_t k = 0; k < members.size(); ++k) {
    uint32_t age = head;
    if (k >= members.size() - children) {
      age = random.below(maths::min(kAdultAge, head - kAdultAge));
    } else if (k >= 2 && !retired) {
      age = kAdultAge + random.below(12);  // A grown child, or a flatmate.
    } else if (k > 0) {
      age = maths::clamp(head + random.below(11) - 5, youngest, oldest);
    }
    members[k].age = static_cast<uint8_t>(age);
  }
}

Occupation draw_occupation(uint32_t age, const Opportunities& world, Random& random) {
  if (age < kAdultAge) return age < kSchoolAge ? Occupation::kInfant : Occupation::kPupil;
  if (age >= kRetirementAge) return Occupation::kRetired;
  const bool could_study = age <= kLastStudentAge && !world.chooser(Attraction::kColleges).empty();
  if (could_study && draw_chance(random, world.rates.student_share)) return Occupation::kStudent;
  return draw_chance(random, world.rates.employed_share) ? Occupation::kWorker : Occupation::kAtHome;
}

uint32_t draw_car_count(Span<const Person> members, const Rates& rates, double keeping, Random random) {
  auto drivers =
      std::count_if(members.begin(), members.end(), [](const Person& person) { return person.drives; });
  if (drivers == 0 || !draw_chance(random, rates.first_car_share * keeping)) return 0;
  uint32_t cars = 1;
  while (--drivers > 0) cars += draw_chance(random, rates.extra_car_share * keeping) ? 1 : 0;
  return cars;
}

/// The members who come first have a car to themselves, so only they take a job that needs one.
void draw_bases(const Household& household, uint64_t key, Span<Person> members, const Opportunities& world) {
  const Rates& rates = world.rates;
  const Location home = Location::of(household.home);
  uint32_t free_cars = rates.car_appeal > 0 ? household.cars.count : 0;
  for (uint32_t k = 0; k < members.size(); ++k) {
    Person& person = members[k];
    Random random(world.seed, mix(key, k), kBaseDraw);
    const bool works = person.occupation == Occupation::kWorker;
    if (person.occupation == Occupation::kPupil) {
      person.base =
          world.choose_without_car(Attraction::kSchools, home, rates.school_km, rates.school_start_s, random);
    }
    if (!works && person.occupation != Occupation::kStudent) continue;
    const Attraction sought = works ? Attraction::kJobs : Attraction::kColleges;
    if (!person.drives || free_cars == 0) {
      person.base = world.choose_without_car(sought, home, rates.work_km, rates.work_start_s, random);
      continue;
    }
    --free_cars;
    person.base = draw_chance(random, rates.work_outside_share * world.outside_scale) && works
                      ? world.choose_gateway(home, random)
                      : world.choose_freely(sought, home, rates.work_km, random);
  }
}

void fill_household(HouseholdId id, uint64_t key, double keeping, const HouseholdMix& chances,
                    Population& population) {
  const Opportunities& world = *population.opportunities;
  Household& household = population.households[id];
  const Span<Person> members = population.persons[Range{household.members.first, household.members.count}];
  Random random(world.seed, key, kMembersDraw);
  draw_ages(members, chances, random);
  for (uint32_t k = 0; k < members.size(); ++k) {
    Random own(world.seed, mix(key, k), kMembersDraw);
    Person& person = members[k];
    person.household = id;
    person.drives = draw_chance(own, world.rates.licence_share) && person.age >= kAdultAge;
    person.occupation = draw_occupation(person.age, world, own);
  }
  household.cars.count = draw_car_count(members, world.rates, keeping, Random(world.seed, key, kCarsDraw));
  draw_bases(household, key, members, world);
}

}  // namespace

uint32_t residents_of(const Demand& demand) {
  return static_cast<uint32_t>(maths::min<double>(demand.population * demand.scale + 0.5, kMostAgents));
}

Population make_population(const Places& places, const Demand& demand, const Projection& projection,
                           const Timetable* timetable, uint64_t seed, const Driver& driver) {
  const uint32_t residents = residents_of(demand);
  Population population;
  const auto world = std::make_shared<Opportunities>(places, timetable, rates_of(demand.rates), seed, driver);
  population.opportunities = world;
  const PlaceChooser& all_homes = world->chooser(Attraction::kHomes);
  if (all_homes.empty()) throw InputError("the map has no building or street where a population could live");
  const bool counted = std::any_of(demand.zones.begin(), demand.zones.end(),
                                   [](const DemandZone& zone) { return zone.residents > 0; });
  const std::vector<HomeArea> areas = counted ? home_areas_of_zones(places, demand.zones, projection)
                                              : std::vector<HomeArea>{{0, all_homes, 1}};

  const HouseholdMix chances(world->rates);
  double all_shares = 0;
  for (const HomeArea& area : areas) all_shares += area.share;
  Table<uint64_t> keys;
  double shares_so_far = 0;
  uint32_t settled = 0;
  for (const HomeArea& area : areas) {
    shares_so_far += area.share;
    const auto due = static_cast<uint32_t>(std::floor(residents * (shares_so_far / all_shares) + 0.5));
    settle_area(area, due - settled, chances, seed, population.households, keys);
    settled = due;
  }

  const Table<float> keeping = car_keeping_of(population.households, *world, demand.scale);
  double motorists = 0;
  for (uint32_t k = 0; k < keys.count(); ++k)
    motorists += double{keeping[k]} * population.households[k].members.count;
  // A sample of the map's people gets a like sample of what passes through.
  const double sample = maths::min(1.0, demand.population / maths::max<double>(places.total.residents, 1));
  world->reckon_outside(motorists, sample * demand.scale);

  population.persons.resize(residents);
  driver.blocks(keys.count(), kHouseholdGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k)
      fill_household(HouseholdId(k), keys[k], keeping[k], chances, population);
  });
  for (const HouseholdId id : IdRange<HouseholdId>{0, keys.count()}) {
    IdRange<CarId>& cars = population.households[id].cars;
    cars.first = population.car_owners.count();
    population.car_owners.insert(population.car_owners.end(), cars.count, id);
  }
  return population;
}

}  // namespace boulevard
