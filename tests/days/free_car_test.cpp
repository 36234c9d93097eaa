#include "days/lived_town.hpp"
#include "simulation/free_cars.hpp"

namespace boulevard {
namespace {

uint32_t driver_of(const Simulation& simulation, AgentId agent) {
  return days_of(simulation).who_is(agent, simulation.life().stays(), simulation.life().travellers());
}

/// Runs until a resident is driving at speed to a place on the map.
Pose await_household_car(Simulation& simulation) {
  const Days& days = days_of(simulation);
  for (; !simulation.finished(); simulation.advance(kTicksPerSecond)) {
    for (const Pose& pose : simulation.poses()) {
      const uint32_t who = driver_of(simulation, pose.agent);
      if (pose.speed_m_s > 7 && pose.travelled_m > 30 && who < days.residents() &&
          !days.log().activity(days.everyone()[who].trip).at.outside()) {
        return pose;
      }
    }
  }
  return {};
}

TEST(HouseholdCar, ThatAPlayerHandsBackGoesOnAndParks) {
  Simulation simulation = in_lived_town(living(500, 7.5));
  const Days& days = days_of(simulation);
  const AgentId agent = await_household_car(simulation).agent;
  const Someone driver = days.everyone()[driver_of(simulation, agent)];
  const std::string name = simulation.agent_name(agent);
  ASSERT_TRUE(simulation.take_wheel(agent));
  simulation.advance(kTicksPerSecond);
  simulation.hand_back(agent);
  while (days.log()[driver.trip].status == TripStatus::kUnderWay && simulation.now() < 8 * kHour)
    simulation.advance(kTicksPerSecond);
  EXPECT_EQ(days.log()[driver.trip].status, TripStatus::kArrived);
  EXPECT_EQ(days.fleet()[driver.car].state, CarState::kParked);
  simulation.advance(20 * kMinute);
  EXPECT_EQ(simulation.agent_name(agent), name) << "the log of incidents still names it";
}

TEST(SlowHouseholdCar, ThatIsWreckedIsTowedAndItsDriverGetsHomeOnFoot) {
  RunDefinition definition = living(300, 7.5);
  Simulation rehearsal = in_lived_town(definition);
  const Pose victim = await_household_car(rehearsal);
  const uint32_t who = driver_of(rehearsal, victim.agent);
  const Someone driver = days_of(rehearsal).everyone()[who];
  definition.crashes = {
      {rehearsal.plan().projection.to_lon_lat(to_vec2(victim.centre)), seconds_of(rehearsal.now()) - 2, 60}};

  Simulation simulation = in_lived_town(definition);
  const Days& days = days_of(simulation);
  simulation.advance(rehearsal.now() + 30 * kMinute - simulation.now());
  EXPECT_EQ(days.log()[driver.trip].status, TripStatus::kCrashed);
  EXPECT_EQ(days.fleet()[driver.car].state, CarState::kAway);
  EXPECT_EQ(days.everyone()[who].at, days.log().activity(driver.trip).at);
  expect_spaces_add_up(days.fleet());

  simulation.advance(static_cast<Tick>(start_of_day(1)) - kMinute - simulation.now());
  const DayEntry last = days.day_of_someone(who).back();
  EXPECT_EQ(last.outcome.status, TripStatus::kArrived);
  EXPECT_EQ(last.outcome.mode, TravelMode::kWalk);
  simulation.advance(2 * kMinute);
  expect_conserved(simulation.life(), simulation.poses());
}

}  // namespace
}  // namespace boulevard
