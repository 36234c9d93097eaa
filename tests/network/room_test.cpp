#include "network/streets.hpp"

namespace boulevard {
namespace {

const StreetSpec kCarriageway = {.forward_lanes = 2, .backward_lanes = 0, .sidewalk_m = 0};

TEST(Room, CarriagewaysDrawnTooCloseAreNarrowedAndMovedApart) {
  PlanBuilder builder;
  builder.street({{-200, -1}, {200, -1}}, kCarriageway);
  builder.street({{200, 1}, {-200, 1}}, kCarriageway);
  const Streets streets(builder.take());
  EXPECT_EQ(describe(body_faults(streets, kLargestLorry, kLargestLorry)), "");
  EXPECT_LT(streets.lanes[0].width_m, kCarriageway.lane_width_m);
  EXPECT_TRUE(streets.warned_of("street_moved"));
}

TEST(Room, OpposedWaysOnTheSameNodesEachKeepToTheDrivingSide) {
  PlanBuilder builder;
  builder.street({{-300, 0}, kWest});
  builder.street({kWest, kEast}, kCarriageway);
  builder.street({kEast, kWest}, kCarriageway);
  builder.street({kEast, {300, 0}});
  const Streets streets(builder.take());
  EXPECT_LT(nearest_on(streets.polyline(streets.roads[streets.road_near(kMiddle, kEast)].path), kMiddle).at.y,
            -2);
  EXPECT_EQ(describe(body_faults(streets, kLargestCar, kLargestCar)), "");
}

TEST(Room, StreetsOnDifferentLevelsStayWhereTheyAreDrawn) {
  PlanBuilder builder;
  builder.street({kWest, kEast});
  builder.street({{-200, 1}, {200, 1}}, {.level = -1});
  const Streets streets(builder.take());
  for (const Street& street : streets.streets) EXPECT_EQ(street.centre.points.count, 2U);
  EXPECT_TRUE(streets.warnings.groups().empty());
}

TEST(Room, LesserOfTwoStreetsThatCrossWithNoNodeIsLifted) {
  PlanBuilder builder;
  builder.street({kSouth, kNorth});
  builder.street({kWest, kEast}, {.way_class = WayClass::kPrimary});
  const Streets streets(builder.take());
  const Path& north = streets.roads[streets.road_out(kNorth)].path;
  EXPECT_EQ(sample(streets.line(north), north.length_m / 2).level, 1);
  EXPECT_EQ(sample(streets.line(north), 20).level, 0);
  EXPECT_TRUE(streets.warned_of("streets_cross_without_node"));
  EXPECT_EQ(streets.faults(), "");
}

TEST(Room, ThreeStreetsThatCrossAtOnePlaceGetThreeLevels) {
  PlanBuilder builder;
  builder.street({kSouth, kNorth});
  builder.street({kWest, kEast});
  builder.street({{-200, -20}, {200, 22}});
  EXPECT_EQ(Streets(builder.take()).faults(), "");
}

TEST(Room, StreetThatCrossesSeveralWithNoNodeIsClearOfEach) {
  // At some of these spacings, the lift over one street ends in the middle of the next.
  for (int apart_m = 8; apart_m <= 24; apart_m += 2) {
    PlanBuilder builder;
    builder.street({kSouth, kNorth}, {.way_class = WayClass::kSecondary});
    for (const int k : {0, 1, 2}) {
      const Vec2 shift = {0, 1.0 * k * apart_m};
      builder.street({kWest + shift, kEast + shift},
                     {.way_class = k == 1 ? WayClass::kResidential : WayClass::kPrimary});
    }
    EXPECT_EQ(Streets(builder.take()).faults(), "") << apart_m;
  }
}

TEST(Room, LorryThatChangesLanesWhereAStreetWidensMissesTheCarsBesideIt) {
  PlanBuilder builder;
  builder.street({kWest, kMiddle}, {.forward_lanes = 2, .backward_lanes = 0, .lane_width_m = 2.75F});
  builder.street({kMiddle, {35, 0}},
                 {.forward_lanes = 2, .backward_lanes = 0, .lane_width_m = 2.75F, .parking = true});
  EXPECT_EQ(describe(body_faults(Streets(builder.take()), kLargestLorry, kLargestCar)), "");
}

TEST(Room, BridgeDrawnShorterThanTheStreetBeneathSpansItAll) {
  PlanBuilder builder;
  builder.street({kWest, kEast}, {.forward_lanes = 3, .backward_lanes = 3});
  builder.street({kSouth, {0, -3}});
  builder.street({{0, -3}, {0, 3}}, {.level = 1});
  builder.street({{0, 3}, kNorth});
  EXPECT_EQ(Streets(builder.take()).faults(), "");
}

TEST(Room, DeadEndBacksAwayFromTheStreetThatItAlmostMeets) {
  PlanBuilder builder;
  builder.street({kWest, kEast});
  builder.street({kNorth, {0, 1}});
  EXPECT_EQ(Streets(builder.take()).faults(), "");
}

TEST(Room, SharpForkIsClearOfItselfWithoutAVastJunction) {
  for (const double spread_m : {8.0, 20.0, 40.0, 80.0}) {
    PlanBuilder builder;
    builder.street({kWest, kMiddle, kEast}, {.forward_lanes = 3, .backward_lanes = 0});
    builder.street({kMiddle, {200, -spread_m}}, {.backward_lanes = 0});
    const Streets streets(builder.take());
    EXPECT_EQ(streets.faults(), "") << spread_m;
    for (const Turn& turn : streets.turns) EXPECT_LT(turn.path.length_m, 60) << spread_m;
  }
}

}  // namespace
}  // namespace boulevard
