#include "network/footprints.hpp"

#include "base/random.hpp"
#include "network/geometry/cutting.hpp"
#include "walkways/checks.hpp"

namespace boulevard {
namespace {

Polyline block(Vec2 low, Vec2 high) { return {low, {high.x, low.y}, high, {low.x, high.y}}; }

double floor_m2(const std::vector<Polygon>& parts) {
  double sum_m2 = 0;
  for (const Polygon& part : parts) {
    sum_m2 += signed_area(part.outer);
    for (const Polyline& hole : part.holes) sum_m2 += signed_area(hole);
  }
  return sum_m2;
}

bool any_holds(const std::vector<Polygon>& parts, Vec2 point) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](const Polygon& part) { return polygon_contains(part, point); });
}

/// How many places on the walkways, where a person's centre may be, lie in a building.
int places_indoors(const Network& network, const std::vector<Building>& buildings) {
  int count = 0;
  for (const Walkway& walkway : network.walkways) {
    const float edge_m = walkway.path.width_m / 2 - kPersonRadiusM;
    for (int step = 0; static_cast<float>(step) < walkway.path.length_m; ++step) {
      for (const float left_m : {-edge_m, 0.0F, edge_m}) {
        const Vec2 at = to_vec2(sample(network.line(walkway.path), static_cast<float>(step), left_m).at);
        for (const Building& building : buildings) count += any_holds(building.parts, at) ? 1 : 0;
      }
    }
  }
  return count;
}

TEST(Footprints, NobodyWalksThroughTheWallsOfAnAlleyOrRoundItsDeadEnd) {
  PlanBuilder builder;
  builder.street({{-60, 0}, {0, 0}, {60, 0}});
  builder.street({{0, 0}, {0, 50}});
  builder.building(block({-40, 4}, {-2.5, 70}), BuildingUse::kHome, 10);
  builder.building(block({2.5, 4}, {40, 70}), BuildingUse::kHome, 10);
  builder.building(block({-40, -40}, {40, -15}), BuildingUse::kShop, 10);
  const StreetPlan plan = builder.take();
  const Network network = compile_checked(plan);
  const std::vector<Building> built = set_back_buildings(plan, network);
  EXPECT_GT(places_indoors(network, plan.buildings), 100);
  EXPECT_EQ(places_indoors(network, built), 0);
  ASSERT_EQ(built[0].parts.size(), 1U);
  EXPECT_GT(floor_m2(built[0].parts), 0.9 * floor_m2(plan.buildings[0].parts));
  EXPECT_EQ(built[2].parts[0].outer, plan.buildings[2].parts[0].outer);
}

TEST(Footprints, ABuildingStaysOverAnArchwayAndOverATunnelAndAHutInTheRoadGoes) {
  PlanBuilder builder;
  builder.street({{-100, 0}, {100, 0}});
  builder.street({{-100, 60}, {100, 60}}, {.level = -1});
  builder.building(block({-10, -20}, {10, 20}), BuildingUse::kHome, 10);
  builder.building(block({-10, 40}, {10, 80}), BuildingUse::kHome, 10);
  builder.building(block({50, 1}, {52, 3}), BuildingUse::kOther, 3);
  const StreetPlan plan = builder.take();
  const std::vector<Building> built = set_back_buildings(plan, compile(plan));
  EXPECT_EQ(floor_m2(built[0].parts), 800);
  EXPECT_EQ(floor_m2(built[1].parts), 800);
  EXPECT_TRUE(built[2].parts.empty());
}

TEST(Cutting, LeavesJustWhatLiesInThePolygonAndInNoCutter) {
  const Polygon courtyard = {block({0, 0}, {20, 20}), {reversed(block({5, 5}, {15, 15}))}};
  for (uint64_t seed = 1; seed <= 60; ++seed) {
    Random draw(seed, 0, purpose("cutting"));
    std::vector<Polyline> cutters;
    for (int k = 0; k < 3; ++k) {
      // Too long to lie within the walls. Whole metres make edges and corners coincide.
      const Vec2 middle = {std::floor(draw.between(0, 20)), std::floor(draw.between(0, 20))};
      const double angle = seed % 2 == 0 ? 0 : draw.between(0, 3);
      Polyline& cutter = cutters.emplace_back(block({-11, -1}, {11, 1}));
      for (Vec2& corner : cutter) corner = middle + rotated(corner, angle);
    }
    const std::vector<Polygon> left = cut_away(courtyard, cutters).value_or(std::vector{courtyard});
    for (int k = 0; k < 200; ++k) {
      const Vec2 at = {draw.between(-1, 21), draw.between(-1, 21)};
      const bool cut = std::any_of(cutters.begin(), cutters.end(),
                                   [&](const Polyline& cutter) { return ring_contains(cutter, at); });
      ASSERT_EQ(any_holds(left, at), polygon_contains(courtyard, at) && !cut) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace boulevard
