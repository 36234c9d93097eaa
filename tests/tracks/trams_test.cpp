#include "tracks/matched_city.hpp"

namespace boulevard {
namespace {

PatternSpec tram_along(const Polyline& shape) {
  const double length_m = length_of(shape);
  return {LineKind::kTram,
          {place_along(shape, 100).at, place_along(shape, length_m - 100).at},
          cut(shape, 100, length_m - 100)};
}

/// A track each way, 3 m apart.
void draw_tramway(PlanBuilder& builder, const Polyline& middle) {
  const double left_m = builder.plan().driving_side == Side::kLeft ? 1.5 : -1.5;
  for (const Polyline& line : {middle, reversed(middle)})
    draw_track(builder, offset(line, left_m), RailKind::kTram, Direction::kForward);
}

MatchedCity tram_city(PlanBuilder& builder, const Polyline& middle) {
  return MatchedCity(builder.take(), {tram_along(middle), tram_along(middle).back()});
}

const Polyline kStraightTramway = {{-400, 0}, {0, 0}, {400, 0}};

TEST(Tramway, InAStreetSharesTheInnerLaneAndTheSignalWithCars) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    PlanBuilder builder(side);
    builder.street(kStraightTramway, {.forward_lanes = 2, .backward_lanes = 2});
    builder.street({{0, -200}, {0, 0}, {0, 200}});
    builder.control({0, 0}, Control::kSignal);
    draw_tramway(builder, kStraightTramway);
    const MatchedCity city = tram_city(builder, kStraightTramway);
    for (const uint32_t pattern : {0, 1}) {
      ASSERT_EQ(city.roads(pattern).size(), 2U);
      EXPECT_TRUE(city.network.junctions[city.roads(pattern)[0].to].signal);
      for (const Road& road : city.roads(pattern)) {
        EXPECT_EQ(city.network.lanes[road.lanes[0]].modes, kMotor);
        EXPECT_EQ(city.network.lanes[road.lanes[1]].modes, kMotor | kTram);
      }
    }
    EXPECT_EQ(city.notes() + city.rail_faults(), "");
  }
}

TEST(Tramway, AgainstAOneWayStreetGetsALaneThatCarsMayNotUse) {
  PlanBuilder builder;
  builder.street(kStraightTramway, {.forward_lanes = 2, .backward_lanes = 0});
  draw_tramway(builder, kStraightTramway);
  const MatchedCity city = tram_city(builder, kStraightTramway);
  EXPECT_EQ(city.road_by({0, 0}, 0)->modes, kMotor | kTram);
  EXPECT_EQ(city.road_by({0, 0}, 1)->modes, kTram);
  EXPECT_EQ(city.road_by({0, 0}, 0)->street, city.road_by({0, 0}, 1)->street);
  EXPECT_EQ(city.rail_faults(), "");
}

TEST(Tramway, InAMedianKeepsItsOwnTracksAndJoinsTheCrossroadsSignal) {
  PlanBuilder builder;
  builder.street({{-400, -12}, {0, -12}, {400, -12}}, {.forward_lanes = 2, .backward_lanes = 0});
  builder.street({{400, 12}, {0, 12}, {-400, 12}}, {.forward_lanes = 2, .backward_lanes = 0});
  builder.street({{0, -200}, {0, -12}, {0, 12}, {0, 200}});
  for (const double y : {-12, 12}) builder.control({0, y}, Control::kSignal);
  draw_tramway(builder, kStraightTramway);
  const MatchedCity city = tram_city(builder, kStraightTramway);
  for (const uint32_t pattern : {0, 1}) {
    for (const Road& road : city.roads(pattern)) EXPECT_EQ(road.modes, kTram);
    EXPECT_NEAR(to_vec2(city.front(0, pattern).at).y, pattern == 0 ? -1.5 : 1.5, 0.2);
  }
  EXPECT_EQ(city.junction_near({0, 0}).arms.count, 8U);
  EXPECT_TRUE(city.junction_near({0, 0}).signal);
  EXPECT_EQ(city.notes() + city.rail_faults(), "");
}

TEST(Tramway, OnItsOwnHasPriorityOverAStreetAndACrossingForAFootway) {
  PlanBuilder builder;
  builder.street({{0, -200}, {0, 200}});
  builder.footway({{0, -200}, {150, -100}, {150, 100}, {0, 200}});
  draw_tramway(builder, kStraightTramway);
  const MatchedCity city = tram_city(builder, kStraightTramway);
  EXPECT_GT(city.cars_giving_way(city.junction_near({0, 0})), 0);
  const Junction& crossing = city.junction_near({150, 0});
  ASSERT_EQ(crossing.turns.count, 2U);
  for (const TurnId turn : crossing.turns) EXPECT_EQ(city.network.turns[turn].crossings.count, 1U);
  for (const PathPoint& point : city.network.points) ASSERT_EQ(point.level, 0);
  EXPECT_EQ(city.rail_faults(), "");
}

