#include "plan/town.hpp"
#include "walkways/checks.hpp"

namespace boulevard {
namespace {

PlanBuilder crossroads(const StreetSpec& spec = {}) {
  PlanBuilder builder;
  builder.street({{-100, 0}, {0, 0}, {100, 0}}, spec);
  builder.street({{0, -100}, {0, 0}, {0, 100}}, spec);
  return builder;
}

TEST(Sidewalks, RunBesideTheKerbInTheStreetsDirection) {
  PlanBuilder builder;
  builder.street({{0, 0}, {200, 0}}, {.sidewalk_m = 3});
  const Network network = compile_checked(builder.take());
  for (const double y : {4.75, -4.75}) {
    const Foothold found = foothold(network, {100, y});
    const Walkway& sidewalk = network.walkways[found.walkway];
    EXPECT_LT(found.place.distance_m, 0.1);
    EXPECT_EQ(sidewalk.kind, WalkwayKind::kSidewalk);
    EXPECT_EQ(sidewalk.path.width_m, 3);
    const Vec2f along = sample(network.points[network.streets[sidewalk.street].centre.points], 50).direction;
    EXPECT_GT(dot(along, sample(network.points[sidewalk.path.points], 50).direction), 0.99F);
    EXPECT_EQ(sidewalk.side == Side::kLeft, y * along.x > 0);
  }
}

TEST(Sidewalks, AStreetWithoutThemHasVergesOrNothing) {
  EXPECT_GT(total_length_m(compile_checked(crossroads({.verges = true}).take()), WalkwayKind::kVerge), 600);
  EXPECT_TRUE(compile_checked(crossroads({.sidewalk_m = 0}).take()).walkways.empty());
}

TEST(Sidewalks, NarrowWhereAWallStandsOnThem) {
  PlanBuilder builder;
  builder.street({{0, 0}, {200, 0}}, {.sidewalk_m = 3});
  builder.building({{50, 5}, {150, 5}, {150, 20}, {50, 20}}, BuildingUse::kHome, 10);
  const Network network = compile_checked(builder.take());
  const Foothold found = foothold(network, {100, 5});
  EXPECT_NEAR(network.walkways[found.walkway].path.width_m, 1.75, 0.05);
  EXPECT_NEAR(found.place.distance_m, 1.75 / 2, 0.05);
}

TEST(Sidewalks, NoneRunsBetweenCarriagewaysThatTouch) {
  PlanBuilder builder;
  builder.street({{0, 0}, {300, 0}}, {.backward_lanes = 0});
  builder.street({{300, 3.5}, {0, 3.5}}, {.backward_lanes = 0});
  const Network network = compile_checked(builder.take());
  EXPECT_GT(foothold(network, {150, 1.75}).place.distance_m, 3.5);
  EXPECT_LT(foothold(network, {150, -2.6}).place.distance_m, 0.3);
}

TEST(Sidewalks, FollowTheirStreetOverABridge) {
  PlanBuilder builder;
  builder.street({{-200, 0}, {-60, 0}});
  builder.street({{-60, 0}, {60, 0}}, {.level = 1});
  builder.street({{60, 0}, {200, 0}});
  builder.street({{0, -100}, {0, 100}});
  const Network network = compile_checked(builder.take());
  const Foothold top = foothold(network, {0, 4.25});
  const PathSample place = sample(network.points[network.walkways[top.walkway].path.points],
                                  static_cast<float>(top.place.along_m));
  EXPECT_EQ(place.level, 1);
  EXPECT_NEAR(place.z_m, kLevelHeightM, 0.1);
  EXPECT_NEAR(shortest_walk_m(network, Vec2{-150, 4}, Vec2{150, 4}), 300, 2);
  EXPECT_EQ(count_warnings(network, "unreachable_on_foot"), 1U);
}

TEST(Sidewalks, NoneIsLeftOnARoundaboutsIsland) {
  PlanBuilder builder;
  const std::vector<Vec2> ends = {{100, 0}, {-50, 90}, {-50, -90}};
  const std::vector<Vec2> entries = builder.roundabout({0, 0}, 25, ends);
  CrossSection& ring = builder.plan().ways[0].section;
  ring.insert(ring.begin(), Strip(ring.back()));
  for (size_t k = 0; k < ends.size(); ++k) builder.street({entries[k], ends[k]});
  const Network network = compile_checked(builder.take());
  EXPECT_EQ(count_parts(network), 1U);
  EXPECT_GT(foothold(network, {0, 0}).place.distance_m, 25);
}

TEST(Sidewalks, KeepClearOfLorriesThatTurnIntoATunnel) {
  PlanBuilder builder;
  builder.street({{-100, 0}, {0, 0}, {100, 0}}, {.lane_width_m = 2.75F});
  builder.street({{0, 0}, {10, 100}}, {.lane_width_m = 2.75F, .level = -1});
  EXPECT_EQ(count_parts(compile_checked(builder.take())), 1U);
}

TEST(Crossings, NobodyWalksDiagonallyOverACrossroads) {
  const Network network = compile_checked(crossroads().take());
  EXPECT_EQ(network.crossings.size(), 4U);
  EXPECT_EQ(count_parts(network), 1U);
  EXPECT_GT(foothold(network, {0, 0}).place.distance_m, 4);
  EXPECT_NEAR(shortest_walk_m(network, Vec2{-50, 4.25}, Vec2{50, 4.25}), 104, 5);
}

TEST(Crossings, EveryTurnKnowsTheTwoThatItPassesInOrder) {
  const Network network = compile_checked(crossroads().take());
  const Junction& junction = network.junctions[network.crossings[0].junction];
  for (const TurnId id : junction.turns) {
    const Turn& turn = network.turns[id];
    if (network.movements[turn.movement].bearing == Bearing::kBack) continue;
    const auto conflicts = network.crossing_conflicts[turn.crossings];
    ASSERT_GE(conflicts.size(), 2U);
    EXPECT_EQ(conflicts.front().enter_m, 0);
    EXPECT_GT(conflicts.back().enter_m, conflicts.front().leave_m);
    EXPECT_NE(conflicts.front().slices, 0xFFFFFFFFU) << "the oncoming lane's half is free";
  }
}

TEST(Crossings, ADividedRoadIsCrossedByWayOfARefuge) {
  PlanBuilder builder;
  const StreetSpec carriageway = {.forward_lanes = 2, .backward_lanes = 0, .way_class = WayClass::kPrimary};
  builder.street({{-150, -6}, {0, -6}, {150, -6}}, carriageway);
  builder.street({{150, 6}, {0, 6}, {-150, 6}}, carriageway);
  builder.street({{0, -100}, {0, -6}, {0, 6}, {0, 100}});
  builder.control({0, 6}, Control::kSignal);
  const Network network = compile_checked(builder.take());
  EXPECT_LT(shortest_walk_m(network, Vec2{4, -50}, Vec2{4, 50}), 125);
  for (const Crossing& crossing : network.crossings)
    EXPECT_LT(crossing.far_kerb_m - crossing.near_kerb_m, 12);
}

TEST(SafetyCheck, FindsASidewalkInTheRoadAndACrossingThatTurnsDoNotKnow) {
  Network network = compile(crossroads().take());
  network.walkways[foothold(network, {50, 4}).walkway].path.width_m = 4;
  EXPECT_EQ(SafetyCheck(network).run().size(), 1U);
  for (Turn& turn : network.turns) turn.crossings = {};
  EXPECT_EQ(SafetyCheck(network).run().size(), 5U);
}

TEST(SlowTownWalkways, AreSafeAndAllConnectedOnEitherDrivingSide) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    const Network network = compile_checked(generate_town(0.7, side));
    EXPECT_EQ(count_parts(network), 1U);
    EXPECT_FALSE(network.squares.empty());
  }
}

