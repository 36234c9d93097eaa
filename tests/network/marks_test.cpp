#include "network/streets.hpp"

namespace boulevard {
namespace {

/// A crossroads with a node on each arm, `before_m` from the middle.
PlanBuilder crossroads_with_nodes(double before_m, const StreetSpec& spec = {}) {
  PlanBuilder builder;
  builder.street({kWest, {-before_m, 0}, kMiddle, {before_m, 0}, kEast}, spec);
  builder.street({kSouth, {0, -before_m}, kMiddle, {0, before_m}, kNorth}, spec);
  return builder;
}

double stop_line_x(const Streets& streets) {
  return streets.polyline(streets.roads[streets.road_in(kWest)].path).back().x;
}

TEST(Signals, FourAtTheStopLinesAreOneSignalledJunction) {
  PlanBuilder builder = crossroads_with_nodes(15);
  for (const Vec2 end : {kEast, kNorth, kWest, kSouth}) builder.control(unit(end) * 15.0, Control::kSignal);
  const Streets streets(builder.take());
  EXPECT_EQ(streets.junctions.size(), 5U);
  EXPECT_EQ(streets.junction_near(kMiddle).kind, JunctionKind::kSignal);
  EXPECT_EQ(streets.arm_of(streets.road_in(kWest)).crossing, CrossingKind::kSignal);
}

TEST(Signals, SignalledCrossingJoinsANearJunctionAndNotAFarOne) {
  for (const double before_m : {22.0, 60.0}) {
    PlanBuilder builder = crossroads_with_nodes(before_m);
    builder.control(kMiddle, Control::kSignal);
    builder.crossing({-before_m, 0}, CrossingKind::kSignal);
    EXPECT_EQ(Streets(builder.take()).count_of(JunctionKind::kSignal), before_m < 25 ? 1U : 2U);
  }
}

TEST(Signals, OneBeforeAMidBlockCrossingGuardsIt) {
  PlanBuilder builder;
  builder.street({kWest, {-6, 0}, kMiddle, {6, 0}, kEast});
  builder.control({-6, 0}, Control::kSignal, Direction::kForward);
  builder.control({6, 0}, Control::kSignal, Direction::kBackward);
  builder.crossing(kMiddle, CrossingKind::kZebra);
  const Streets streets(builder.take());
  EXPECT_EQ(streets.junctions.size(), 3U);
  EXPECT_EQ(streets.junction_near(kMiddle).kind, JunctionKind::kSignal);
}

TEST(Signs, OneOnAnApproachFacesThatArmAlone) {
  PlanBuilder builder = crossroads_with_nodes(10);
  builder.control({0, -10}, Control::kStop);
  builder.control({0, 10}, Control::kGiveWay, Direction::kBackward);
  const Streets streets(builder.take());
  EXPECT_EQ(streets.arm_of(streets.road_in(kSouth)).sign, Control::kStop);
  EXPECT_EQ(streets.arm_of(streets.road_in(kNorth)).sign, Control::kGiveWay);
  EXPECT_EQ(streets.arm_of(streets.road_in(kWest)).sign, Control::kNone);
}

TEST(Signs, OneThatFacesAwayFromAJunctionIsNotItsOwn) {
  PlanBuilder builder = crossroads_with_nodes(10);
  builder.control({0, 10}, Control::kStop, Direction::kForward);
  const Streets streets(builder.take());
  EXPECT_EQ(streets.arm_of(streets.road_in(kNorth)).sign, Control::kNone);
  EXPECT_TRUE(streets.warned_of("sign_without_junction"));
}

TEST(Signs, StopOnTheJunctionFacesTheLesserStreetOrAllAmongEquals) {
  PlanBuilder unequal = crossroads({.way_class = WayClass::kPrimary});
  unequal.control(kMiddle, Control::kStop);
  const Streets streets(unequal.take());
  EXPECT_EQ(streets.arm_of(streets.road_in(kSouth)).sign, Control::kStop);
  EXPECT_EQ(streets.arm_of(streets.road_in(kWest)).sign, Control::kNone);
  PlanBuilder equal = crossroads();
  equal.control(kMiddle, Control::kStop);
  EXPECT_EQ(Streets(equal.take()).junction_near(kMiddle).kind, JunctionKind::kAllWayStop);
}

TEST(ArmCrossings, EveryArmHasOneUnlessItIsForbidden) {
  PlanBuilder builder = crossroads_with_nodes(8);
  builder.crossing({-8, 0}, CrossingKind::kForbidden);
  const Streets streets(builder.take());
  EXPECT_EQ(streets.arm_of(streets.road_in(kWest)).crossing, CrossingKind::kForbidden);
  EXPECT_EQ(streets.arm_of(streets.road_in(kEast)).crossing, CrossingKind::kUnmarked);
}

TEST(ArmCrossings, ZebraNearAJunctionLiesBeyondItsStopLine) {
  PlanBuilder builder = crossroads_with_nodes(13);
  builder.crossing({-13, 0}, CrossingKind::kZebra);
  const Streets streets(builder.take());
  const Arm& arm = streets.arm_of(streets.road_in(kWest));
  EXPECT_EQ(streets.junctions.size(), 5U);
  EXPECT_EQ(arm.crossing, CrossingKind::kZebra);
  EXPECT_NEAR(stop_line_x(streets) + arm.crossing_width_m / 2, -13, 0.01);
}

TEST(ArmCrossings, MidBlockZebraIsAJunctionOfTwoArmsThatTrafficPassesAtSpeed) {
  PlanBuilder builder;
  builder.street({kWest, kMiddle, kEast});
  builder.crossing(kMiddle, CrossingKind::kZebra);
  const Streets streets(builder.take());
  const Arm& arm = streets.arm_of(streets.road_in(kWest));
  EXPECT_EQ(arm.crossing, CrossingKind::kZebra);
  EXPECT_EQ(streets.arm_of(streets.road_in(kEast)).crossing, CrossingKind::kNone);
  EXPECT_NEAR(stop_line_x(streets), -arm.crossing_width_m / 2, 0.01);
  EXPECT_FLOAT_EQ(streets.turns[streets.turn_via_origin(kWest, kEast)].speed_m_s, from_kmh(50));
  EXPECT_TRUE(streets.conflicts[streets.turns[streets.turn_via_origin(kWest, kEast)].conflicts].empty());
}

TEST(ArmCrossings, FootwayMakesOneWhereItCrossesAndNotWhereItEndsAtASidewalk) {
  PlanBuilder builder;
  builder.street({kWest, {-100, 0}, {100, 0}, kEast});
  builder.footway({{-100, -50}, {-100, 0}, {-100, 50}});
  builder.footway({{100, 0}, {100, 50}});
  const Streets streets(builder.take());
  ASSERT_EQ(streets.junctions.size(), 3U);
  EXPECT_NEAR(to_vec2(streets.junction_near({-100, 0}).centre).x, -100, 0.01);
}

}  // namespace
}  // namespace boulevard
