#include "walkways/checks.hpp"

namespace boulevard {
namespace {

const std::vector<Vec2> kSquareRing = {{0, -50}, {100, -50}, {100, 50}, {0, 50}};

PlanBuilder with_two_entrances() {
  PlanBuilder builder;
  builder.footway({{-20, 0}, {0, 0}});
  builder.footway({{100, 0}, {120, 0}});
  return builder;
}

double walk_across_m(const Network& network) { return shortest_walk_m(network, Vec2{-20, 0}, Vec2{120, 0}); }

TEST(Squares, AreCrossedInAStraightLine) {
  PlanBuilder builder = with_two_entrances();
  builder.area(AreaKind::kSquare, {kSquareRing, {}});
  const Network network = compile_checked(builder.take());
  EXPECT_NEAR(walk_across_m(network), 140, 0.1);
  EXPECT_EQ(network.walkways.size(), 3U);
  EXPECT_EQ(network.walkways[foothold(network, {50, 0}).walkway].square, SquareId(0));
}

TEST(Squares, PeopleGoRoundAHoleAndRoundABuilding) {
  const std::vector<Vec2> obstacle = {{40, -20}, {60, -20}, {60, 30}, {40, 30}};
  for (const bool hole : {true, false}) {
    PlanBuilder builder = with_two_entrances();
    Polygon shape = {kSquareRing, {}};
    if (hole) shape.holes.push_back(obstacle);
    if (!hole) builder.building(obstacle, BuildingUse::kShop, 4);
    builder.area(AreaKind::kSquare, shape);
    const Network network = compile_checked(builder.take());
    EXPECT_NEAR(walk_across_m(network), 151, 2);
    EXPECT_EQ(network.squares[0].rings.count, 2U);
  }
}

TEST(Squares, PeopleGoRoundAConcaveCorner) {
  PlanBuilder builder = with_two_entrances();
  builder.area(AreaKind::kSquare,
               {{{0, -50}, {100, -50}, {100, 50}, {60, 50}, {50, -30}, {40, 50}, {0, 50}}, {}});
  EXPECT_NEAR(walk_across_m(compile_checked(builder.take())), 158, 2);
}

TEST(Squares, ManyEntrancesNeedFewLines) {
  PlanBuilder builder;
  std::vector<Vec2> ring;
  for (int k = 0; k < 40; ++k) {
    ring.push_back(rotated({60, 0}, k * maths::kPi / 20));
    builder.footway({ring.back(), ring.back() * 1.2});
  }
  builder.area(AreaKind::kSquare, {ring, {}});
  const Network network = compile_checked(builder.take());
  EXPECT_LT(network.walkways.size(), 40U + 40 * 39 / 2 / 3) << "a third of all pairs";
  for (const Vec2 exit : ring)
    EXPECT_LE(shortest_walk_m(network, ring[0], exit), 1.1 * distance(ring[0], exit) + 1);
}

TEST(Squares, OneDrawnToTheMiddleOfAStreetStopsAtTheTraffic) {
  PlanBuilder builder = with_two_entrances();
  builder.street({{-100, 50}, {0, 50}, {100, 50}, {200, 50}});
  builder.area(AreaKind::kSquare, {kSquareRing, {}});
  const Network network = compile_checked(builder.take());
  ASSERT_EQ(network.squares.size(), 1U);
  for (const Point corner : network.outlines[network.square_rings[0]]) EXPECT_LT(to_vec2(corner).y, 47);
  EXPECT_EQ(count_parts(network), 1U);
}

TEST(Squares, NobodyRoamsOneThatAStreetRunsThrough) {
  PlanBuilder builder = with_two_entrances();
  builder.street({{50, -150}, {50, -50}, {50, 0}, {50, 50}, {50, 150}});
  builder.crossing({50, 0}, CrossingKind::kZebra);
  builder.area(AreaKind::kSquare, {kSquareRing, {}});
  const Network network = compile_checked(builder.take());
  EXPECT_TRUE(network.squares.empty());
  EXPECT_LT(walk_across_m(network), 150);
}

}  // namespace
}  // namespace boulevard
