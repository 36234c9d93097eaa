#include "traffic/service_rig.hpp"

namespace boulevard {
namespace {

using scenes::kEast;
using scenes::kNorth;
using scenes::kSouth;
using scenes::kWest;

/// A street from west to east, and a bus along it with three stops on the kerb side.
StreetPlan bus_street(const StreetSpec& spec, Side side = Side::kRight, std::vector<int32_t> starts_s = {30},
                      int32_t between_s = 40) {
  PlanBuilder builder(side);
  builder.street({kWest, kEast}, spec);
  scenes::mark_edges(builder, {kWest, kEast});
  StreetPlan plan = builder.take();
  const double y_m =
      (side == Side::kRight ? -1 : 1) * (spec.lane_width_m * static_cast<float>(spec.forward_lanes) + 1);
  add_line(plan, {LineKind::kBus, {{-300, y_m}, {0, y_m}, {300, y_m}}, std::move(starts_s), between_s});
  return plan;
}

VehicleBody wreck_at(Vec2 at) { return {to_point(at), {1, 0}, {}, kLargestCar, 0, true}; }

TEST(Bus, StopsAtTheKerbOfItsDrivingSide) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    ServiceRig rig(bus_street({.forward_lanes = 2, .backward_lanes = 2}, side));
    std::vector<Pose> standing;
    const RoadId road = rig.traffic.inward(kWest);
    rig.run_with_cars(150, {rig.traffic.route(road, road)}, 5, [&] {
      for (const Pose& bus : rig.poses_of(AgentKind::kBus)) {
        if (rig.is_at_stop(bus, 1)) standing.push_back(bus);
      }
    });
    ASSERT_FALSE(standing.empty());
    const Vec2 at = to_vec2(standing.back().centre);
    const double kerb_gap_m = 6.5 - (side == Side::kRight ? -at.y : at.y) - kBusBody.width_m / 2;
    EXPECT_GT(kerb_gap_m, -0.01);
    EXPECT_LT(kerb_gap_m, 0.35);
    EXPECT_NEAR(at.x, 0, 8);
    EXPECT_EQ(standing.back().speed_m_s, 0);
    EXPECT_EQ(rig.completed(), 1U);
  }
}

TEST(Bus, NeverLeavesAStopEarly) {
  ServiceRig rig(bus_street({}, Side::kRight, {30}, 90));
  rig.run(240);
  ASSERT_EQ(rig.service.halts().size(), 3U);
  EXPECT_EQ(rig.service.halts()[0].departed, ticks_of(30));
  EXPECT_LT(rig.service.halts()[1].arrived, ticks_of(80));
  EXPECT_EQ(rig.service.halts()[1].departed, ticks_of(120));
  // Nobody waits for it at the end of the line.
  EXPECT_LT(rig.service.halts()[2].departed, ticks_of(170));
  EXPECT_LT(rig.service.halts()[2].delay_s, -40);
}

TEST(Bus, HaltsForAsLongAsItsBoardersNeed) {
  for (const uint32_t people : {0U, 10U}) {
    ServiceRig rig(bus_street({}, Side::kRight, {30}, 10));
    rig.passengers.crowds[1] = people;
    rig.run(150);
    const HaltRecord halt = rig.halts_at(1).at(0);
    EXPECT_NEAR(seconds_of(halt.departed - halt.arrived), 3.5 + 3.5 * people, 0.6);
    EXPECT_EQ(halt.load, people);
  }
}

