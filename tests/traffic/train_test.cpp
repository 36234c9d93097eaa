#include "traffic/service_rig.hpp"

namespace boulevard {
namespace {

/// Adds a line each way between the same stations.
void add_both_ways(StreetPlan& plan, LineSpec line) {
  add_line(plan, line);
  std::reverse(line.stops.begin(), line.stops.end());
  add_line(plan, line);
}

/// One track from west to east, which a street and a footway cross at the origin and 300 m on.
StreetPlan level_crossings(std::vector<int32_t> starts_s) {
  PlanBuilder builder;
  builder.street({{0, -400}, {0, -50}, {0, 0}, {0, 50}, {0, 400}});
  builder.footway({{0, -50}, {300, -50}, {300, 0}, {300, 50}, {0, 50}});
  add_mapped_track(builder, {{-1800, 0}, {0, 0}, {300, 0}, {1800, 0}}, LineKind::kTrain);
  scenes::mark_edges(builder, {{0, -400}, {0, 400}});
  StreetPlan plan = builder.take();
  add_line(plan, {LineKind::kTrain, {{-1400, 0}, {1400, 0}}, std::move(starts_s), 150});
  return plan;
}

TEST(Train, CanAlwaysStopShortOfTheOneAhead) {
  for (const LineKind kind : {LineKind::kMetro, LineKind::kTrain}) {
    PlanBuilder builder;
    builder.street({{0, 40}, {3000, 40}});
    StreetPlan plan = builder.take();
    add_line(plan, {kind, {{0, 0}, {1500, 0}, {3000, 0}}, {30, 75, 120}, 90});
    ServiceRig rig(plan);
    rig.passengers.crowds[1] = 900;
    double least_gap_m = 1000;
    rig.run(800, [&] {
      const std::vector<Pose> sections = rig.poses_of(AgentKind::kTrain);
      for (const Pose& front : sections) {
        for (const Pose& other : sections) {
          const double gap_m = to_vec2(other.centre).x - to_vec2(front.centre).x - kTrainSection.length_m;
          if (front.section != 1 || other.agent == front.agent || gap_m < -kTrainSection.length_m) continue;
          EXPECT_GT(gap_m, front.speed_m_s * front.speed_m_s / 2 + 15) << rig.traffic.now_s();
          least_gap_m = std::min(least_gap_m, gap_m);
        }
      }
    });
    EXPECT_LT(least_gap_m, 40);
    EXPECT_EQ(rig.completed(), 3U);
  }
}

TEST(Train, ThatStartsAtAPlatformWhichOthersNeverLeaveFreeGetsItsTurn) {
  for (const bool after_junction : {false, true}) {
    PlanBuilder builder;
    builder.street({{-2000, 40}, {-130, 40}, {2000, 40}});
    if (after_junction) builder.street({{-130, -40}, {-130, 0}, {-130, 40}});
    add_mapped_track(builder, {{-2000, 0}, {-130, 0}, {2000, 0}}, LineKind::kTrain);
    StreetPlan plan = builder.take();
    LineSpec through = {LineKind::kTrain, {{-1500, 0}, {0, 0}, {1500, 0}}, {}, 260};
    for (int32_t start_s = 30; start_s < 900; start_s += 120) through.starts_s.push_back(start_s);
    add_line(plan, through);
    add_line(plan, {LineKind::kTrain, {{0, 0}, {1500, 0}}, {350}, 90});
    ServiceRig rig(plan);
    rig.run(750);
    EXPECT_EQ(rig.service.tallies()[1].completed, 1U) << after_junction;
  }
}

TEST(Train, WaitsForASingleTrackUntilTheOncomingOneHasLeftIt) {
  PlanBuilder builder;
  builder.street({{-1500, 40}, {1500, 40}});
  add_mapped_track(builder, {{-1500, 0}, {1500, 0}}, LineKind::kTrain, Direction::kBoth);
  StreetPlan plan = builder.take();
  add_both_ways(plan, {LineKind::kTrain, {{-1000, 0}, {0, 0}, {1000, 0}}, {30}, 90});
  ServiceRig rig(plan);
  rig.run(600, [&] { EXPECT_LE(rig.poses.size(), 10U); });
  EXPECT_EQ(rig.completed(), 2U);
  EXPECT_GT(rig.halts_at(0).at(1).delay_s, 180);
}

TEST(Train, PassesOncomingOnesInALoopAndNeverLocksTheLine) {
  for (const LineKind kind : {LineKind::kTram, LineKind::kTrain}) {
    PlanBuilder builder;
    builder.street({{-1500, 40}, {1500, 40}});
    add_mapped_track(builder, {{-1500, 0}, {-250, 0}, {250, 0}, {1500, 0}}, kind, Direction::kBoth);
    add_mapped_track(builder, {{-250, 0}, {-190, 5}, {190, 5}, {250, 0}}, kind, Direction::kBoth);
    StreetPlan plan = builder.take();
    add_both_ways(plan, {kind, {{-1000, 0}, {0, 0}, {1000, 0}}, {30, 60, 90}, 90});
    ServiceRig rig(plan);
    bool passed = false;
    rig.run(1300, [&] {
      std::map<int, std::set<bool>> headings;  // By stretch: west, the loop, east.
      for (const Pose& pose : rig.poses) {
        const double x_m = to_vec2(pose.centre).x;
        headings[x_m < -250 ? -1 : x_m > 250 ? 1 : 0].insert(pose.heading.x > 0);
      }
      EXPECT_TRUE(headings[-1].size() < 2 && headings[1].size() < 2) << rig.traffic.now_s();
      passed = passed || headings[0].size() == 2;
    });
    EXPECT_TRUE(passed);
    EXPECT_EQ(rig.completed(), 6U);
  }
}

TEST(Train, ClosesALevelCrossingToCarsWellBeforeItComesAndNeedNotSlow) {
  ServiceRig rig(level_crossings({30}));
  TrafficRig& cars = rig.traffic;
  double last_car_s = 0;
  double closed_for_s = 0;
  float train_m_s = 0;
  rig.run_with_cars(240, {cars.route(cars.inward(scenes::kSouth), cars.outward(scenes::kNorth))}, 3, [&] {
    for (const Pose& pose : rig.poses) {
      if (length(to_vec2(pose.centre)) > 8) continue;
      if (pose.kind == AgentKind::kCar && std::fabs(to_vec2(pose.centre).y) < 4) last_car_s = cars.now_s();
      if (pose.section != 1) continue;
      closed_for_s = cars.now_s() - last_car_s;
      train_m_s = pose.speed_m_s;
    }
  });
  EXPECT_GT(closed_for_s, 18);
  EXPECT_LT(closed_for_s, 35);
  EXPECT_GT(train_m_s, from_kmh(70));
  EXPECT_GT(last_car_s, 230);
  EXPECT_EQ(rig.completed(), 1U);
}

TEST(Train, ClosesAFootCrossingAndOpensItBehindItsTail) {
  ServiceRig rig(level_crossings({30}));
  double last_walker_s = 0;
  double closed_for_s = 0;
  for (int k = 0; k < 60; ++k) {
    rig.traffic.drive(route_over_crossing(*rig.traffic.network, k % 2 == 0, {300, 0}), AgentKind::kPerson);
    rig.run(3, [&] {
      for (const Pose& pose : rig.poses) {
        const double off_m = length(to_vec2(pose.centre) - Vec2{300, 0});
        if (pose.kind == AgentKind::kPerson && std::fabs(to_vec2(pose.centre).y) < 1.4)
          last_walker_s = rig.traffic.now_s();
        if (pose.section == 1 && off_m < 8) closed_for_s = rig.traffic.now_s() - last_walker_s;
      }
    });
  }
  EXPECT_GT(closed_for_s, 15);
  EXPECT_GT(last_walker_s, 170);
  rig.run(30);
  EXPECT_EQ(rig.arrivals, 61U);
}

TEST(Train, StopsShortOfAWreckOnALevelCrossing) {
  ServiceRig rig(level_crossings({30}));
  rig.traffic.motion.place_obstacles({{to_point({1.6, 0}), {0, 1}, {}, kLargestCar, 0, true}}, 1);
  rig.run(300);
  EXPECT_LT(to_vec2(rig.poses_of(AgentKind::kTrain).at(0).centre).x, -8);
  rig.traffic.motion.place_obstacles({}, 0);
  rig.run(200);
  EXPECT_EQ(rig.completed(), 1U);
}

}  // namespace
}  // namespace boulevard
