#include "days/lived_town.hpp"

namespace boulevard {
namespace {

uint32_t residents_at_home(const Days& days) {
  const Population& population = *days.habitat().population;
  uint32_t count = 0;
  for (uint32_t who = 0; who < days.residents(); ++who) {
    const Someone& someone = days.everyone()[who];
    const PlaceId home = population.households[population.persons[who].household].home;
    if (!someone.traveller && !someone.car && someone.at == Location::of(home)) ++count;
  }
  return count;
}

std::set<std::string> trip_ids(const Simulation& simulation) {
  std::set<std::string> ids;
  for (const TripResult& trip : simulation.trip_results()) EXPECT_TRUE(ids.insert(trip.id).second) << trip.id;
  return ids;
}

class SlowWholeDay : public testing::TestWithParam<uint32_t> {};

TEST_P(SlowWholeDay, ConservesPeopleAndCars) {
  Random random(GetParam(), 0, purpose("a day to test"));
  const uint32_t people = 100 + random.below(150);
  const double start_h = random.between(0, 24);
  Simulation simulation = in_lived_town(living(people, start_h, GetParam()));
  const Days& days = days_of(simulation);
  const uint32_t cars = simulation.summary().parking->cars;
  // On to the start of a day, at least a whole one from now.
  const auto end = static_cast<Tick>(start_of_day(day_of(simulation.now()) + 2));
  while (simulation.now() < end && !HasFailure()) {
    simulation.advance(std::min(end - simulation.now(), kMinute + random.below(10 * kMinute)));
    expect_conserved(simulation.life(), simulation.poses());
  }
  EXPECT_EQ(residents_at_home(days), people);
  EXPECT_EQ(days.fleet().parked(), cars);
  EXPECT_TRUE(simulation.poses().empty());
  const TripCounts trips = simulation.trip_counts();
  EXPECT_GT(trips.total, 2 * people);
  EXPECT_EQ(trips.arrived, trips.total);
  EXPECT_EQ(trip_ids(simulation).size(), trips.total);
  const Summary summary = simulation.summary();
  EXPECT_EQ(summary.car.trips + summary.walk.trips, trips.total);
  EXPECT_LT(simulation.life().stays().ids(), trips.total / 8) << "ids follow those on the street at once";
}

INSTANTIATE_TEST_SUITE_P(Seeds, SlowWholeDay, testing::Values(1, 2, 3));

TEST(StartingLate, FindsEveryoneWhereTheirDayPutsThem) {
  Simulation simulation = in_lived_town(living(2000, 17.25));
  const Days& days = days_of(simulation);
  const auto start = static_cast<PlanTick>(simulation.now());
  uint32_t under_way = 0;
  uint32_t cars_out = 0;
  for (uint32_t who = 0; who < days.residents(); ++who) {
    const Someone& someone = days.everyone()[who];
    for (const DayEntry& entry : days.day_of_someone(who)) {
      if (entry.plan.set_off < start && start < entry.plan.arrive) ++under_way;
    }
    const std::vector<DayEntry> day = days.day_of_someone(who);
    const auto last = std::find_if(day.rbegin(), day.rend(), [](const DayEntry& e) { return e.before_run; });
    if (last != day.rend()) {
      EXPECT_EQ(someone.at, last->plan.at);
    }
    if (!someone.car || days.fleet()[someone.car].state != CarState::kParked) continue;
    ++cars_out;
    EXPECT_LT(distance(space_position(days.habitat(), days.fleet()[someone.car].space),
                       days.habitat().position(someone.at)),
              300);
  }
  EXPECT_GT(cars_out, 20U);
  ASSERT_GT(under_way, 30U);

  simulation.advance(3 * kTicksPerSecond);
  const std::vector<Pose> poses = simulation.poses();
  EXPECT_GT(poses.size(), 0.9 * under_way);
  EXPECT_TRUE(std::any_of(poses.begin(), poses.end(), [](const Pose& pose) { return pose.speed_m_s > 6; }));
  simulation.advance(kMinute);
  expect_conserved(simulation.life(), simulation.poses());
  EXPECT_LT(simulation.trip_results().front().depart_s, 17.25 * 3600);
}

TEST(Night, NobodyIsOnTheStreetAndNobodyIsUpdated) {
  Simulation simulation = in_lived_town(living(500, 4));
  simulation.advance(10 * kMinute);
  EXPECT_EQ(residents_at_home(days_of(simulation)), 500U);
  EXPECT_EQ(simulation.summary().timing.agent_updates, 0U);
}

TEST(LivedDays, AreTheSameOnAnyThreadsAndInACopy) {
  RunDefinition definition = living(1500, 7.9);
  Simulation original = in_lived_town(definition);
  original.advance(4 * kMinute + 3);
  Simulation copy = original;
  definition.threads = 3;
  Simulation threaded = in_lived_town(definition);
  const uint64_t before = original.state_hash();
  original.advance(4 * kMinute);
  copy.advance(4 * kMinute);
  threaded.advance(8 * kMinute + 3);
  EXPECT_NE(original.state_hash(), before);
  EXPECT_EQ(copy.state_hash(), original.state_hash());
  EXPECT_EQ(threaded.state_hash(), original.state_hash());
}

TEST(LivedDays, HaveTheSameTripsWhateverTheTraffic) {
  RunDefinition definition = living(600, 7.5);
  Simulation calm = in_lived_town(definition);
  definition.demand.wandering_cars = 300;
  Simulation busy = in_lived_town(definition);
  calm.advance(15 * kMinute);
  busy.advance(15 * kMinute);
  EXPECT_GT(trip_ids(calm).size(), 40U);
  EXPECT_EQ(trip_ids(calm), trip_ids(busy));
  EXPECT_GT(busy.summary().car.mean_trip_s, calm.summary().car.mean_trip_s);
}

TEST(Stays, AnIdRestsBeforeItIsLentAgainAndARetiredOneNeverIs) {
  Stays stays(10);
  const AgentId first = stays.lend({"a", 1, 7, StayKeeper::kWalks}, 0);
  const AgentId second = stays.lend({"b", 2, 8, StayKeeper::kDrives}, 0);
  EXPECT_EQ(first, AgentId(10));
  EXPECT_EQ(stays.holder(first, StayKeeper::kWalks), 7U);
  EXPECT_EQ(stays.holder(first, StayKeeper::kDrives), kNoIndex);
  EXPECT_EQ(stays.find(AgentId(9)), nullptr);
  stays.take_back(first, 100);
  stays.take_back(second, 100);
  stays.retire(first);
  EXPECT_EQ(stays.lend({"c"}, 99 + Stays::kRestTicks), AgentId(12));
  EXPECT_EQ(stays.lend({"d"}, 100 + Stays::kRestTicks), second);
  EXPECT_EQ(stays.lend({"e"}, 100 + Stays::kRestTicks), AgentId(13));
  EXPECT_EQ(stays.find(first)->name, "a");
}

}  // namespace
}  // namespace boulevard
