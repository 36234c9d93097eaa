#include "io/inspect/places_report.hpp"
#include "places/settled.hpp"
#include "plan/town.hpp"

namespace boulevard {
namespace {

/// With enough flats on the far side that the street is not bare, and that whatever is guessed goes there.
Block built_up() {
  Block map;
  map.rectangle(2, {-150, -60}, {150, -15}, "building=apartments building:levels=6");
  return map;
}

PlaceSizes sizes_tagged(std::string_view tags) {
  return Settled(built_up().rectangle(10, {0, 15}, {20, 35}, tags).read()).sizes_of(10);
}

size_t count_of(const Places& places, PlaceKind kind) {
  return static_cast<size_t>(std::count_if(places.all.begin(), places.all.end(),
                                           [&](const Premises& place) { return place.kind == kind; }));
}

bool warns_of_bare_streets(const StreetPlan& plan) {
  Warnings warnings;
  warn_of_bare_streets(plan, warnings);
  return !warnings.groups().empty();
}

TEST(Places, FollowABuildingsTagsAndFloorArea) {
  EXPECT_NEAR(sizes_tagged("building=apartments building:levels=4").residents, 1600.0 / 55, 0.1);
  EXPECT_NEAR(sizes_tagged("building=apartments height=28").residents, 3200.0 / 55, 0.2);
  const PlaceSizes office = sizes_tagged("building=office building:levels=4");
  EXPECT_NEAR(office.jobs, 1600.0 / 35, 0.2);
  EXPECT_EQ(office.residents, 0);
  EXPECT_NEAR(sizes_tagged("building=yes amenity=school building:levels=2").pupils, 50, 0.2);
  EXPECT_GT(sizes_tagged("building=university").students, 30);
  EXPECT_GT(sizes_tagged("building=church").leisure_m2, 100);
  EXPECT_LT(sizes_tagged("building=warehouse height=20").jobs, 10) << "a hall is not six floors";
  for (const char* tags : {"building=garage", "building=roof", "building=shed"})
    EXPECT_EQ(sizes_tagged(tags).residents + sizes_tagged(tags).jobs, 0) << tags;
}

TEST(Places, AShopTakesOnlyTheGroundFloor) {
  for (const char* tags :
       {"building=yes shop=bakery building:levels=5", "building=apartments shop=bakery building:levels=5"}) {
    const PlaceSizes sizes = sizes_tagged(tags);
    EXPECT_TRUE(sizes.shop_m2 >= 100 && sizes.shop_m2 <= 401) << tags;
    EXPECT_GT(sizes.residents, 20) << tags;
  }
}

TEST(Places, APointOfInterestJoinsItsBuildingOrStandsAlone) {
  Block map = built_up();
  map.rectangle(10, {0, 15}, {20, 35}, "building=apartments building:levels=4");
  map.point({5, 20}, "amenity=cafe")
      .point({10, 13}, "shop=books")
      .point({100, 20}, "shop=supermarket name=Corner");
  map.point({-100, 20}, "amenity=bench").rectangle(11, {12, 22}, {18, 30}, "shop=florist");
  const Settled city(map.read());
  EXPECT_NEAR(city.sizes_of(10).leisure_m2, 130, 1);
  EXPECT_NEAR(city.sizes_of(10).shop_m2, 260, 1);
  EXPECT_NEAR(city.sizes_of(10).residents, (1600.0 - 390) / 55, 0.2);
  ASSERT_EQ(count_of(city.places, PlaceKind::kAmenity), 1U);
  EXPECT_EQ(name_of(city.plan, city.places.all.back()), "Corner");
}

TEST(Places, LandUseDecidesForBuildingsThatDoNotSay) {
  Block map = built_up();
  map.rectangle(20, {-100, 10}, {100, 60}, "landuse=industrial")
      .rectangle(21, {30, 12}, {80, 50}, "amenity=school");
  map.rectangle(22, {120, 10}, {190, 60}, "landuse=allotments").rectangle(13, {130, 15}, {140, 25});
  map.rectangle(10, {0, 15}, {20, 35})
      .rectangle(11, {40, 15}, {60, 35})
      .rectangle(12, {-50, 15}, {-40, 25}, "building=house");
  const Settled city(map.read());
  EXPECT_GT(city.sizes_of(10).jobs, 0);
  EXPECT_EQ(city.sizes_of(10).residents, 0);
  EXPECT_GT(city.sizes_of(11).pupils, 0);
  EXPECT_GT(city.sizes_of(12).residents, 0);
  EXPECT_EQ(city.sizes_of(13).residents, 0);
  EXPECT_EQ(count_of(city.places, PlaceKind::kGrounds), 0U);
}

TEST(Places, GroundsWithNoBuildingCountOnce) {
  Block map = built_up();
  map.rectangle(20, {0, 15}, {80, 65}, "amenity=school").point({40, 40}, "amenity=school");
  map.rectangle(21, {-100, 15}, {-20, 65}, "leisure=park name=Green");
  const Settled city(map.read());
  EXPECT_EQ(count_of(city.places, PlaceKind::kGrounds), 1U);
  EXPECT_EQ(count_of(city.places, PlaceKind::kAmenity), 0U);
  EXPECT_EQ(count_of(city.places, PlaceKind::kPark), 1U);
}

TEST(Places, EveryKindExistsWhateverIsMapped) {
  for (const char* tags : {"building=office", "building=apartments", "building=shed"}) {
    const PlaceSizes total = make_places(Block().rectangle(10, {-150, 15}, {150, 60}, tags).read()).total;
    for (const float size : {total.residents, total.jobs, total.pupils, total.shop_m2, total.leisure_m2})
      EXPECT_GT(size, 0) << tags;
  }
}

TEST(Places, AreSpreadAlongTheStreetsOnlyWhereBuildingsAreMissing) {
  EXPECT_FALSE(warns_of_bare_streets(generate_town(1)));
  StreetPlan half = generate_town(2);
  const float whole = make_places(half).total.residents;
  std::erase_if(half.buildings, [](const Building& building) { return building.parts[0].outer[0].x > 0; });
  half.land = {};
  EXPECT_TRUE(warns_of_bare_streets(half));
  const Places places = make_places(half);
  EXPECT_GT(count_of(places, PlaceKind::kStreet), 200U);
  for (const Premises& place : places.all) EXPECT_TRUE(place.kind != PlaceKind::kStreet || place.at.x > -50);
  EXPECT_TRUE(places.total.residents > 0.4F * whole && places.total.residents < whole);
}

TEST(Places, AreNotSpreadOverParksOrAlongMotorways) {
  Block map;
  map.rectangle(20, {0, -50}, {250, 50}, "leisure=park")
      .line(2, {{-200, 300}, {200, 300}}, "highway=motorway");
  map.line(3, {{-200, -300}, {200, -300}}, "highway=motorway");
  const Places places = make_places(map.read());
  ASSERT_FALSE(places.all.empty());
  for (const Premises& place : places.all) EXPECT_TRUE(place.at.x < 1 && std::fabs(place.at.y) < 20);
}

TEST(Places, TheTownHasEverythingAtAnySize) {
  for (const double km : {kSmallestTownKm, 0.8, kDefaultTownKm}) {
    const Settled town(generate_town(km));
    for (const LotKind kind : {LotKind::kKerb, LotKind::kCarPark, LotKind::kGarage, LotKind::kPrivate})
      EXPECT_GT(town.spaces(kind), 5U) << km;
    EXPECT_GE(town.places.gateways.size(), 2U);
    EXPECT_EQ(count_of(town.places, PlaceKind::kStreet), 0U);
    for (const Business business :
         {Business::kFlats, Business::kOffice, Business::kStore, Business::kSchool}) {
      EXPECT_TRUE(std::any_of(town.places.all.begin(), town.places.all.end(),
                              [&](const Premises& place) { return place.business == business; }));
    }
  }
}

/// The principality has about 38,000, and the map takes in Beausoleil too.
TEST(SlowPlaces, MonacoHasAboutItsResidents) {
  const std::filesystem::path map = osm::shared_data("maps") / "monaco.osm.pbf";
  if (!std::filesystem::exists(map)) GTEST_SKIP() << "needs " << map;
  EXPECT_NEAR(make_places(read_osm(map)).total.residents, 50'000, 15'000);
}

}  // namespace
}  // namespace boulevard
