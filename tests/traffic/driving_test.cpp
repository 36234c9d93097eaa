#include "traffic/watch.hpp"

namespace boulevard {

using scenes::kEast;
using scenes::kNorth;
using scenes::kSouth;
using scenes::kWest;

TEST(Driving, ALoneCarPullsOutKeepsNearTheLimitAndPullsIn) {
  TrafficRig rig(scenes::straight_road({.parking = true}));
  const RoadId road = rig.inward(kWest);
  rig.drive(rig.route(road, road, 50, 700));
  Watch watch(rig);
  watch.drain(100);
  const std::vector<Pose>& track = watch.tracks.at(0);
  const Pose& midway = track[track.size() / 2];
  EXPECT_NEAR(to_kmh(midway.speed_m_s), 50, 10);
  EXPECT_LT(to_vec2(track.front().centre).y, to_vec2(midway.centre).y - 1);
  EXPECT_LT(to_vec2(track.back().centre).y, to_vec2(midway.centre).y - 1);
  EXPECT_NEAR(rig.log.arrived[0].travelled_m, 650, 1.5);
  EXPECT_LT(std::fabs(rig.delay_s(rig.log.arrived[0])), 2.5);
}

TEST(Driving, CarsThatLeaveOnePlaceTogetherDoNotAppearOnEachOther) {
  TrafficRig rig(scenes::straight_road({}));
  const RoadId road = rig.inward(kWest);
  rig.add_stream(road, road, 900);
  for (int k = 0; k < 12; ++k) rig.drive(rig.route(road, road, 200 + static_cast<float>(k), 600));
  Watch watch(rig);
  watch.run(120);
  watch.drain(300);
}

TEST(Driving, ACarSlowsForABend) {
  PlanBuilder builder;
  builder.street({kWest, {0, 0}, kNorth});
  TrafficRig rig(builder.take());
  const AgentId car = rig.drive(rig.route(rig.inward(kWest), rig.outward(kNorth), 100, 700));
  Watch watch(rig);
  watch.drain(150);
  EXPECT_LT(to_kmh(watch.slowest_m_s(car, 15)), 30);
  EXPECT_GT(to_kmh(watch.slowest_m_s(car, 15)), 8);
}

TEST(Driving, ALorryIsLongerAndSlowerAwayThanACar) {
  TrafficRig rig(scenes::straight_road({}));
  rig.drive(rig.route(rig.inward(kWest), rig.inward(kWest), 50), AgentKind::kCar);
  rig.drive(rig.route(rig.inward(kEast), rig.inward(kEast), 50), AgentKind::kLorry);
  rig.run(5);
  const std::vector<Pose> poses = rig.motion.poses();
  EXPECT_GT(poses[1].size.length_m, poses[0].size.length_m + 2);
  EXPECT_LT(poses[1].speed_m_s, poses[0].speed_m_s * 0.75F);
}

TEST(LaneChange, ACarOvertakesASlowLorry) {
  TrafficRig rig(
      scenes::straight_road({.forward_lanes = 2, .backward_lanes = 0, .speed_m_s = from_kmh(100)}));
  const RoadId road = rig.inward(kWest);
  rig.drive(rig.route(road, road, 150), AgentKind::kLorry);
  rig.run(1);
  const AgentId car = rig.drive(rig.route(road, road));
  Watch watch(rig);
  watch.drain(100);
  EXPECT_EQ(rig.log.arrived.front().agent, car);
  const std::vector<Pose>& track = watch.tracks.at(car.index);
  for (size_t k = 1; k < track.size(); ++k)
    EXPECT_LT(std::fabs((track[k].centre - track[k - 1].centre).y), 1);
}

TEST(LaneChange, ACarGetsIntoItsTurningLaneEarly) {
  TrafficRig rig(scenes::crossroads({.main = {.forward_lanes = 3, .backward_lanes = 3}}));
  rig.drive(rig.route(rig.inward(kWest), rig.outward(kNorth), 20));
  Watch watch(rig);
  watch.drain(100);
  int seen = 0;
  for (const Pose& pose : watch.tracks.at(0)) {
    const Vec2 at = to_vec2(pose.centre);
    if (at.x < -70 || at.x > -20) continue;
    EXPECT_NEAR(at.y, -3.25 / 2, 0.2);
    ++seen;
  }
  EXPECT_GT(seen, 3);
  EXPECT_TRUE(rig.log.needs_route.empty());
}

TEST(SlowLaneChange, AtALaneDropBothLanesZip) {
  PlanBuilder builder;
  builder.street({kWest, {0, 0}}, {.forward_lanes = 2, .backward_lanes = 0});
  builder.street({{0, 0}, kEast}, {.backward_lanes = 0});
  scenes::mark_edges(builder, {kWest, kEast});
  TrafficRig rig(builder.take());
  rig.add_stream(rig.inward(kWest), rig.outward(kEast), 2600);
  Watch watch(rig);
  watch.run(360);
  EXPECT_GT(rig.passings_s(rig.inward(kWest), 60).size() * 12, 1400U);
  watch.drain(600);
}

TEST(SlowLaneChange, ARampMergesIntoAMotorwayWithoutStopping) {
  const StreetSpec motorway = {.forward_lanes = 2,
                               .backward_lanes = 0,
                               .way_class = WayClass::kMotorway,
                               .speed_m_s = from_kmh(100),
                               .sidewalk_m = 0};
  StreetSpec ramp = motorway;
  ramp.forward_lanes = 1;
  ramp.speed_m_s = from_kmh(80);
  const Vec2 ramp_start = {-400, -70};
  PlanBuilder builder;
  builder.street({kWest, {0, 0}, kEast}, motorway);
  const WayId slip = builder.street({ramp_start, {0, 0}}, ramp);
  builder.plan().ways[slip].slip_road = true;
  scenes::mark_edges(builder, {kWest, kEast, ramp_start});
  TrafficRig rig(builder.take());
  rig.add_stream(rig.inward(kWest), rig.outward(kEast), 1600);
  rig.add_stream(rig.inward(ramp_start), rig.outward(kEast), 400);
  Watch watch(rig);
  watch.run(400);
  watch.drain(100);
  uint32_t stopped = 0;
  for (const auto& [agent, track] : watch.tracks)
    stopped += watch.slowest_m_s(AgentId(agent), 200) < 3 ? 1 : 0;
  EXPECT_LT(stopped, rig.sent() / 50);
}

}  // namespace boulevard