TEST(Bus, ThatIsHeldUpOnceIsCaughtByTheNext) {
  const auto last_headway_s = [](uint32_t crowd) {
    PlanBuilder builder;
    builder.street({{0, 0}, {3400, 0}});
    StreetPlan plan = builder.take();
    LineSpec line = {LineKind::kBus, {}, {120, 240}, 56};
    for (int k = 0; k < 12; ++k) line.stops.push_back({50.0 + 300 * k, -4});
    add_line(plan, line);
    ServiceRig rig(plan);
    rig.passengers.per_s = 1.0 / 25;
    rig.passengers.from_s = [](uint32_t call) { return 56.0 * call; };
    rig.passengers.crowds[1] = crowd;
    rig.run(1100);
    const std::vector<HaltRecord> halts = rig.halts_at(10);
    return seconds_of(halts.at(1).departed - halts.at(0).departed);
  };
  EXPECT_GT(last_headway_s(0), 100);
  // The crowd itself costs 42 s. The rest of the gap goes because the late bus finds more people at each
  // stop.
  EXPECT_LT(last_headway_s(12), 55);
}

TEST(SlowBus, PassesAQueueInTheBusLane) {
  const auto delay_s = [](bool has_bus_lane) {
    StreetPlan plan = scenes::crossroads({.main = {.forward_lanes = 2}, .control = Control::kSignal});
    CrossSection& section = plan.ways[0].section;
    if (has_bus_lane) section[section.size() - 2].modes = kBus;
    add_line(plan, {LineKind::kBus, {{-350, -6}, {200, -6}, {350, -6}}, {240}, 60});
    ServiceRig rig(plan);
    TrafficRig& cars = rig.traffic;
    const Route along = cars.route(cars.inward(kWest), cars.outward(kEast));
    rig.run_with_cars(600, {along, along, cars.route(cars.inward(kSouth), cars.outward(kNorth))}, 2.5, [&] {
      for (const Pose& bus : rig.poses_of(AgentKind::kBus))
        EXPECT_TRUE(!has_bus_lane || to_vec2(bus.centre).y < -2.5);
    });
    return rig.halts_at(1).at(0).delay_s;
  };
  const float with_lane_s = delay_s(true);
  EXPECT_LT(with_lane_s, 45);
  EXPECT_GT(delay_s(false), with_lane_s + 20);
}

TEST(Bus, CrossesTheLanesFromItsStopToTurn) {
  StreetPlan plan =
      scenes::crossroads({.main = {.forward_lanes = 3, .backward_lanes = 3}, .control = Control::kSignal});
  add_line(plan, {LineKind::kBus,
                  {{-300, -11}, {-35, -11}, {4, 200}},
                  {30, 40, 100},
                  40,
                  {{-300, -11}, {4, -11}, {4, 200}}});
  ServiceRig rig(plan);
  rig.run_with_cars(400, {rig.traffic.route(rig.traffic.inward(kWest), rig.traffic.outward(kEast))}, 2);
  EXPECT_EQ(rig.completed(), 3U);
  EXPECT_EQ(rig.service.tallies()[0].diversions, 0U);
}

TEST(Bus, IsNoLessPatientInTheWrongLaneAfterALongHalt) {
  StreetPlan plan = scenes::crossroads({.main = {.forward_lanes = 2, .backward_lanes = 2}});
  add_line(plan,
           {LineKind::kBus, {{-300, -8}, {-22, -8}, {4, 200}}, {30}, 240, {{-300, -8}, {4, -8}, {4, 200}}});
  ServiceRig rig(plan);
  rig.run_with_cars(400, {rig.traffic.route(rig.traffic.inward(kWest), rig.traffic.outward(kEast))}, 2.5);
  EXPECT_EQ(rig.completed(), 1U);
  EXPECT_EQ(rig.service.tallies()[0].diversions, 0U);
}

TEST(BusLane, InTheMiddleOfTheRoadIsCrossedByCarsThatNeedTheLaneBeyond) {
  StreetPlan plan = scenes::crossroads({.main = {.forward_lanes = 3}});
  CrossSection& section = plan.ways[0].section;
  section[section.size() - 3].modes = kBus;
  TrafficRig rig(plan);
  rig.drive(rig.route(rig.inward(kWest), rig.outward(kNorth), 100));
  Watch(rig).drain(80);
  EXPECT_TRUE(rig.log.needs_route.empty());
}