TEST(Sidewalks, KeepClearOfALorryThatIsOnTheirLevelForOnlyAMoment) {
  for (const double at_m : {10.0, 11.0, 12.0}) {
    PlanBuilder builder;
    builder.street({{-200, 0}, {at_m, 0}}, {.sidewalk_m = 0, .level = 1});
    builder.street({{at_m, 0}, {at_m + 0.5, 0}}, {.sidewalk_m = 0});
    builder.street({{at_m + 0.5, 0}, {200, 0}}, {.sidewalk_m = 0, .level = 1});
    builder.footway({{5, -50}, {5, 50}});
    SCOPED_TRACE(at_m);
    compile_checked(builder.take());
  }
}

TEST(Sidewalks, GoOnOverASlipRoadThatHasNone) {
  PlanBuilder builder;
  const StreetSpec main_road = {.way_class = WayClass::kPrimary};
  builder.street({{-300, 0}, {0, 0}, {300, 0}}, main_road);
  const WayId slip = builder.street({{0, 0}, {100, -100}},
                                    {.backward_lanes = 0, .way_class = WayClass::kMotorway, .sidewalk_m = 0});
  builder.plan().ways[slip].slip_road = true;
  const Network network = compile_checked(builder.take());
  EXPECT_EQ(network.crossings.size(), 3U);
  EXPECT_LT(shortest_walk_m(network, Vec2{-50, -4}, Vec2{50, -4}), 110);
}

}  // namespace
}  // namespace boulevard
