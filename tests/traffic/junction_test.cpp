#include "traffic/watch.hpp"

namespace boulevard {

using scenes::kEast;
using scenes::kNorth;
using scenes::kSouth;
using scenes::kWest;

namespace {

/// A car that starts from rest 60 m before the junction.
AgentId approach(TrafficRig& rig, Vec2 from, Vec2 to) {
  const RoadId in = rig.inward(from);
  return rig.drive(rig.route(in, rig.outward(to), rig.network->roads[in].path.length_m - 60));
}

}  // namespace

TEST(Junction, TheMinorRoadGivesWayAndTheMainRoadDoesNotSlow) {
  TrafficRig rig(scenes::crossroads({}));
  const AgentId minor = approach(rig, kSouth, kNorth);
  const AgentId main = approach(rig, kWest, kEast);
  Watch watch(rig);
  watch.drain(100);
  EXPECT_LT(passed_at(rig, main), passed_at(rig, minor));
  EXPECT_GT(watch.slowest_m_s(main, 20), 9);
}

TEST(Junction, EqualsGiveWayToTheRight) {
  TrafficRig rig(scenes::crossroads({.main = {}}));
  const AgentId from_left = approach(rig, kWest, kEast);
  const AgentId from_right = approach(rig, kSouth, kNorth);
  Watch watch(rig);
  watch.drain(100);
  EXPECT_LT(watch.slowest_m_s(from_left, 20), watch.slowest_m_s(from_right, 20) - 1);
  EXPECT_EQ(rig.log.arrived.front().agent, from_right);
}

TEST(Junction, FourEqualsWhoEachGiveWayToTheNextAllGetThrough) {
  TrafficRig rig(scenes::crossroads({.main = {}}));
  for (const Vec2 from : {kWest, kSouth, kEast, kNorth}) approach(rig, from, -from);
  Watch(rig).drain(80);
}

TEST(Junction, AStopSignStopsALoneCarAndAGiveWaySignDoesNot) {
  for (const Control sign : {Control::kStop, Control::kGiveWay}) {
    TrafficRig rig(scenes::crossroads({.minor_sign = sign}));
    const AgentId car = approach(rig, kSouth, kNorth);
    float slowest_m_s = 100;
    rig.run(100, [&] {
      for (const Pose& pose : rig.motion.poses()) {
        if (length(to_vec2(pose.centre)) < 20) slowest_m_s = std::min(slowest_m_s, pose.speed_m_s);
      }
    });
    EXPECT_LT(passed_at(rig, car), rig.motion.now());
    EXPECT_EQ(slowest_m_s < 1, sign == Control::kStop);
  }
}

TEST(Junction, AnAllWayStopGoesByOrderOfArrival) {
  TrafficRig rig(scenes::crossroads({.control = Control::kAllWayStop}));
  const AgentId first = approach(rig, kNorth, kSouth);
  rig.run(2);
  const AgentId second = approach(rig, kWest, kEast);
  Watch watch(rig);
  watch.drain(100);
  EXPECT_LT(passed_at(rig, first), passed_at(rig, second));
  EXPECT_LT(watch.slowest_m_s(second, 20), 1.5F);
}

TEST(Junction, ADriverWhoHasWaitedLongIsLetIn) {
  TrafficRig rig(scenes::crossroads({}));
  rig.add_stream(rig.inward(kWest), rig.outward(kEast), 2500);
  rig.add_stream(rig.inward(kEast), rig.outward(kWest), 2500);
  rig.run(60);
  const AgentId minor = approach(rig, kSouth, kNorth);
  Watch(rig).run(90);
  EXPECT_GT(passed_at(rig, minor), ticks_of(100));
  EXPECT_LT(passed_at(rig, minor), ticks_of(150));
}

TEST(Junction, ATurnAcrossOncomingTrafficWaitsInside) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    TrafficRig rig(scenes::crossroads({.driving_side = side}));
    rig.add_stream(rig.inward(kEast), rig.outward(kWest), 2500);
    rig.run(50);
    const AgentId turner = approach(rig, kWest, side == Side::kRight ? kNorth : kSouth);
    Watch watch(rig);
    watch.run(25);
    EXPECT_LT(passed_at(rig, turner), rig.motion.now());
    EXPECT_LT(watch.tracks.at(turner.index).back().speed_m_s, 0.5F);
    EXPECT_LT(length(to_vec2(watch.tracks.at(turner.index).back().centre)), 10);
  }
}

