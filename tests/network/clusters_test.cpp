#include "base/error.hpp"
#include "network/streets.hpp"
#include "support/messages.hpp"

namespace boulevard {
namespace {

constexpr WayId kEastbound(0);
constexpr WayId kWestbound(1);
constexpr WayId kFromSouth(2);
constexpr WayId kOverMedian(3);
constexpr WayId kToNorth(4);

/// A divided road from west to east, and a street across it.
PlanBuilder divided_crossroads(double median_m) {
  const StreetSpec carriageway = {.forward_lanes = 2, .backward_lanes = 0, .way_class = WayClass::kPrimary};
  const double y = median_m / 2;
  PlanBuilder builder;
  builder.street({{-200, -y}, {0, -y}, {200, -y}}, carriageway);
  builder.street({{200, y}, {0, y}, {-200, y}}, carriageway);
  builder.street({kSouth, {0, -y}});
  builder.street({{0, -y}, {0, y}});
  builder.street({{0, y}, kNorth});
  return builder;
}

PlanBuilder roundabout_of(double radius_m, Side side = Side::kRight) {
  PlanBuilder builder(side);
  const std::vector<Vec2> ends = {kEast, kNorth, kWest, kSouth};
  const std::vector<Vec2> entries = builder.roundabout(kMiddle, radius_m, ends);
  for (size_t k = 0; k < ends.size(); ++k) builder.street({ends[k], entries[k]});
  return builder;
}

/// Whether the way straight on from the west passes the centre on the driving side, and how far from it.
double passes_centre_by_m(const Streets& streets) {
  const Nearest nearest =
      nearest_on(streets.polyline(streets.turns[streets.turn_via_origin(kWest, kEast)].path), kMiddle);
  return nearest.on_left == (streets.driving_side == Side::kRight) ? nearest.distance_m : -nearest.distance_m;
}

TEST(Clusters, CrossingOfADividedRoadIsOneJunctionWithItsTurnsBack) {
  PlanBuilder builder = divided_crossroads(22);
  builder.control({0, 11}, Control::kSignal);
  const Streets streets(builder.take());
  const Junction& junction = streets.junction_near(kMiddle);
  EXPECT_EQ(junction.arms.count, 6U);
  EXPECT_EQ(junction.kind, JunctionKind::kSignal);
  EXPECT_EQ(streets.roads[streets.road_in(kWest)].movements.count, 4U);
  EXPECT_EQ(streets.movements[streets.movement_via_origin(kWest, kWest)].bearing, Bearing::kBack);
  EXPECT_FALSE(streets.movement_via_origin(kSouth, kSouth));
  EXPECT_EQ(streets.faults(), "");
}

TEST(Clusters, BanByWayOfTheMedianRemovesOnlyThatMovement) {
  PlanBuilder builder = divided_crossroads(16);
  builder.plan().restrictions.push_back({1, kEastbound, builder.node({0, -8}), {kOverMedian}, kWestbound});
  const Streets streets(builder.take());
  EXPECT_FALSE(streets.movement_via_origin(kWest, kWest));
  EXPECT_TRUE(streets.movement_via_origin(kWest, kNorth));
  EXPECT_TRUE(streets.movement_via_origin(kSouth, kWest));
  EXPECT_TRUE(streets.bans.empty());
}

TEST(Clusters, BanByWayOfAWholeRoadIsASequenceOfMovements) {
  PlanBuilder builder = divided_crossroads(120);
  builder.plan().restrictions.push_back({1, kEastbound, builder.node({0, -60}), {kOverMedian}, kWestbound});
  const Streets streets(builder.take());
  ASSERT_EQ(streets.bans.size(), 1U);
  const Span<const MovementId> sequence = streets.banned_movements[streets.bans[0].movements];
  ASSERT_EQ(sequence.size(), 2U);
  EXPECT_TRUE(streets.movements[sequence[0]].starts_ban);
  EXPECT_EQ(streets.movements[sequence[0]].from, streets.road_near({-100, -60}, kEast));
  EXPECT_EQ(streets.movements[sequence[1]].to, streets.road_near({-100, 60}, kWest));
}

TEST(Clusters, BanReachesThroughACrossingOnItsViaRoad) {
  PlanBuilder builder = divided_crossroads(120);
  std::vector<NodeId>& nodes = builder.plan().ways[kOverMedian].nodes;
  nodes.insert(nodes.begin() + 1, builder.node(kMiddle));
  builder.crossing(kMiddle, CrossingKind::kZebra);
  builder.plan().restrictions.push_back({1, kEastbound, builder.node({0, -60}), {kOverMedian}, kWestbound});
  const Streets streets(builder.take());
  ASSERT_EQ(streets.bans.size(), 1U);
  EXPECT_EQ(streets.bans[0].movements.count, 3U);
}

TEST(Clusters, OnlyStraightOnBindsCarsAndSparesBuses) {
  PlanBuilder builder = divided_crossroads(16);
  builder.plan().restrictions.push_back(
      {1, kFromSouth, builder.node({0, -8}), {kOverMedian}, kToNorth, true, kCar});
  const Streets streets(builder.take());
  EXPECT_EQ(streets.movements[streets.movement_via_origin(kSouth, kNorth)].modes, kMotor);
  EXPECT_EQ(streets.movements[streets.movement_via_origin(kSouth, kEast)].modes, kBus);
  EXPECT_EQ(streets.movements[streets.movement_via_origin(kSouth, kWest)].modes, kBus);
}

TEST(Clusters, RestrictionWhoseWaysDoNotMeetIsReported) {
  PlanBuilder builder = divided_crossroads(16);
  builder.plan().restrictions.push_back({1, kFromSouth, builder.node({0, -8}), {}, kToNorth});
  EXPECT_TRUE(Streets(builder.take()).warned_of("restriction_off_streets"));
}

TEST(Clusters, StaggeredSideStreetsAreOneJunction) {
  PlanBuilder builder;
  builder.street({kWest, {-5, 0}, {5, 0}, kEast});
  builder.street({{-5, 0}, {-5, 200}});
  builder.street({{5, 0}, {5, -200}});
  const Streets streets(builder.take());
  EXPECT_EQ(streets.junction_near(kMiddle).turns.count, 12U);
  EXPECT_EQ(streets.faults(), "");
}

TEST(Clusters, RowOfDrivewaysDoesNotBecomeOneVastJunction) {
  PlanBuilder builder;
  std::vector<Vec2> line = {kWest};
  for (int k = 0; k < 12; ++k) {
    line.push_back({-100.0 + 17 * k, 0});
    builder.street({line.back(), line.back() + Vec2{0, 60}},
                   {.way_class = WayClass::kService, .verges = true});
  }
  line.push_back(kEast);
  builder.street(line);
  const Streets streets(builder.take());
  for (const Junction& junction : streets.junctions) EXPECT_LE(junction.arms.count, 4U);
  EXPECT_EQ(streets.faults(), "");
}

PlanBuilder comb_of_aisles(int count) {
  PlanBuilder builder;
  std::vector<Vec2> line = {kWest};
  for (int k = 0; k < count; ++k) {
    line.push_back({7.0 * k, 0});
    builder.street({line.back(), line.back() + Vec2{0, 60}},
                   {.way_class = WayClass::kService, .sidewalk_m = 0});
  }
  line.push_back(line.back() + kEast);
  builder.street(line);
  return builder;
}

TEST(SlowClusters, MinorStreetsBeyondWhatAJunctionCanHaveAreLeftOut) {
  const Streets streets(comb_of_aisles(40).take());
  EXPECT_EQ(streets.junction_near({140, 0}).arms.count, 28U);
  EXPECT_TRUE(streets.movement_between(streets.road_in(kWest), streets.road_near({400, 0}, kEast)));
  EXPECT_TRUE(streets.warned_of("junction_too_large"));
}

TEST(Clusters, HundredsOfStreetsPackedIntoOneJunctionAreRefused) {
  EXPECT_THROW(Streets(comb_of_aisles(600).take()), InputError);
}

TEST(Clusters, JunctionOfThousandsOfTurnsIsRefused) {
  PlanBuilder builder;
  for (int k = 0; k < 24; ++k) {
    builder.street({kMiddle, rotated({75, 0}, k * maths::kPi / 12)},
                   {.forward_lanes = 4, .backward_lanes = 4});
  }
  EXPECT_TRUE(mentions(refusal_of([&] { Streets(builder.take()); }), "more than 2000 turns"));
}

TEST(Roundabouts, LargeOneKeepsItsRingAsRoads) {
  const Streets streets(roundabout_of(18).take());
  EXPECT_EQ(std::count_if(streets.roads.begin(), streets.roads.end(),
                          [](const Road& road) { return road.roundabout; }),
            4);
  for (const Arm& arm : streets.arms) {
    if (arm.in && streets.roads[arm.in].roundabout) {
      EXPECT_EQ(arm.crossing, CrossingKind::kNone);
    }
  }
  EXPECT_EQ(streets.faults(), "");
}

TEST(Roundabouts, SmallOneIsOneJunctionWhoseTurnsGoRoundTheIsland) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    const Streets streets(roundabout_of(8, side).take());
    EXPECT_EQ(streets.junction_near(kMiddle).kind, JunctionKind::kMiniRoundabout);
    EXPECT_EQ(streets.junction_near(kMiddle).turns.count, 16U);
    EXPECT_NEAR(passes_centre_by_m(streets), 8, 0.7);
    EXPECT_EQ(streets.faults(), "");
  }
}

