#include "network/geometry/profile.hpp"
#include "plan/town.hpp"
#include "scene/drawn.hpp"
#include "scene/map/map_bytes.hpp"

namespace boulevard::map {
namespace {

Polygon box_round(Vec2 middle, double half_m) {
  return {{middle + Vec2{-half_m, -half_m}, middle + Vec2{half_m, -half_m}, middle + Vec2{half_m, half_m},
           middle + Vec2{-half_m, half_m}},
          {}};
}

TEST(Scenery, BridgesHaveDecksAndTunnelsHaveEdges) {
  PlanBuilder builder;
  builder.street({{-100, 0}, {100, 0}});
  builder.street({{-36, -100}, {-36, 100}}, {.level = 1});
  builder.street({{36, -100}, {36, 100}}, {.level = -1});
  const Drawn drawn(builder.take());
  EXPECT_TRUE(drawn.has(Paint::kDeck, {-36, 50}));
  EXPECT_FALSE(drawn.has(Paint::kDeck, {0, 0}));
  EXPECT_TRUE(drawn.has(Paint::kTunnelEdge, {39.4, 50}));
  for (const Band& band : drawn.bands_of(Paint::kTunnelEdge))
    EXPECT_NEAR(band.line[0].z_m, -kLevelHeightM, 0.01);
  for (const Surface& surface : drawn.surfaces) {
    const Spot& corner = surface.rings[0][0];
    if (std::fabs(corner.at.y) < 50) continue;
    EXPECT_NEAR(corner.z_m, corner.at.x < 0 ? kLevelHeightM : -kLevelHeightM, 0.01);
  }
  ASSERT_GT(drawn.props_of(PropKind::kPier).size(), 4);
  for (const Prop& pier : drawn.props_of(PropKind::kPier)) EXPECT_GT(std::fabs(pier.spot.at.y), 3.25);
}

TEST(Scenery, TreesAndLampsStandInNobodysWay) {
  PlanBuilder builder = crossroads();
  builder.area(AreaKind::kPark, box_round({0, 0}, 120));
  builder.area(AreaKind::kWater, box_round({60, 60}, 30));
  const Drawn drawn(builder.take());
  EXPECT_GT(drawn.props_of(PropKind::kTree).size(), 100);
  for (const Prop& tree : drawn.props_of(PropKind::kTree)) {
    EXPECT_FALSE(drawn.has(Paint::kPavement, tree.spot.at));
    EXPECT_TRUE(ring_contains(box_round({0, 0}, 120).outer, tree.spot.at));
    EXPECT_FALSE(ring_contains(box_round({60, 60}, 30).outer, tree.spot.at));
  }
  EXPECT_GT(drawn.props_of(PropKind::kStreetLamp).size(), 15);
  for (const Prop& lamp : drawn.props_of(PropKind::kStreetLamp))
    EXPECT_FALSE(drawn.has(Paint::kAsphalt, lamp.spot.at));
  ASSERT_EQ(drawn.land.size(), 2);
  EXPECT_EQ(drawn.land.back().paint, Paint::kWater) << "the pond lies on the park";
}

TEST(Scenery, ANameRunsOnAcrossWaysFromAfarAndStopsAtJunctionsFromNear) {
  PlanBuilder builder;
  builder.street({{-300, 0}, {0, 0}}, {.name = "<b>Long</b>"});
  builder.street({{300, 0}, {0, 0}}, {.name = "<b>Long</b>"});
  builder.street({{0, 0}, {0, 100}});
  const Drawn drawn(builder.take());
  ASSERT_EQ(drawn.names, std::vector<std::string>{"<b>Long</b>"});
  ASSERT_GT(drawn.labels.size(), 2);
  for (const Label& label : drawn.labels) {
    if (label.error_m > 0) {
      EXPECT_NEAR(distance(label.from.at, label.to.at), 600, 0.01);
    } else {
      EXPECT_GT(std::min(length(label.from.at), length(label.to.at)), 3);
      EXPECT_GT(dot(label.from.at, label.to.at), 0);
    }
  }
}

TEST(Scenery, ALakesNameIsNotOnItsIsland) {
  PlanBuilder builder = crossroads();
  Polygon lake = box_round({500, 0}, 100);
  lake.holes.push_back(reversed(box_round({500, 0}, 40).outer));
  builder.area(AreaKind::kWater, lake, "Lake");
  const Drawn drawn(builder.take());
  const Label& label = drawn.labels.back();
  const Vec2 middle = lerp(label.from.at, label.to.at, 0.5);
  EXPECT_EQ(drawn.names[label.name], "Lake");
  EXPECT_TRUE(ring_contains(lake.outer, middle));
  EXPECT_FALSE(ring_contains(lake.holes[0], middle));
}

TEST(Scenery, TheNetworksIdsIndexTheDrawing) {
  const Drawn drawn(generate_town(0.4));
  ASSERT_EQ(drawn.streets.size(), drawn.network.streets.size());
  for (size_t k = 0; k < drawn.streets.size(); ++k)
    EXPECT_EQ(drawn.streets[k].forward, drawn.network.streets[k].forward);
  EXPECT_EQ(drawn.outlines.size(), drawn.network.junctions.size());
  EXPECT_EQ(drawn.walkways.size(), drawn.network.walkways.size());
  EXPECT_TRUE(drawn.has(Paint::kAsphalt, drawn.heart));
}

TEST(MapBytes, ACityFarFromTheOriginTakesHardlyMore) {
  const auto bytes_at = [](Vec2 middle) {
    PlanBuilder builder;
    builder.street({middle + Vec2{-200, 0}, middle, middle + Vec2{200, 0}});
    builder.street({middle, middle + Vec2{0, 200}});
    const StreetPlan plan = builder.take();
    return map_bytes(plan, compile(plan)).size();
  };
  EXPECT_LT(bytes_at({0, 0}), 4000);
  EXPECT_LT(bytes_at({400'000, -400'000}), bytes_at({0, 0}) * 12 / 10);
}

TEST(MapBytes, AnEmptyPlanHasOnlyAHead) {
  const size_t size = map_bytes(StreetPlan(), Network()).size();
  EXPECT_GT(size, 0);
  EXPECT_LT(size, 32);
}

}  // namespace
}  // namespace boulevard::map
