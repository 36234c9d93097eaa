#include "network/streets.hpp"
#include "network/streets/unfold.hpp"

namespace boulevard {
namespace {

const StreetSpec kAvenue = {.forward_lanes = 3, .backward_lanes = 3, .way_class = WayClass::kPrimary};

/// The lanes that cars may take from the west to a place, as bits from the kerb.
int lanes_from_west(const Streets& streets, Vec2 to) {
  return streets.movements[streets.movement_via_origin(kWest, to)].car_lanes;
}

/// The eastbound lanes of an avenue's section in right-hand traffic, from the kerb.
Strip& eastbound_lane(PlanBuilder& builder, size_t lane) {
  CrossSection& section = builder.plan().ways[0].section;
  return section[section.size() - 2 - lane];
}

PlanBuilder approach_to_crossroads() {
  PlanBuilder builder;
  builder.street({kWest, kMiddle}, kAvenue);
  builder.street({kMiddle, kEast}, kAvenue);
  builder.street({kSouth, kMiddle, kNorth});
  return builder;
}

TEST(Turns, CrossroadsHasEveryMovementButTurningBack) {
  const Streets streets(crossroads().take());
  EXPECT_EQ(streets.junction_near(kMiddle).turns.count, 12U);
  EXPECT_EQ(streets.movements[streets.movement_via_origin(kWest, kNorth)].bearing, Bearing::kLeft);
  EXPECT_EQ(streets.movements[streets.movement_via_origin(kWest, kEast)].bearing, Bearing::kThrough);
  EXPECT_NEAR(streets.movements[streets.movement_via_origin(kWest, kSouth)].angle_deg, -90, 0.1);
  EXPECT_EQ(describe(body_faults(streets, kLargestLorry, kLargestLorry)) + streets.faults(), "");
}

TEST(Turns, TighterOnesAreSlower) {
  const Streets streets(crossroads().take());
  const auto speed_kmh = [&](Vec2 to) {
    return to_kmh(streets.turns[streets.turn_via_origin(kWest, to)].speed_m_s);
  };
  EXPECT_NEAR(speed_kmh(kEast), 50, 0.1);
  EXPECT_NEAR(speed_kmh(kNorth), 18, 2);
  EXPECT_NEAR(speed_kmh(kSouth), 14, 2);
}

TEST(Turns, WithoutArrowsEachSideTurnsFromItsOwnLane) {
  const Streets right(crossroads(kAvenue).take());
  EXPECT_EQ(lanes_from_west(right, kSouth), 0b001);
  EXPECT_EQ(lanes_from_west(right, kEast), 0b111);
  EXPECT_EQ(lanes_from_west(right, kNorth), 0b100);
  const Streets left(crossroads(kAvenue, {}, Side::kLeft).take());
  EXPECT_EQ(lanes_from_west(left, kNorth), 0b001);
  EXPECT_EQ(lanes_from_west(left, kSouth), 0b100);
}

TEST(Turns, LaneThatDoesNotGoOnBecomesATurningLane) {
  PlanBuilder builder;
  builder.street({kWest, kMiddle}, {.forward_lanes = 2});
  builder.street({kMiddle, kEast});
  builder.street({kSouth, kMiddle, kNorth});
  const Streets streets(builder.take());
  EXPECT_EQ(lanes_from_west(streets, kEast), 0b01);
  EXPECT_EQ(lanes_from_west(streets, kNorth), 0b10);
}

TEST(Turns, ArrowsDecide) {
  PlanBuilder builder = approach_to_crossroads();
  eastbound_lane(builder, 0).arrows = kArrowRight;
  eastbound_lane(builder, 1).arrows = kArrowThrough | kArrowLeft;
  eastbound_lane(builder, 2).arrows = kArrowLeft;
  const Streets streets(builder.take());
  EXPECT_EQ(lanes_from_west(streets, kSouth), 0b001);
  EXPECT_EQ(lanes_from_west(streets, kEast), 0b010);
  EXPECT_EQ(lanes_from_west(streets, kNorth), 0b110);
  EXPECT_EQ(streets.faults(), "");
}

TEST(Turns, ArrowsThatGoOnBeyondAJunctionAreForALaterOne) {
  PlanBuilder builder = crossroads(kAvenue);
  eastbound_lane(builder, 2).arrows = kArrowLeft;
  EXPECT_EQ(lanes_from_west(Streets(builder.take()), kEast), 0b111);
}

TEST(Turns, CarsTurnAcrossABusLaneAndStayOutOfIt) {
  PlanBuilder builder = approach_to_crossroads();
  eastbound_lane(builder, 0).modes = kBus;
  const Streets streets(builder.take());
  EXPECT_EQ(lanes_from_west(streets, kSouth), 0b010);
  EXPECT_EQ(lanes_from_west(streets, kEast), 0b110);
  EXPECT_EQ(streets.faults(), "");
}

TEST(Turns, RampJoinsTheKerbLaneAndTheMotorwayKeepsItsSpeed) {
  PlanBuilder builder;
  const StreetSpec before = {.forward_lanes = 2,
                             .backward_lanes = 0,
                             .way_class = WayClass::kMotorway,
                             .speed_m_s = 30,
                             .sidewalk_m = 0};
  StreetSpec after = before;
  after.forward_lanes = 3;
  builder.street({kWest, kMiddle}, before);
  builder.street({kMiddle, kEast}, after);
  builder.street({{-200, -40}, kMiddle}, {.backward_lanes = 0, .sidewalk_m = 0});
  const Streets streets(builder.take());
  const RoadId onward = streets.road_out(kEast);
  const TurnId ramp =
      streets.main_turns(streets.movement_between(streets.road_near({-150, -30}, kEast), onward)).at(0);
  EXPECT_EQ(streets.lane_number(streets.turns[ramp].to), 0U);
  for (const TurnId through :
       streets.main_turns(streets.movement_between(streets.road_near({-150, 0}, kEast), onward))) {
    EXPECT_EQ(streets.lane_number(streets.turns[through].to),
              streets.lane_number(streets.turns[through].from) + 1);
    EXPECT_FLOAT_EQ(streets.turns[through].speed_m_s, 30);
  }
  EXPECT_EQ(streets.faults(), "");
}

TEST(Turns, DroppedLaneMerges) {
  PlanBuilder builder;
  builder.street({kWest, kMiddle}, {.forward_lanes = 2, .backward_lanes = 0});
  builder.street({kMiddle, kEast}, {.backward_lanes = 0});
  const Streets streets(builder.take());
  ASSERT_EQ(streets.conflicts.size(), 2U);
  EXPECT_EQ(streets.conflicts[0].kind, ConflictKind::kMerge);
}

TEST(Turns, BeforeARoadTooShortToChangeLanesInEveryLaneLeadsToEvery) {
  PlanBuilder builder;
  builder.street({kWest, kMiddle, {45, 0}, kEast}, kAvenue);
  builder.street({kMiddle, kNorth});
  builder.street({{45, 0}, {45, -200}});
  const Streets streets(builder.take());
  const MovementId through =
      streets.movement_between(streets.road_in(kWest), streets.road_near({22, 0}, kEast));
  EXPECT_EQ(std::count_if(streets.turns.begin(), streets.turns.end(),
                          [&](const Turn& turn) { return turn.movement == through; }),
            9);
  EXPECT_EQ(streets.main_turns(through).size(), 3U);
}

TEST(Turns, CarsTurnBackAtADeadEndAtABollardAndWhereOnlyAOneWayStreetComesIn) {
  PlanBuilder builder;
  builder.street({kWest, kMiddle, kEast});
  builder.street({{400, 0}, kEast}, {.backward_lanes = 0});
  builder.plan().nodes[builder.node(kMiddle)].barred = kMotor;
  const Streets streets(builder.take());
  for (const Vec2 side : {kWest, kEast}) {
    ASSERT_EQ(streets.roads[streets.road_in(side)].movements.count, 1U);
    EXPECT_EQ(streets.movements[streets.movement_via_origin(side, side)].bearing, Bearing::kBack);
    EXPECT_TRUE(streets.movement_between(streets.road_out(side), streets.road_in(side)));
  }
  EXPECT_EQ(streets.faults(), "");
}

TEST(Turns, TheLoopsOfTwoDeadEndsThatFaceEachOtherDoNotTouch) {
  for (const double apart_m : {1.0, 4.0, 7.0}) {
    PlanBuilder builder;
    builder.street({{0, 0}, {-60, 0}, {-60, 80}, {60, 80}, {60, 3}, {apart_m + 6, 6}, {apart_m, 3}});
    EXPECT_EQ(Streets(builder.take()).faults(), "") << apart_m;
  }
}

TEST(Turns, OneThatWouldCrossItselfLetsGoOfItsWaypoints) {
  const std::vector<Waypoint> round_a_loop = {{{{14, 4}, {0, 1}}}, {{{10, 8}, {-1, 0}}}, {{{6, 4}, {0, -1}}}};
  const Polyline line =
      streets::unfolded_curve({{0, 0}, {1, 0}}, {{6, -10}, {0, -1}}, round_a_loop, Hairpin::kLoop);
  for (size_t a = 1; a < line.size(); ++a) {
    for (size_t b = a + 2; b < line.size(); ++b)
      EXPECT_FALSE(pieces_meet(line[a - 1], line[a], line[b - 1], line[b]));
  }
}

TEST(Conflicts, CrossingStreamsConflictOnlyWhereTheyCross) {
  const Streets streets(crossroads(kAvenue, kAvenue).take());
  const Conflict* conflict = streets.conflict_between(streets.turn_via_origin(kWest, kEast),
                                                      streets.turn_via_origin(kSouth, kNorth));
  ASSERT_NE(conflict, nullptr);
  EXPECT_FALSE(conflict->long_only);
  EXPECT_LT(conflict->leave_m - conflict->enter_m, 6.5);
}

TEST(Conflicts, OpposingAndSideBySideLanesHaveNone) {
  const Streets streets(crossroads(kAvenue).take());
  const std::vector<TurnId> east = streets.main_turns(streets.movement_via_origin(kWest, kEast));
  const std::vector<TurnId> west = streets.main_turns(streets.movement_via_origin(kEast, kWest));
  EXPECT_EQ(streets.conflict_between(east.at(0), east.at(1)), nullptr);
  EXPECT_EQ(streets.conflict_between(east.at(2), west.at(2)), nullptr);
}

TEST(Conflicts, OpposingCarsTurnLeftTogether) {
  const Streets streets(crossroads().take());
  const TurnId left = streets.turn_via_origin(kWest, kNorth);
  EXPECT_FALSE(streets.cars_conflict(left, streets.turn_via_origin(kEast, kSouth)));
  EXPECT_TRUE(streets.cars_conflict(left, streets.turn_via_origin(kEast, kWest)));
  EXPECT_EQ(streets.conflict_between(left, streets.turn_via_origin(kSouth, kNorth))->kind,
            ConflictKind::kMerge);
  EXPECT_EQ(streets.conflict_between(left, streets.turn_via_origin(kWest, kEast))->kind, ConflictKind::kPart);
}

}  // namespace
}  // namespace boulevard
