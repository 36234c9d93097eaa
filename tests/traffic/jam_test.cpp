#include <fmt/core.h>

#include "plan/town.hpp"
#include "traffic/watch.hpp"

namespace boulevard {

using scenes::kEast;
using scenes::kNorth;
using scenes::kSouth;
using scenes::kWest;

namespace {

/// One-way streets round a block. One comes in at each corner and, unless `closed`, one leaves.
StreetPlan one_way_block(bool closed) {
  const std::vector<Vec2> corners = {{-25, -25}, {25, -25}, {25, 25}, {-25, 25}};
  const StreetSpec one_way = {.backward_lanes = 0, .sidewalk_m = 0};
  PlanBuilder builder;
  for (size_t k = 0; k < 4; ++k) {
    const Vec2 along = unit(corners[(k + 1) % 4] - corners[k]);
    std::vector<Vec2> line = {corners[k] - along * 300.0, corners[k], corners[(k + 1) % 4]};
    if (!closed) line.push_back(line.back() + along * 300.0);
    builder.street(line, one_way);
    scenes::mark_edges(builder, {line.front()});
    if (!closed) scenes::mark_edges(builder, {line.back()});
  }
  return builder.take();
}

/// Five streets by five, inside a ring road that feeds them.
StreetPlan tight_grid(double block_m, bool one_way) {
  PlanBuilder builder;
  for (int k = 0; k < 5; ++k) {
    std::vector<Vec2> east;
    std::vector<Vec2> north;
    for (const double along : {-3.0, 0.0, 1.0, 2.0, 3.0, 4.0, 7.0}) {
      east.push_back(Vec2{along, static_cast<double>(k)} * block_m);
      north.push_back(Vec2{static_cast<double>(k), along} * block_m);
    }
    for (const std::vector<Vec2>& line : {east, north})
      builder.street(k % 2 == 0 ? line : reversed(line),
                     {.backward_lanes = one_way ? uint8_t{0} : uint8_t{1}});
  }
  std::vector<Vec2> ring;
  Vec2 side = {1, 0};
  for (int turn = 0; turn < 4; ++turn, side = left_of(side)) {
    for (const double along : {-5.0, -2.0, -1.0, 0.0, 1.0, 2.0})
      ring.push_back((Vec2{2, 2} + side * 5.0 + left_of(side) * along) * block_m);
  }
  ring.push_back(ring.front());
  builder.street(ring);
  return builder.take();
}

}  // namespace

TEST(Jam, NobodyEntersAJunctionWithoutRoomBeyond) {
  // A signal 60 m on backs its queue up through the crossroads.
  PlanBuilder builder;
  builder.street({kWest, {0, 0}, {60, 0}, kEast}, {.way_class = WayClass::kPrimary});
  builder.street({kSouth, {0, 0}, kNorth});
  builder.street({{60, -200}, {60, 0}, {60, 200}});
  builder.control({60, 0}, Control::kSignal);
  scenes::mark_edges(builder, {kWest, kEast});
  TrafficRig rig(builder.take(), {.fixed_time_signals = true});
  rig.add_stream(rig.inward(kWest), rig.outward(kEast), 1800);
  Watch watch(rig);
  watch.run(400);
  int queued_before = 0;
  for (const auto& [agent, track] : watch.tracks) {
    for (const Pose& pose : track) {
      if (pose.speed_m_s > 0.1F) continue;
      EXPECT_GT(std::fabs(to_vec2(pose.centre).x), 5) << agent;
      queued_before += to_vec2(pose.centre).x < 0 ? 1 : 0;
    }
  }
  EXPECT_GT(queued_before, 100);
}

TEST(SlowJam, ARingOfFullStreetsIsFoundAndBroken) {
  TrafficRig rig(one_way_block(false));
  // Everybody drives three sides of the block.
  Vec2 from = {-300, -25};
  Vec2 to = {-300, 25};
  for (int k = 0; k < 4; ++k) {
    rig.add_stream(rig.inward(from), rig.outward(to), 1200, 0.1F);
    from = left_of(from);
    to = left_of(to);
  }
  Watch watch(rig);
  watch.run(240);
  watch.drain(3600);
  EXPECT_FALSE(rig.log.deadlocks.empty());
}

TEST(SlowJam, AFullLoopWithNoWayOutKeepsTurning) {
  TrafficRig rig(one_way_block(true));
  uint32_t places = 0;
  for (const Road& road : rig.network->roads) {
    if (road.part == 0) places += static_cast<uint32_t>(road.path.length_m / (kLargestCar.length_m + 2));
  }
  rig.motion.place_wanderers(places, 0, AgentId(0));
  Watch(rig).run(900);
  for (const Pose& pose : rig.motion.poses()) EXPECT_GT(pose.travelled_m, 50);
}

TEST(SlowJam, AFullTownKeepsMovingWithNobodyTouched) {
  TrafficRig rig(generate_town(0.5));
  float lane_m = 0;
  for (const Road& road : rig.network->roads)
    lane_m += road.path.length_m * static_cast<float>(road.lanes.count);
  rig.motion.place_wanderers(static_cast<uint32_t>(lane_m / 14), 200, AgentId(0));
  Watch(rig).run(600);
  for (const Pose& pose : rig.motion.poses()) EXPECT_GT(pose.travelled_m, 30) << pose.agent.index;
}

TEST(SlowJam, BlocksThatHoldOneCarASideKeepMoving) {
  for (const double block_m : {21.0, 26.0}) {
    for (const bool one_way : {false, true}) {
      SCOPED_TRACE(fmt::format("{} m, one-way {}", block_m, one_way));
      TrafficRig rig(tight_grid(block_m, one_way));
      uint32_t places = 0;
      for (const Road& road : rig.network->roads) {
        if (road.part == 0) places += static_cast<uint32_t>(road.path.length_m / (kLargestCar.length_m + 2));
      }
      rig.motion.place_wanderers(places * 9 / 10, 0, AgentId(0));
      rig.run(1200);
      const std::vector<Pose> before = rig.motion.poses();
      Watch(rig).run(600);
      const std::vector<Pose> after = rig.motion.poses();
      for (size_t k = 0; k < after.size(); ++k)
        EXPECT_GT(after[k].travelled_m, before[k].travelled_m + 5) << k;
    }
  }
}

TEST(Jam, AnEndlessSupplyFromTheKerbDoesNotHoldADriverForEver) {
  TrafficRig rig(scenes::crossroads({.control = Control::kSignal}), {.fixed_time_signals = true});
  const RoadId in = rig.inward(kWest);
  const float line_m = rig.network->roads[in].path.length_m;
  for (int k = 0; k < 200; ++k) rig.drive(rig.route(in, rig.outward(kEast), line_m - 1));
  const AgentId through = rig.drive(rig.route(in, rig.outward(kEast), line_m - 150));
  rig.run(240);
  EXPECT_LT(passed_at(rig, through), rig.motion.now());
  EXPECT_LT(rig.log.started.size(), 150U);
}

TEST(Jam, AStreetThatStaysFullLetsACarOutFromTheKerbInTheEnd) {
  // An endless queue for a stop sign fills the street between two junctions.
  PlanBuilder builder;
  builder.street({kWest, {-120, 0}, {-10, 0}, {0, 0}, kEast});
  builder.street({{-120, 0}, {-120, 200}});
  builder.street({kSouth, {0, 0}, kNorth}, {.way_class = WayClass::kPrimary});
  builder.control({-10, 0}, Control::kStop, Direction::kForward);
  scenes::mark_edges(builder, {kWest, kEast});
  TrafficRig rig(builder.take());
  rig.add_stream(rig.inward(kWest), rig.outward(kEast), 1500);
  rig.run(400);
  const AgentId parked = rig.drive(rig.route(rig.road({-60, 0}, kEast), rig.outward(kEast), 50));
  rig.run(120);
  EXPECT_EQ(passed_at(rig, parked), kNoIndex);
  rig.run(480);
  EXPECT_LT(passed_at(rig, parked), rig.motion.now());
}

TEST(Jam, AStreetOneLaneWideIsSharedInTurns) {
  StreetPlan plan = scenes::straight_road({.sidewalk_m = 0});
  plan.ways[0U].section = {{StripKind::kLane, Direction::kBoth, kMotor, 0, 3}};
  TrafficRig rig(plan);
  rig.add_stream(rig.inward(kWest), rig.outward(kEast), 200);
  rig.add_stream(rig.inward(kEast), rig.outward(kWest), 200);
  Watch watch(rig);
  watch.run(300);
  watch.drain(600);
}

}  // namespace boulevard
