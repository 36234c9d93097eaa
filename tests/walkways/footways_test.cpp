#include "walkways/checks.hpp"

namespace boulevard {
namespace {

TEST(Footways, AClosedRingAloneIsWalkable) {
  PlanBuilder builder;
  builder.footway({{0, 0}, {30, 0}, {30, 30}, {0, 30}, {0, 0}}, 3.6F);
  const Network network = compile_checked(builder.take());
  ASSERT_EQ(network.walkways.size(), 2U);
  EXPECT_NEAR(total_length_m(network, WalkwayKind::kFootway), 120, 0.01);
  EXPECT_EQ(network.walkways[0].path.width_m, 3.6F);
  EXPECT_NEAR(shortest_walk_m(network, Vec2{0, 5}, Vec2{5, 0}), 10, 0.01);
}

TEST(Footways, AreCutOnlyWhereOthersMeetThem) {
  PlanBuilder builder;
  builder.footway({{0, 0}, {50, 10}, {100, 0}, {150, 10}, {200, 0}});
  builder.footway({{100, 0}, {100, -50}});
  EXPECT_EQ(compile_checked(builder.take()).walkways.size(), 3U);
}

TEST(Footways, JoinTheSidewalkOnTheirOwnSideAndCrossOnlyAtTheZebra) {
  PlanBuilder builder;
  builder.street({{-600, 0}, {0, 0}, {100, 0}, {200, 0}, {800, 0}});
  builder.footway({{0, 50}, {0, 0}});
  builder.footway({{100, 0}, {100, -50}});
  builder.crossing({200, 0}, CrossingKind::kZebra);
  const Network network = compile_checked(builder.take());
  EXPECT_NEAR(shortest_walk_m(network, Vec2{0, 50}, Vec2{100, -50}), 400, 5);
  EXPECT_NEAR(shortest_walk_m(network, Vec2{0, 50}, Vec2{-50, 4}), 96, 2);
}

TEST(Footways, DoNotCrossWhereItIsForbidden) {
  PlanBuilder builder;
  builder.street({{-500, 0}, {0, 0}, {500, 0}});
  builder.footway({{0, 50}, {0, 0}, {0, -50}});
  builder.crossing({0, 0}, CrossingKind::kForbidden);
  EXPECT_GT(shortest_walk_m(compile_checked(builder.take()), Vec2{0, 50}, Vec2{0, -50}), 1000);
}

TEST(Footways, ALockedGateStopsPeople) {
  PlanBuilder builder;
  builder.footway({{0, 0}, {50, 0}, {100, 0}});
  const NodeId gate = builder.node({50, 0});
  builder.plan().nodes[gate].barred = kWalk;
  EXPECT_EQ(shortest_walk_m(compile_checked(builder.take()), Vec2{10, 0}, Vec2{90, 0}), kNoWalkM);
}

TEST(Footways, OneThatCrossesAStreetUnjoinedGetsAnotherLevelAndAWarning) {
  PlanBuilder builder;
  builder.street({{-200, 0}, {200, 0}});
  builder.footway({{0, 50}, {0, -50}});
  const Network network = compile_checked(builder.take());
  EXPECT_NEAR(shortest_walk_m(network, Vec2{0, 50}, Vec2{0, -50}), 100, 0.5);
  EXPECT_EQ(network.points[network.walkways[foothold(network, {0, 0}).walkway].path.points][0].level, 1);
  EXPECT_EQ(count_warnings(network, "footway_crosses_unjoined"), 1U);
}

TEST(Footways, StepsFromABridgeJoinItsSidewalk) {
  PlanBuilder builder;
  builder.street({{-200, 0}, {0, 0}, {200, 0}}, {.level = 1});
  const WayId steps = builder.footway({{0, 0}, {0, 30}});
  builder.plan().ways[steps].way_class = WayClass::kSteps;
  const Network network = compile_checked(builder.take());
  EXPECT_GT(total_length_m(network, WalkwayKind::kSteps), 20);
  EXPECT_LT(shortest_walk_m(network, Vec2{0, 30}, Vec2{50, 4}), 85);
}

TEST(Footways, AWidePedestrianStreetKeepsItsWidthAwayFromTheRoad) {
  PlanBuilder builder;
  builder.street({{-200, 0}, {0, 0}, {200, 0}});
  builder.footway({{0, 0}, {0, 100}}, 10);
  const Network network = compile_checked(builder.take());
  EXPECT_EQ(network.walkways[foothold(network, {0, 50}).walkway].path.width_m, 10);
  EXPECT_EQ(count_parts(network), 1U);
}

TEST(Footways, PeoplePassABollardButNotALockedGateInAStreet) {
  for (const Modes barred : {kMotor, kWalk, static_cast<Modes>(kMotor | kWalk)}) {
    PlanBuilder builder;
    builder.street({{-100, 0}, {0, 0}, {100, 0}, {100, 100}, {-100, 100}, {-100, 0}});
    const NodeId barrier = builder.node({0, 0});
    builder.plan().nodes[barrier].barred = barred;
    const double walk_m = shortest_walk_m(compile_checked(builder.take()), Vec2{-50, 4}, Vec2{50, 4});
    EXPECT_EQ(walk_m < 120, barred == kMotor) << walk_m;
  }
}

TEST(Footways, AFewMetresOfOneJoinADeadEndToTheStreetBeyondIt) {
  for (const double apart_m : {6.0, 7.0, 8.0, 10.0}) {
    PlanBuilder builder;
    builder.street({{-100, 0}, {0, 0}, {100, 0}});
    builder.street({{0, 100}, {0, apart_m}});
    builder.footway({{0, apart_m}, {0, 0}});
    EXPECT_LT(shortest_walk_m(compile_checked(builder.take()), Vec2{4, 50}, Vec2{50, 4}), 110) << apart_m;
  }
}

TEST(Footways, AGateCloseToAJunctionShutsTheDriveAndNotTheSidewalkThatPassesIt) {
  for (const Modes barred : {kWalk, static_cast<Modes>(kMotor | kWalk)}) {
    PlanBuilder builder;
    builder.street({{-100, 0}, {0, 0}, {100, 0}, {100, 100}, {0, 100}, {0, 6}, {0, 0}});
    const NodeId gate = builder.node({0, 6});
    builder.plan().nodes[gate].barred = barred;
    const Network network = compile_checked(builder.take());
    EXPECT_GT(shortest_walk_m(network, Vec2{-20, 4}, Vec2{4, 40}), 300);
    EXPECT_LT(shortest_walk_m(network, Vec2{-40, 4}, Vec2{40, 4}), 110);
  }
}

PlanBuilder street_with_drawn_sidewalk(double y, double to_x) {
  PlanBuilder builder;
  builder.street({{0, 0}, {300, 0}});
  const WayId drawn = builder.footway({{20, y}, {to_x, y}});
  builder.plan().ways[drawn].drawn_sidewalk = true;
  return builder;
}

TEST(DrawnSidewalks, ReplaceTheStreetsOwnOnlyWhereTheyRun) {
  const Network network = compile_checked(street_with_drawn_sidewalk(7, 150).take());
  const auto kind_at = [&](Vec2 place) { return network.walkways[foothold(network, place).walkway].kind; };
  EXPECT_EQ(kind_at({80, 4}), WalkwayKind::kFootway);
  EXPECT_EQ(kind_at({80, -4}), WalkwayKind::kSidewalk);
  EXPECT_EQ(kind_at({220, 4}), WalkwayKind::kSidewalk);
  EXPECT_LT(shortest_walk_m(network, Vec2{80, 7}, Vec2{220, 4}), 146);
}

TEST(DrawnSidewalks, OneDrawnInTheLaneIsPushedAsideAtFullWidth) {
  const Network network = compile_checked(street_with_drawn_sidewalk(2.2, 280).take());
  const Foothold found = foothold(network, {150, 2.2});
  EXPECT_EQ(network.walkways[found.walkway].kind, WalkwayKind::kFootway);
  EXPECT_EQ(network.walkways[found.walkway].path.width_m, 2);
  EXPECT_NEAR(found.place.at.y, 4.2, 0.3);
}

TEST(DrawnSidewalks, AreJoinedByTheCrossingThatIsDrawnBetweenThem) {
  PlanBuilder builder;
  builder.street({{-200, 0}, {0, 0}, {200, 0}}, {.sidewalk_m = 0});
  for (const double y : {-7.0, 7.0}) builder.footway({{-200, y}, {0, y}, {200, y}});
  builder.footway({{0, -7}, {0, 0}, {0, 7}});
  builder.crossing({0, 0}, CrossingKind::kZebra);
  const Network network = compile_checked(builder.take());
  ASSERT_EQ(network.crossings.size(), 1U);
  EXPECT_EQ(network.crossings[0].kind, CrossingKind::kZebra);
  EXPECT_NEAR(shortest_walk_m(network, Vec2{-50, 7}, Vec2{-50, -7}), 114, 3);
}

}  // namespace
}  // namespace boulevard
