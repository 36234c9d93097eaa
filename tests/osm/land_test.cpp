#include "io/osm/plan/outlines.hpp"
#include "osm/map_text.hpp"

namespace boulevard::osm {
namespace {

/// A closed way whose corners take the four ids from its own on.
MapText& add_square(MapText& map, int64_t id, Vec2 low, double side_m, std::string_view tags = {}) {
  map.nodes(id, {low, low + Vec2{0, side_m}, low + Vec2{side_m, side_m}, low + Vec2{side_m, 0}});
  return map.way(id, {id, id + 1, id + 2, id + 3, id}, tags);
}

MapText one_street() { return MapText().nodes(1, {{0, -10}, {200, -10}}).way(1, {1, 2}); }

Building building_tagged(std::string_view tags) {
  MapText map = one_street();
  return add_square(map, 10, {0, 0}, 20, tags).read().buildings.at(0);
}

TEST(Building, HeightComesFromMetresThenStoreysThenKind) {
  EXPECT_FLOAT_EQ(building_tagged("building=yes height=31.5~m building:levels=2").height_m, 31.5F);
  EXPECT_FLOAT_EQ(building_tagged("building=yes building:levels=4").height_m, 12);
  EXPECT_FLOAT_EQ(building_tagged("building=garage height=tall").height_m, 3);
}

TEST(Building, UseComesFromItsTagsThenItsTenantsThenItsZone) {
  EXPECT_EQ(building_tagged("building=apartments shop=bakery").use, BuildingUse::kHome);
  EXPECT_EQ(building_tagged("building=yes amenity=school").use, BuildingUse::kSchool);
  MapText map = one_street().node(3, {10, 10}, "shop=books");
  for (int k = 0; k < 3; ++k) add_square(map, 10 + 10 * k, {50.0 * k, 0}, 20, "building=yes");
  const StreetPlan plan = add_square(map, 50, {-5, -5}, 90, "landuse=industrial").read();
  EXPECT_EQ(plan.buildings.at(0).use, BuildingUse::kShop);
  EXPECT_EQ(plan.buildings.at(1).use, BuildingUse::kWork);
  EXPECT_EQ(plan.buildings.at(2).use, BuildingUse::kUnknown);
}

TEST(Multipolygon, RingsNestByPlaceAndNotByRole) {
  MapText map = one_street();
  for (int k = 0; k < 3; ++k) add_square(map, 10 + 10 * k, {10.0 * k, 10.0 * k}, 60 - 20.0 * k);
  const StreetPlan plan =
      map.relation(9, "w30:outer w20: w10:inner", "type=multipolygon building=yes").read();
  ASSERT_EQ(plan.buildings.size(), 1U);
  ASSERT_EQ(plan.buildings[0].parts.size(), 2U);
  EXPECT_NEAR(signed_area(plan.buildings[0].parts[0].outer), 3600, 2);
  EXPECT_NEAR(signed_area(plan.buildings[0].parts[0].holes.at(0)), -1600, 2);
}

TEST(Multipolygon, TagsOnTheOuterWayGiveOneBuildingWithItsCourtyard) {
  for (const char* tags : {"type=multipolygon", "type=multipolygon building=yes"}) {
    MapText map = one_street();
    add_square(add_square(map, 10, {0, 0}, 60, "building=yes"), 20, {10, 10}, 20);
    const StreetPlan plan = map.relation(9, "w10:outer w20:inner", tags).read();
    ASSERT_EQ(plan.buildings.size(), 1U) << tags;
    EXPECT_EQ(plan.buildings[0].parts[0].holes.size(), 1U);
  }
}

TEST(Multipolygon, ACourtyardWithoutItsBuildingIsDropped) {
  MapText map = one_street();
  const StreetPlan plan = add_square(map, 20, {10, 10}, 20)
                              .relation(9, "w10:outer w20:inner", "type=multipolygon building=yes")
                              .read();
  EXPECT_TRUE(plan.buildings.empty());
  EXPECT_EQ(warning_count(plan, "outline_broken"), 1U);
}

TEST(Area, SquaresParksAndWaterAreKeptAndALoopIsNoSquare) {
  MapText map = one_street();
  add_square(map, 10, {0, 0}, 20, "highway=pedestrian area=yes");
  add_square(map, 20, {30, 0}, 20, "leisure=park");
  add_square(map, 30, {60, 0}, 20, "natural=water");
  const StreetPlan plan = add_square(map, 40, {90, 0}, 20, "highway=pedestrian").read();
  ASSERT_EQ(plan.areas.size(), 3U);
  EXPECT_EQ(plan.areas[0].kind, AreaKind::kSquare);
  EXPECT_EQ(plan.areas[1].kind, AreaKind::kPark);
  EXPECT_EQ(plan.areas[2].kind, AreaKind::kWater);
  EXPECT_EQ(plan.ways.size(), 2U);
}

/// The area of water inside a box of 1,000 m by 1,000 m whose streets are in its west.
double water_m2(MapText map) {
  map.nodes(1, {{50, 100}, {100, 500}, {50, 900}}).way(1, {1, 2, 3});
  double area_m2 = 0;
  for (const Area& area : map.read({.bbox = map.box({0, 0}, {1000, 1000}), .driving_side = {}}).areas)
    area_m2 += signed_area(area.shape.outer);
  return area_m2;
}

TEST(Water, TheSeaFillsTheSideOfTheCoastWithoutStreets) {
  const MapText shore = MapText().nodes(10, {{700, -100}, {700, 500}, {700, 1100}});
  EXPECT_NEAR(
      water_m2(MapText(shore).way(10, {10, 11}, "natural=coastline").way(11, {11, 12}, "natural=coastline")),
      300'000, 500);
  EXPECT_NEAR(water_m2(MapText(shore).way(10, {12, 11, 10}, "natural=coastline")), 300'000, 500);
}

TEST(Water, ARiverWhoseEndsAreOffTheMapLiesBetweenItsBanks) {
  MapText map;
  map.nodes(10, {{400, -100}, {400, 1100}, {600, -100}, {600, 1100}})
      .way(10, {10, 11}, "")
      .way(11, {12, 13}, "");
  EXPECT_NEAR(
      water_m2(map.relation(9, "w10:outer w11:outer w98:outer w99:outer", "type=multipolygon natural=water")),
      200'000, 500);
}

}  // namespace
}  // namespace boulevard::osm
