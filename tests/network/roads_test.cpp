#include "network/streets.hpp"

namespace boulevard {
namespace {

PlanBuilder one_lane_street(double length_m) {
  PlanBuilder builder;
  const WayId way = builder.street({kMiddle, {length_m, 0}}, {.backward_lanes = 0});
  builder.plan().ways[way].section[1].direction = Direction::kBoth;
  return builder;
}

TEST(Roads, FootwaysAloneMakeNone) {
  PlanBuilder builder;
  builder.footway({kWest, kEast});
  EXPECT_TRUE(Streets(builder.take()).junctions.empty());
}

TEST(Roads, LanesLieOnTheDrivingSideAndCountFromTheKerb) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    PlanBuilder builder(side);
    builder.street({kWest, kEast},
                   {.forward_lanes = 2, .backward_lanes = 2, .lane_width_m = 3, .parking = true});
    const Streets streets(builder.take());
    const Road& east = streets.roads[streets.road_out(kEast)];
    const double kerb_side = side == Side::kRight ? -1 : 1;
    const double road_y = streets.polyline(east.path)[0].y;
    EXPECT_NEAR(road_y + streets.lanes[east.lanes[0]].left_m, 4.5 * kerb_side, 0.01);
    EXPECT_NEAR(road_y + streets.lanes[east.lanes[1]].left_m, 1.5 * kerb_side, 0.01);
    EXPECT_GT((road_y + east.kerb_left_m) * kerb_side, 6.5);
  }
}

TEST(Roads, LikeWaysInARowAreOneStreetWhicheverWayTheyAreDrawn) {
  PlanBuilder builder;
  builder.street({kWest, kMiddle});
  builder.street({kEast, {50, 0}, kMiddle}, {.level = 1});
  const Streets streets(builder.take());
  ASSERT_EQ(streets.streets.size(), 1U);
  EXPECT_EQ(streets.streets[0].nodes.count, 4U);
  const Span<const PathPoint> east = streets.line(streets.roads[streets.road_out(kEast)].path);
  EXPECT_EQ(sample(east, 50).level, 0);
  EXPECT_EQ(sample(east, 300).level, 1);
  EXPECT_FLOAT_EQ(sample(east, 300).z_m, kLevelHeightM);
}

TEST(Roads, AFewMetresOfAnotherWidthCostNoJunction) {
  PlanBuilder builder;
  builder.street({kWest, kMiddle});
  builder.street({kMiddle, {9, 0}}, {.parking = true});
  builder.street({{9, 0}, kEast});
  EXPECT_EQ(Streets(builder.take()).streets.size(), 1U);
}

TEST(Roads, DoubledWayIsBuiltOnce) {
  PlanBuilder builder;
  builder.street({kWest, kMiddle, kEast}, {.backward_lanes = 0});
  builder.street({kEast, kMiddle, kWest});
  const Streets streets(builder.take());
  EXPECT_EQ(streets.roads.size(), 2U);
  EXPECT_TRUE(streets.warned_of("doubled_street"));
}

TEST(Roads, MoreThanEightLanesAreDroppedWithAWarning) {
  PlanBuilder builder;
  builder.street({kWest, kEast}, {.forward_lanes = 11, .backward_lanes = 0});
  const Streets streets(builder.take());
  EXPECT_EQ(streets.lanes.size(), kMostLanes);
  EXPECT_TRUE(streets.warned_of("too_many_lanes"));
}

TEST(Roads, RingThatMeetsNothingIsALoopDrivenAtFullSpeed) {
  PlanBuilder builder;
  builder.roundabout(kMiddle, 150, {});
  const Streets streets(builder.take());
  ASSERT_EQ(streets.turns.size(), 1U);
  EXPECT_EQ(streets.roads[0].part, 0U);
  EXPECT_NEAR(streets.roads[0].path.length_m + streets.turns[0].path.length_m, 300 * maths::kPi, 10);
  EXPECT_GT(streets.turns[0].speed_m_s, from_kmh(35));
}