TEST(Bus, GoesRoundAWreckOnTheOtherSide) {
  ServiceRig rig(bus_street({}));
  rig.traffic.motion.place_obstacles({wreck_at({-150, -1.6})}, 1);
  rig.run(200);
  EXPECT_EQ(rig.completed(), 1U);
}

TEST(Bus, IsDivertedRoundABlockedStreetAndMissesItsStop) {
  PlanBuilder builder;
  builder.street({kWest, {-150, 0}, {150, 0}, kEast});
  builder.street({{-150, 0}, {-150, 100}, {150, 100}, {150, 0}});
  StreetPlan plan = builder.take();
  add_line(plan, {LineKind::kBus, {{-300, -4}, {0, -4}, {300, -4}}});
  ServiceRig rig(plan);
  rig.traffic.motion.place_obstacles({wreck_at({-138, -1.6}), wreck_at({-138, 1.6})}, 2);
  rig.run(500);
  EXPECT_EQ(rig.completed(), 1U);
  EXPECT_EQ(rig.service.tallies()[0].diversions, 1U);
  EXPECT_TRUE(rig.halts_at(1).at(0).skipped);
  EXPECT_GT(rig.halts_at(2).at(0).delay_s, 180);
}

TEST(Bus, ThatIsStuckCountsAsOverdueAtTheStopsAhead) {
  ServiceRig rig(bus_street({.backward_lanes = 0}));
  rig.traffic.motion.place_obstacles({wreck_at({-150, 0})}, 1);
  rig.run(400);
  const std::vector<Overdue> overdue = rig.service.overdue(ticks_of(400));
  ASSERT_EQ(overdue.size(), 2U);
  EXPECT_EQ(overdue[0].delay_s, 330);
  EXPECT_EQ(figures_of(rig.service.halts(), overdue).median_delay_s, 290);
  rig.traffic.motion.place_obstacles({}, 0);
  rig.run(120);
  EXPECT_EQ(rig.completed(), 1U);
}

TEST(Bus, UnderWayAtTheStartIsPutWhereTheTimetableHasIt) {
  ServiceRig rig(bus_street({}, Side::kRight, {100, 940, 980}), ticks_of(1000));
  rig.run(2);
  const std::vector<Pose> buses = rig.poses_of(AgentKind::kBus);
  ASSERT_EQ(buses.size(), 2U);
  EXPECT_NEAR(to_vec2(buses[0].centre).x, 150, 10);
  EXPECT_NEAR(to_vec2(buses[1].centre).x, -150, 10);
  rig.run(120);
  EXPECT_EQ(rig.service.tallies()[0].runs, 2U);
  EXPECT_EQ(rig.completed(), 2U);
  EXPECT_EQ(rig.service.halts().size(), 3U);
  EXPECT_EQ(rig.passengers.ended.size(), 3U);
}

TEST(Bus, ComesAndGoesOverTheEdgeAtSpeed) {
  StreetPlan plan = bus_street({}, Side::kRight, {10});
  Pattern& pattern = plan.timetable.patterns[0];
  pattern.enters = pattern.leaves = true;
  pattern.shape = {{-400, -4}, {400, -4}};
  for (Call& call : pattern.calls) call.shape_m += 100;
  for (CallTime& time : plan.timetable.times) time = {time.arrive_s + 15, time.depart_s + 15};
  plan.timetable.runs[0].end_s += 30;
  ServiceRig rig(plan);
  std::vector<Pose> track;
  rig.run(150, [&] { track.insert(track.end(), rig.poses.begin(), rig.poses.end()); });
  EXPECT_EQ(rig.completed(), 1U);
  EXPECT_LT(to_vec2(track.at(0).centre).x, -380);
  EXPECT_GT(track.front().speed_m_s, 7);
  EXPECT_GT(to_vec2(track.back().centre).x, 370);
  EXPECT_GT(track.back().speed_m_s, 7);
}

}  // namespace
}  // namespace boulevard