TEST(Roundabouts, NoTurnCutsOverTheIslandToSpareATightEntry) {
  PlanBuilder builder;
  const std::vector<Vec2> entries = builder.roundabout(kMiddle, 10, {kWest, kEast, kNorth});
  builder.street({kWest, entries[0]});
  builder.street({kNorth, entries[2]});
  // These two meet the ring against its direction.
  builder.street({{16, 200}, {16, 14}, entries[1]}, {.backward_lanes = 0});
  builder.street({entries[1], {16, -14}, {16, -200}}, {.backward_lanes = 0});
  const Streets streets(builder.take());
  for (const Turn& turn : streets.turns)
    EXPECT_GT(nearest_on(streets.polyline(turn.path), kMiddle).distance_m, 7);
}

TEST(Roundabouts, OneMappedAsANodeIsDrivenRoundToo) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    PlanBuilder builder = crossroads({}, {}, side);
    builder.control(kMiddle, Control::kMiniRoundabout);
    const Streets streets(builder.take());
    EXPECT_EQ(streets.junction_near(kMiddle).kind, JunctionKind::kMiniRoundabout);
    EXPECT_TRUE(streets.movement_via_origin(kWest, kWest));
    EXPECT_GT(passes_centre_by_m(streets), 2.4);
    EXPECT_EQ(streets.faults(), "");
  }
}

}  // namespace
}  // namespace boulevard