TEST(Roads, BendIsDrivenSlowly) {
  PlanBuilder builder;
  builder.street({kWest, kMiddle, kNorth}, {.backward_lanes = 0});
  const Streets streets(builder.take());
  ASSERT_EQ(streets.slow_stretches.size(), 1U);
  EXPECT_LT(streets.slow_stretches[0].speed_m_s, from_kmh(22));
  EXPECT_NEAR((streets.slow_stretches[0].from_m + streets.slow_stretches[0].to_m) / 2, 198, 3);
}

TEST(Roads, LorryHasAHairpinToItself) {
  PlanBuilder builder;
  builder.street({kWest, kMiddle, {5, 6}, {0, 12}, {-200, 30}});
  const Streets streets(builder.take());
  EXPECT_EQ(streets.junction_near(kMiddle).arms.count, 2U);
  EXPECT_EQ(describe(body_faults(streets, kLargestLorry, kLargestCar)) + streets.faults(), "");
}

TEST(Roads, InnerLaneOfAHairpinSwingsWide) {
  PlanBuilder builder;
  builder.street({kWest, kMiddle, {2, 1}, {2.5, 3}, {1, 5}, {-200, 90}});
  EXPECT_EQ(Streets(builder.take()).faults(), "");
}

TEST(Roads, StreetOneLaneWideIsSharedInTurnsBetweenPassingPlaces) {
  const Streets streets(one_lane_street(300).take());
  EXPECT_EQ(streets.count_of(JunctionKind::kNarrows), 4U);
  for (const Road& road : streets.roads) EXPECT_GE(road.path.length_m, 12);
  const Junction& narrows = streets.junction_near({110, 0});
  ASSERT_EQ(narrows.turns.count, 2U);
  EXPECT_TRUE(streets.cars_conflict(narrows.turns[0], narrows.turns[1]));
  EXPECT_NEAR(
      nearest_on(streets.polyline(streets.turns[narrows.turns[0]].path), to_vec2(narrows.centre)).distance_m,
      0, 0.25);
  EXPECT_EQ(streets.faults(), "");
}

TEST(Roads, StreetOneLaneWideAndTooShortForPassingPlacesHasTwoTightLanes) {
  const Streets streets(one_lane_street(45).take());
  EXPECT_EQ(streets.count_of(JunctionKind::kNarrows), 0U);
  EXPECT_EQ(streets.lanes.size(), 2U);
  EXPECT_EQ(streets.faults(), "");
}

TEST(Roads, PartsAreNumberedLongestFirstAndAOneWayExitIsInNone) {
  PlanBuilder builder;
  builder.street({{0, 500}, {100, 500}});
  builder.street({kWest, kMiddle, kEast});
  builder.street({kMiddle, kSouth}, {.backward_lanes = 0});
  builder.plan().nodes[builder.node(kSouth)].map_edge = true;
  const Streets streets(builder.take());
  EXPECT_EQ(streets.roads[streets.road_out(kEast)].part, 0U);
  EXPECT_EQ(streets.roads[streets.road_near({50, 500}, kEast)].part, 1U);
  EXPECT_EQ(streets.roads[streets.road_out(kSouth)].part, kNoIndex);
  EXPECT_TRUE(streets.roads[streets.road_out(kSouth)].leaves_map);
}

TEST(Roads, KeysSurviveAnEditElsewhere) {
  PlanBuilder builder = crossroads();
  const Streets before(builder.plan());
  builder.street({kWest, {-200, 300}}, {.name = "New Street"});
  const Streets after(builder.plan());
  const Street& was = before.streets[before.roads[before.road_out(kEast)].street];
  const Street& is = after.streets[after.roads[after.road_out(kEast)].street];
  EXPECT_EQ(std::pair(was.key_way, was.key_node), std::pair(is.key_way, is.key_node));
}

}  // namespace
}  // namespace boulevard