TEST(Tramway, TurnsACornerInTheStreetsAndThenLeavesThem) {
  PlanBuilder builder;
  builder.street(kStraightTramway);
  builder.street({{0, -200}, {0, 0}, {0, 600}});
  const Polyline middle = round_corners({{-400, 0}, {0, 0}, {0, 300}, {400, 400}}, 20, 10);
  draw_tramway(builder, middle);
  const MatchedCity city = tram_city(builder, middle);
  for (const uint32_t pattern : {0, 1}) {
    EXPECT_EQ(city.road_by({-30, 0}, pattern)->modes, kMotor | kTram);
    EXPECT_EQ(city.road_by({0, 30}, pattern)->modes, kMotor | kTram);
    EXPECT_EQ(city.road_by({200, 350}, pattern)->modes, kTram);
  }
  for (const Road& road : city.network.roads) {
    const Vec2 middle_of_road = to_vec2(sample(city.network.line(road.path), road.path.length_m / 2).at);
    EXPECT_TRUE((road.modes & kTram) == 0 || nearest_on(middle, middle_of_road).distance_m < 6);
  }
  EXPECT_EQ(city.notes() + city.rail_faults(), "");
}

TEST(Tramway, IsNotBoundByATurnBanThatStillBindsCarsOnTheWayThatItSplits) {
  PlanBuilder builder;
  const WayId west = builder.street({{-900, 0}, {0, 0}});
  builder.street({{0, 0}, {400, 0}});
  const WayId north = builder.street({{0, 0}, {0, 900}});
  builder.plan().restrictions.push_back({1, west, builder.node({0, 0}), {}, north});
  const Polyline middle = round_corners({{-400, 0}, {0, 0}, {0, 400}}, 20, 10);
  draw_tramway(builder, middle);
  const MatchedCity city = tram_city(builder, middle);
  ASSERT_EQ(city.roads().size(), 2U);
  const MovementId turn =
      movement_between(city.network, city.route().steps[0].road(), city.route().steps[1].road(), kTram);
  EXPECT_EQ(city.network.movements[turn].modes, kTram);
}

TEST(Tramway, WithAStretchMissingFromTheMapStaysInTheStreetThatItsShapeFollows) {
  PlanBuilder builder;
  builder.street({{-700, 0}, {700, 0}});
  draw_tramway(builder, {{-700, 0}, {-60, 0}});
  draw_tramway(builder, {{60, 0}, {700, 0}});
  const MatchedCity city(
      builder.take(),
      {{LineKind::kTram, {{-600, -4}, {-200, -4}, {200, -4}, {600, -4}}, {{-600, 0}, {600, 0}}}});
  ASSERT_EQ(city.roads().size(), 1U);
  EXPECT_EQ(city.roads()[0].modes, kMotor | kTram);
  EXPECT_EQ(city.notes(), "");
}

TEST(Tramway, ThatTheMapLacksIsLaidOnALevelOfItsOwn) {
  PlanBuilder builder;
  builder.street(kStraightTramway);
  builder.street({{0, -200}, {0, 200}}, {.level = -2});
  const MatchedCity city = tram_city(builder, kStraightTramway);
  for (const uint32_t pattern : {0, 1}) {
    ASSERT_EQ(city.roads(pattern).size(), 1U);
    EXPECT_LT(city.front(0, pattern).level, -2);
    EXPECT_GT(city.plan.rails.courses[pattern].unmapped_m, 600);
  }
  EXPECT_EQ(city.notes() + city.rail_faults(), "");
}

TEST(Tramway, ThatComesBackRoundALoopFindsItsOwnTrack) {
  PlanBuilder builder;
  builder.street({{-400, 30}, {0, 30}});
  const Polyline line =
      round_corners({{-400, -1.5}, {0, -1.5}, {40, -40}, {100, 0}, {40, 40}, {0, 1.5}, {-400, 1.5}}, 25, 15);
  draw_track(builder, line, RailKind::kTram, Direction::kForward);
  const MatchedCity city(builder.take(), {tram_along(line)});
  EXPECT_EQ(city.halt_road(0).street, city.halt_road(1).street);
  EXPECT_NEAR(city.route().length_m, length_of(line) - 200, 20);
  EXPECT_EQ(city.notes() + city.rail_faults(), "");
}

TEST(Tramway, ThatNoLineUsesChangesNothing) {
  PlanBuilder builder;
  builder.street(kStraightTramway);
  draw_tramway(builder, kStraightTramway);
  const size_t nodes = builder.plan().nodes.size();
  const MatchedCity city(builder.take(), {{.stops = {{-300, -5}, {300, -5}}}});
  EXPECT_EQ(city.plan.nodes.size(), nodes);
  for (const Road& road : city.network.roads) EXPECT_EQ(road.modes, kMotor);
}

}  // namespace
}  // namespace boulevard