TEST(Roundabout, EntryYieldsToTheRing) {
  TrafficRig rig(scenes::roundabout());
  rig.add_stream(rig.inward(kWest), rig.outward(kNorth), 800);
  rig.add_stream(rig.inward(kSouth), rig.outward(kEast), 500);
  Watch watch(rig);
  watch.run(600);
  int stood_at_entry = 0;
  int stood_on_ring = 0;
  for (const auto& [agent, track] : watch.tracks) {
    if (watch.slowest_m_s(AgentId(agent), 35) < 1)
      ++(track.front().heading.y > 0.5F ? stood_at_entry : stood_on_ring);
  }
  EXPECT_GT(stood_at_entry, 20);
  EXPECT_LT(stood_on_ring, stood_at_entry / 4);
}

TEST(Signal, NobodyEntersOnRed) {
  TrafficRig rig(scenes::crossroads({.control = Control::kSignal}), {.fixed_time_signals = true});
  rig.add_stream(rig.inward(kWest), rig.outward(kEast), 700);
  rig.run(1200);
  const Signal& signal = rig.network->signals.front();
  const auto& phases = rig.network->signal_phases;
  ASSERT_EQ(phases.size(), 2U);
  const double cycle_s = phases[0].fixed_s + phases[1].fixed_s + 2 * (signal.amber_s + signal.clearance_s);
  const std::vector<double> passings_s = rig.passings_s(rig.inward(kWest));
  ASSERT_GT(passings_s.size(), 150U);
  for (const double at_s : passings_s)
    EXPECT_LE(std::fmod(at_s, cycle_s), phases[0].fixed_s + signal.amber_s + kBeatS);
}

TEST(Signal, AnActuatedGreenStaysWhileNobodyElseWaitsAndThenChanges) {
  TrafficRig rig(scenes::crossroads({.control = Control::kSignal}));
  rig.add_stream(rig.inward(kWest), rig.outward(kEast), 300);
  rig.run(300);
  for (const Arrived& arrival : rig.log.arrived) EXPECT_LT(rig.delay_s(arrival), 12);
  const AgentId side = approach(rig, kSouth, kNorth);
  rig.run(40);
  EXPECT_LT(passed_at(rig, side), rig.motion.now());
}

TEST(Signal, ATurnAcrossTwoLanesFromItsOwnLaneGetsAProtectedPhase) {
  const StreetSpec avenue = {.forward_lanes = 3, .backward_lanes = 3, .way_class = WayClass::kPrimary};
  PlanBuilder builder;
  const WayId west = builder.street({kWest, {0, 0}}, avenue);
  builder.street({{0, 0}, kEast}, avenue);
  builder.street({kSouth, {0, 0}, kNorth});
  builder.control({0, 0}, Control::kSignal);
  scenes::mark_edges(builder, {kWest, kEast, kNorth});
  builder.plan().ways[west].section[4].arrows = kArrowLeft;
  TrafficRig rig(builder.take());
  EXPECT_EQ(rig.network->signals.front().phases.count, 3U);
  rig.add_stream(rig.inward(kEast), rig.outward(kWest), 3000);
  rig.add_stream(rig.inward(kWest), rig.outward(kNorth), 200);
  Watch(rig).run(400);
  EXPECT_GT(rig.passings_s(rig.outward(kNorth)).size(), 12U);
}

struct Layout {
  const char* name;
  StreetPlan (*plan)();
};

class SlowOverloadedJunction : public testing::TestWithParam<Layout> {};

TEST_P(SlowOverloadedJunction, ClearsWithNobodyTouched) {
  TrafficRig rig(GetParam().plan());
  load_every_turn(rig, 250, 0.1F);
  Watch watch(rig);
  watch.run(300);
  watch.drain(1500);
}

const StreetSpec kAvenue = {.forward_lanes = 2, .backward_lanes = 2, .way_class = WayClass::kPrimary};
INSTANTIATE_TEST_SUITE_P(
    Each, SlowOverloadedJunction,
    testing::Values(
        Layout{"Priority", [] { return scenes::crossroads({}); }},
        Layout{"Equals", [] { return scenes::crossroads({.main = {}}); }},
        Layout{"AllWayStop", [] { return scenes::crossroads({.control = Control::kAllWayStop}); }},
        Layout{"MiniRoundabout", [] { return scenes::crossroads({.control = Control::kMiniRoundabout}); }},
        Layout{"Signal", [] { return scenes::crossroads({.main = kAvenue, .control = Control::kSignal}); }},
        Layout{"LeftHandSignal",
               [] {
                 return scenes::crossroads({kAvenue, kAvenue, Control::kSignal, {}, Side::kLeft});
               }},
        Layout{"Roundabout", scenes::roundabout}),
    [](const auto& layout) { return layout.param.name; });

}  // namespace boulevard
