#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "plan/plan_builder.hpp"
#include "simulation/town_runs.hpp"

namespace boulevard {
namespace {

Simulation on_straight_street(const RunDefinition& definition) {
  PlanBuilder builder;
  builder.street({{0, 0}, {1000, 0}});
  return {builder.take(), definition};
}

RunDefinition with_trips(std::vector<Trip> trips) {
  RunDefinition definition;
  definition.threads = 1;
  definition.demand.trips = std::move(trips);
  return definition;
}

Trip eastward(const std::string& id, double depart_s, TravelMode mode) {
  return {id, depart_s, mode, AgentKind::kCar, place(100, -5), place(600, -5)};
}

TEST(Trips, RunFromTheFirstDeparturesMinuteUntilAllHaveArrived) {
  Simulation simulation =
      on_straight_street(with_trips({eastward("walker", kEightS + 100, TravelMode::kWalk),
                                     eastward("driver", kEightS + 75, TravelMode::kCar)}));
  EXPECT_EQ(seconds_of(simulation.start()), kEightS + 60);
  EXPECT_EQ(seconds_of(simulation.end()), kEightS + 100 + 3 * 3600);
  simulation.advance(150);
  EXPECT_TRUE(simulation.poses().empty());
  simulation.advance(10);
  ASSERT_EQ(simulation.poses().size(), 1U);
  EXPECT_EQ(simulation.agent_name(simulation.poses()[0].agent), "driver");

  run_to_end(simulation);
  const std::vector<TripResult> trips = simulation.trip_results();
  const Summary summary = simulation.summary();
  ASSERT_EQ(summary.trips.arrived, 2U);
  EXPECT_NEAR(seconds_of(simulation.now()), trips[1].arrive_s.value(), 0.2);
  for (const TripResult& trip : trips) {
    const ModeSummary& mode = trip.mode == TravelMode::kCar ? summary.car : summary.walk;
    EXPECT_NEAR(trip.length_m, 500, 5);
    EXPECT_LT(trip.delay_s, 20);
    EXPECT_NEAR(mode.mean_trip_s, trip.arrive_s.value() - trip.depart_s, 1e-6);
    EXPECT_NEAR(mode.mean_speed_kmh, to_kmh(500 / mode.mean_trip_s), 0.04 * mode.mean_speed_kmh);
  }
  EXPECT_TRUE(summary.worst_streets.empty());
}

TEST(Trips, OneWithNoRouteIsListedWithItsReasonAndStopsNothing) {
  Trip astray = eastward("astray", kEightS, TravelMode::kCar);
  astray.to = {90, 0};
  Simulation simulation =
      on_straight_street(with_trips({astray, eastward("by tram", kEightS + 1, TravelMode::kTransit),
                                     eastward("fine", kEightS + 2, TravelMode::kCar)}));
  run_to_end(simulation);
  const std::vector<TripResult> trips = simulation.trip_results();
  EXPECT_TRUE(std::string(trips[0].reason).ends_with("of the destination"));
  EXPECT_TRUE(std::string(trips[1].reason).starts_with("transit needs a timetable"));
  EXPECT_EQ(simulation.summary().trips.unroutable, 2U);
  EXPECT_NEAR(simulation.summary().car.mean_trip_s, trips[2].arrive_s.value() - trips[2].depart_s, 1e-6);
}

TEST(Trips, ThoseUnfinishedCountWithTheirTimeSoFarAndTheirStreetIsNamed) {
  RunDefinition definition = with_trips({eastward("later", kEightS + 1000, TravelMode::kCar)});
  for (int k = 0; k < 100; ++k)
    definition.demand.trips.push_back(eastward(std::to_string(k), kEightS, TravelMode::kCar));
  definition.duration_s = 25;
  Simulation simulation = on_straight_street(definition);
  run_to_end(simulation);
  const Summary summary = simulation.summary();
  EXPECT_EQ(summary.trips.under_way + summary.trips.waiting, 101U);
  EXPECT_EQ(summary.trips_not_due, 1U);
  EXPECT_DOUBLE_EQ(summary.car.mean_trip_s, 25);
  ASSERT_EQ(summary.worst_streets.size(), 1U);
  EXPECT_EQ(summary.worst_streets[0].held, summary.trips.waiting - 1);
  EXPECT_GT(simulation.trip_results()[0].length_m, 100);
}

TEST(Trips, TheWarmUpIsLeftOutOfTheMeasures) {
  RunDefinition definition = with_trips(
      {eastward("early", kEightS, TravelMode::kCar), eastward("late", kEightS + 200, TravelMode::kCar)});
  definition.demand.trips[0].to = place(130, 0);
  definition.warmup_s = 100;
  Simulation simulation = on_straight_street(definition);
  run_to_end(simulation);
  const TripResult late = simulation.trip_results()[1];
  const Summary summary = simulation.summary();
  EXPECT_EQ(summary.car.arrived, 2U);
  EXPECT_NEAR(summary.car.mean_trip_s, late.arrive_s.value() - late.depart_s, 1e-6);
  EXPECT_NEAR(summary.car.mean_speed_kmh, to_kmh(500 / summary.car.mean_trip_s), 1.5);
  EXPECT_EQ(simulation.street_results().streets[0].cars, 1U);
}

TEST(Trips, ThoseDueBeforeTheStartAreLeftOut) {
  RunDefinition definition = random_trips(100, 100);
  definition.start_s = kEightS + 30;
  const Summary summary = in_small_town(definition).summary();
  EXPECT_EQ(summary.trips.total, 70U);
  EXPECT_EQ(summary.trips_before_start, 30U);
}

std::set<std::string> ids_at_scale(double scale) {
  RunDefinition definition = random_trips(1000, 100);
  definition.demand.trips[0].id = "2#2";
  definition.demand.scale = scale;
  const Simulation simulation = in_small_town(definition);
  std::set<std::string> ids;
  for (const TripResult& trip : simulation.trip_results()) EXPECT_TRUE(ids.insert(trip.id).second) << trip.id;
  return ids;
}

TEST(Trips, AGreaterScaleOnlyAddsTrips) {
  const std::set<std::string> few = ids_at_scale(0.3);
  const std::set<std::string> many = ids_at_scale(2.5);
  EXPECT_NEAR(few.size(), 300, 50);
  EXPECT_NEAR(many.size(), 2500, 50);
  EXPECT_TRUE(std::includes(many.begin(), many.end(), few.begin(), few.end()));
}

TEST(Wanderers, RunForAnHourFromEightAndHaveASpeedButNoTrips) {
  RunDefinition definition = random_trips(0, 0);
  definition.demand.wandering_cars = 20;
  definition.demand.wandering_people = 30;
  Simulation simulation = in_small_town(definition);
  EXPECT_EQ(seconds_of(simulation.start()), kEightS);
  EXPECT_EQ(seconds_of(simulation.end()), kEightS + 3600);
  simulation.advance(600);
  const Summary summary = simulation.summary();
  EXPECT_EQ(summary.trips.total, 0U);
  EXPECT_EQ(summary.timing.agent_updates, 50U * 600);
  EXPECT_GT(summary.car.mean_speed_kmh, 8);
  EXPECT_NEAR(summary.walk.mean_speed_kmh, 5, 0.8);
  EXPECT_EQ(simulation.agent_name(simulation.poses()[49].agent), "wander-50");
}

std::string refusal(const RunDefinition& definition) {
  try {
    check_definition(definition);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(Definition, BeyondALimitIsRefusedByName) {
  RunDefinition definition = random_trips(10, 10);
  EXPECT_EQ(refusal(definition), "");
  definition.demand.scale = 1e7;
  EXPECT_NE(refusal(definition).find("limit of 20000000"), std::string::npos);
  definition.demand.wandering_cars = definition.demand.wandering_people = 1U << 31U;
  EXPECT_TRUE(refusal(definition).starts_with("wander"));
  definition.informed_share = 70;
  EXPECT_NE(refusal(definition).find("informed"), std::string::npos);
  definition.duration_s = definition.warmup_s = 600;
  EXPECT_NE(refusal(definition).find("warm-up"), std::string::npos);
}

}  // namespace
}  // namespace boulevard
