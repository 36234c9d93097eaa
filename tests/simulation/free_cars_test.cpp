#include "simulation/free_cars.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "plan/plan_builder.hpp"
#include "simulation/town_runs.hpp"
#include "support/messages.hpp"

namespace boulevard {
namespace {

using physics::Controls;

/// A kilometre from west to east, with a way round to the north.
StreetPlan long_street(int eastward_lanes, int westward_lanes) {
  PlanBuilder builder;
  builder.street({{-500, 0}, {500, 0}}, {.forward_lanes = eastward_lanes, .backward_lanes = westward_lanes});
  builder.street({{500, 0}, {600, 0}, {600, 250}, {-600, 250}, {-600, 0}, {-500, 0}},
                 {.backward_lanes = westward_lanes});
  if (westward_lanes > 0) builder.street({{-500, 0}, {-500, -40}});  // To turn round in.
  return builder.take();
}

RunDefinition streams(uint32_t eastward, uint32_t westward, double every_s = 5) {
  RunDefinition definition;
  definition.threads = 1;
  for (uint32_t k = 0; k < eastward + westward; ++k) {
    const double way = k < eastward ? 1 : -1;
    definition.demand.trips.push_back({std::to_string(k), kEightS + every_s * (k % eastward),
                                       TravelMode::kCar, AgentKind::kCar, place(-400 * way, -4 * way),
                                       place(400 * way, -4 * way)});
  }
  return definition;
}

void run_s(Simulation& simulation, double seconds) {
  for (Tick k = 0; k < ticks_of(seconds); ++k) simulation.tick();
}

std::optional<Pose> pose_in(const Simulation& simulation, AgentId agent) {
  for (const Pose& pose : simulation.poses()) {
    if (pose.agent == agent) return pose;
  }
  return std::nullopt;
}

uint32_t count_of(const Simulation& simulation, Incident::Kind kind) {
  const std::vector<Incident>& incidents = simulation.free_cars().incidents();
  return std::count_if(incidents.begin(), incidents.end(),
                       [&](const Incident& one) { return one.kind == kind; });
}

uint32_t standing_west_of_the_crash(const Simulation& simulation) {
  const std::vector<Pose> poses = simulation.poses();
  return std::count_if(poses.begin(), poses.end(), [](const Pose& pose) {
    return pose.speed_m_s < 0.5F && pose.heading.x > 0.9F && pose.centre.x < 0;
  });
}

RunDefinition with_crash(RunDefinition definition, double y_m, double clear_after_s) {
  definition.crashes.push_back({place(0, y_m), kEightS + 40, clear_after_s});
  return definition;
}

TEST(FreeCars, AWreckBlocksASingleLaneUntilItIsCleared) {
  Simulation simulation(long_street(1, 0), with_crash(streams(20, 0), 0, 120));
  run_s(simulation, 150);
  EXPECT_EQ(simulation.trip_counts().crashed, 2U);
  EXPECT_GT(standing_west_of_the_crash(simulation), 12U);
  ASSERT_EQ(simulation.summary().collisions, 1U);
  const physics::Collision& collision = simulation.free_cars().log().collisions()[0];
  EXPECT_LT(length(collision.touch.at), 8);
  EXPECT_NEAR(collision.frame * physics::kFrameS, kEightS + 48, 8);
  run_to_end(simulation);
  EXPECT_EQ(count_of(simulation, Incident::kCleared), 2U);
  EXPECT_EQ(simulation.trip_counts().arrived, 18U);
  EXPECT_EQ(simulation.summary().collisions, 1U);
}

TEST(FreeCars, DriversPassAWreckInTheOtherLane) {
  Simulation simulation(long_street(2, 0), with_crash(streams(30, 0), -2, 3000));
  run_s(simulation, 330);
  EXPECT_EQ(simulation.trip_counts().arrived, 28U);
  EXPECT_EQ(simulation.summary().collisions, 1U);
  EXPECT_EQ(simulation.free_cars().cars().size(), 2U);
}

TEST(FreeCars, OnATwoWayStreetTheyTakeTurnsWithOncomingTraffic) {
  Simulation simulation(long_street(1, 1), with_crash(streams(20, 20), -2, 3000));
  run_s(simulation, 480);
  EXPECT_EQ(simulation.trip_counts().arrived, 38U);
  EXPECT_EQ(simulation.summary().collisions, 1U);
  EXPECT_EQ(simulation.free_cars().cars().size(), 2U);
}

TEST(FreeCars, DriversTakeAnotherStreetRoundAWreck) {
  PlanBuilder builder;
  builder.street({{-500, 0}, {-200, 0}, {200, 0}, {500, 0}}, {.backward_lanes = 0});
  builder.street({{-200, 0}, {-150, 150}, {150, 150}, {200, 0}}, {.backward_lanes = 0});
  builder.street({{500, 0}, {600, -200}, {-600, -200}, {-500, 0}}, {.backward_lanes = 0});
  Simulation simulation(builder.take(), with_crash(streams(60, 0, 10), 0, 3000));
  run_s(simulation, 800);
  EXPECT_EQ(count_of(simulation, Incident::kCleared), 0U);
  EXPECT_GT(simulation.trip_counts().arrived, 40U);
}

TEST(FreeCars, DriversBrakeForAPlayerWhoStops) {
  Simulation simulation(long_street(1, 0), streams(6, 0));
  run_s(simulation, 30);
  ASSERT_TRUE(simulation.take_wheel(AgentId(0)));
  simulation.set_controls(AgentId(0), Controls::of(0, 0, 0, true));
  run_s(simulation, 60);
  EXPECT_EQ(simulation.summary().collisions, 0U);
  EXPECT_EQ(pose_in(simulation, AgentId(1))->speed_m_s, 0);
  EXPECT_LT(length(pose_in(simulation, AgentId(1))->centre - pose_in(simulation, AgentId(0))->centre), 10);
}

TEST(FreeCars, AHardHitWrecksACarAndAGentleOneDoesNot) {
  for (const double faster_m_s : {2.0, 12.0}) {
    Simulation simulation(long_street(1, 0), streams(2, 0, 3));
    run_s(simulation, 12);
    ASSERT_TRUE(simulation.take_wheel(AgentId(1)));
    for (uint32_t tick = 0; tick < 300 && simulation.summary().collisions == 0; ++tick) {
      const bool slow = pose_in(simulation, AgentId(1))->speed_m_s <
                        pose_in(simulation, AgentId(0))->speed_m_s + faster_m_s;
      simulation.set_controls(AgentId(1), Controls::of(0, slow ? 0.8 : 0, 0));
      simulation.tick();
    }
    simulation.set_controls(AgentId(1), Controls::of(0, 0, 1));
    run_s(simulation, 2);
    simulation.set_controls(AgentId(1), Controls::of(0, 0, 0, true));
    run_s(simulation, 60);
    EXPECT_EQ(count_of(simulation, Incident::kHit), 1U);
    EXPECT_EQ(simulation.trip_counts().crashed, faster_m_s > 5 ? 1U : 0U);
    EXPECT_EQ(count_of(simulation, Incident::kRejoined), faster_m_s > 5 ? 0U : 1U);
  }
}

TEST(FreeCars, ACarHandedBackAnyhowRejoinsWithoutAJumpAndArrives) {
  for (const double steer : {0.0, 0.15, -0.5, 1.0}) {
    Simulation simulation(long_street(1, 1), streams(1, 0));
    run_s(simulation, 15);
    const AgentId car(0);
    Pose last = *pose_in(simulation, car);
    ASSERT_TRUE(simulation.take_wheel(car));
    simulation.set_controls(car, Controls::of(steer, 0.2, 0, steer == 1));
    for (uint32_t tick = 0; tick < 600; ++tick) {
      if (tick == 20) simulation.hand_back(car);
      simulation.tick();
      const std::optional<Pose> pose = pose_in(simulation, car);
      if (!pose) break;
      ASSERT_LT(length(pose->centre - last.centre),
                std::max(pose->speed_m_s, last.speed_m_s) * kTickS + 0.3F);
      ASSERT_GE(pose->travelled_m, last.travelled_m);
      last = *pose;
    }
    EXPECT_EQ(count_of(simulation, Incident::kRejoined), 1U) << steer;
    run_s(simulation, 300);
    EXPECT_EQ(simulation.trip_counts().arrived, 1U) << steer;
  }
}

TEST(FreeCars, PeopleScatterBeforeACarOnTheSidewalk) {
  RunDefinition definition = streams(1, 0);
  definition.demand.wandering_people = 1000;
  Simulation simulation(long_street(1, 1), definition);
  run_s(simulation, 20);
  ASSERT_TRUE(simulation.take_wheel(AgentId(0)));
  simulation.set_controls(AgentId(0), Controls::of(-0.02, 0, 0));
  float fastest_m_s = 0;
  for (uint32_t tick = 0; tick < 80; ++tick) {
    simulation.tick();
    for (const Pose& pose : simulation.poses())
      fastest_m_s = std::max(fastest_m_s, pose.kind == AgentKind::kPerson ? pose.speed_m_s : 0);
  }
  EXPECT_GT(fastest_m_s, 2.6F);
}

/// A reckless half minute in a busy town, by frames or by ticks.
Simulation joyride(uint32_t threads, bool by_frames, uint32_t driver = 0) {
  RunDefinition definition = random_trips(200, 60);
  definition.threads = threads;
  definition.demand.wandering_cars = 120;
  definition.clear_after_s = 60;
  Simulation simulation = in_small_town(definition);
  run_s(simulation, 40);
  const AgentId car(200 + driver);
  EXPECT_TRUE(simulation.take_wheel(car));
  for (uint32_t tick = 0; tick < 300; ++tick) {
    const bool forwards = tick % 100 < 70;
    simulation.set_controls(car, Controls::of(tick % 50 < 4 ? 0.5 : 0, forwards ? 1 : 0, forwards ? 0 : 1));
    for (uint32_t frame = 0; by_frames && frame < tick % 6; ++frame) simulation.frame();
    simulation.tick();
  }
  simulation.hand_back(car);
  return simulation;
}

TEST(FreeCars, TheResultIsTheSameByFramesOrTicksOnAnyThreadsAndInACopy) {
  Simulation first = joyride(1, false);
  Simulation second = joyride(3, true);
  Simulation copy = second;
  for (Simulation* simulation : {&first, &second, &copy}) run_s(*simulation, 30);
  EXPECT_FALSE(first.free_cars().log().collisions().empty());
  EXPECT_EQ(second.state_hash(), first.state_hash());
  EXPECT_EQ(copy.state_hash(), first.state_hash());
}

TEST(SlowFreeCars, ATownRecoversFromAnyJoyride) {
  uint32_t collisions = 0;
  for (uint32_t driver = 0; driver < 120; driver += 20) {
    Simulation simulation = joyride(1, false, driver);
    run_s(simulation, 900);
    const TripCounts trips = simulation.trip_counts();
    EXPECT_TRUE(simulation.free_cars().cars().empty()) << driver;
    EXPECT_EQ(trips.arrived + trips.crashed + trips.unroutable, trips.total) << driver;
    collisions += simulation.summary().collisions;
  }
  EXPECT_GT(collisions, 3U);
}

TEST(FreeCars, ACrashFarFromAnyLaneIsRefused) {
  EXPECT_TRUE(mentions(refusal_of([] { Simulation(long_street(1, 0), with_crash(streams(1, 0), -500, 60)); }),
                       "crash 1 is at"));
}

}  // namespace
}  // namespace boulevard
