#include "days/lived_town.hpp"

namespace boulevard {
namespace {

/// A small town whose 12,000 people nearly all drive to work at once.
Simulation overrun_town(double patience_s) {
  static const LivedTown town = lived_town_of(generate_town(0.5));
  RunDefinition definition = living(12'000, 7.85);
  definition.demand.rates = {{"dense_per_km2", 1e6}, {"always_drive_share", 1}, {"first_car_share", 1},
                             {"child_share", 0},     {"work_spread", 600},      {"jam_patience", patience_s}};
  return {town.plan, town.network, definition};
}

size_t vehicles_in(const std::vector<Pose>& poses) {
  return std::count_if(poses.begin(), poses.end(),
                       [](const Pose& pose) { return pose.kind != AgentKind::kPerson; });
}

TEST(SlowJams, DriversWhoHoldBackKeepTheStreetsMoving) {
  Simulation heedless = overrun_town(24 * 3600);
  Simulation heeding = overrun_town(120);
  heedless.advance(25 * kMinute);
  heeding.advance(25 * kMinute);
  expect_conserved(heeding.life(), heeding.poses());
  const Summary without = heedless.summary();
  const Summary with = heeding.summary();
  EXPECT_EQ(without.held_back->drivers, 0U);
  EXPECT_GT(with.held_back->drivers, 100U);
  EXPECT_EQ(with.trips.total, without.trips.total) << "nobody's trip is dropped";
  EXPECT_EQ(with.trips.unroutable, 0U);
  EXPECT_GT(with.trips.arrived, without.trips.arrived);
  EXPECT_LT(vehicles_in(heeding.poses()), vehicles_in(heedless.poses()));
  EXPECT_GT(with.car.mean_speed_kmh, 1.1 * without.car.mean_speed_kmh);

  // Whoever left the car at home is out without it, and it is free for the rest of the household.
  const Days& days = days_of(heeding);
  uint32_t on_foot = 0;
  for (uint32_t who = 0; who < days.residents(); ++who) {
    const Someone& someone = days.everyone()[who];
    if (!someone.by_other_means) continue;
    ++on_foot;
    EXPECT_FALSE(someone.car);
    EXPECT_NE(days.fleet()[days.log().plan(0).tours[someone.tour].car].user, who);
  }
  EXPECT_GT(on_foot, 0U);
  EXPECT_GT(with.held_back->cars_left, 0U);
}

TEST(Jams, NobodyHoldsBackInOrdinaryTraffic) {
  Simulation simulation = in_lived_town(living(2000, 7.75));
  simulation.advance(15 * kMinute);
  EXPECT_GT(simulation.summary().car.arrived, 30U);
  EXPECT_EQ(simulation.summary().held_back->drivers, 0U);
}

}  // namespace
}  // namespace boulevard
