#include "osm/map_text.hpp"

namespace boulevard::osm {
namespace {

using Sketches = std::vector<std::pair<std::string_view, std::string_view>>;

void expect_sketches(std::string_view common, const Sketches& cases, LonLat place = kInAustria) {
  for (const auto& [tags, sketch] : cases)
    EXPECT_EQ(sketch_of(way_tagged(fmt::format("{} {}", common, tags), place)), sketch) << tags;
}

constexpr std::string_view kBareRoad = "highway=secondary foot=no";

TEST(Lanes, AreSharedOutByDirection) {
  expect_sketches(kBareRoad, {{"lanes=4", "vv^^"},
                              {"lanes=3", "v^^"},
                              {"lanes=3 lanes:backward=2", "vv^"},
                              {"lanes:forward=2", "v^^"},
                              {"lanes=2 lanes:forward=2", "v^^"},
                              {"lanes=2 lanes:backward=0", "^^"},
                              {"lanes=3 turn:lanes:backward=left|through", "vv^"},
                              {"lanes=2;3", "v^"},
                              {"lanes=many", "v^"},
                              {"lanes=900", "v^"},
                              {"oneway=yes lanes=2 turn:lanes=left|through|right", "^^"},
                              {"oneway=-1 turn:lanes=left|through|right", "vvv"}});
  expect_sketches(kBareRoad, {{"lanes=3", "^^v"}}, kInEngland);
}

TEST(Lanes, ACentreTurnLaneCarriesNoThroughTraffic) {
  expect_sketches(kBareRoad, {{"lanes=5 lanes:both_ways=1", "vvT^^"},
                              {"lanes=3 turn:lanes:both_ways=left", "vT^"},
                              {"lanes=2 centre_turn_lane=yes", "vT^"},
                              {"lanes=3 centre_turn_lane=yes", "vT^"}});
}

TEST(Lanes, BusLanesAreClosedToCars) {
  expect_sketches(kBareRoad, {{"lanes=4 busway=lane", "bv^B"},
                              {"lanes=3 busway:left=lane", "bv^"},
                              {"lanes=4 lanes:psv=2", "bv^B"},
                              {"lanes=3 lanes:bus:backward=1", "bv^"},
                              {"oneway=yes lanes=3 bus:lanes=designated||", "B^^"},
                              {"oneway=yes lanes=2 busway:left=lane", "B^"},
                              {"oneway=yes lanes=2 bus:lanes=||designated", "^^B"},
                              {"oneway=yes lanes=2 access:lanes=yes|no", "^B"},
                              {"oneway=yes lanes=2 hov:lanes=designated|", "B^"},
                              {"oneway=-1 lanes=2 lanes:bus=1", "bv"},
                              {"oneway=yes lanes=3 oneway:bus=no", "b^^"},
                              {"oneway=yes busway=opposite_lane", "b^"}});
}

TEST(Lanes, BusTagsDoNotTakeAStreetsLastCarLane) {
  expect_sketches(kBareRoad, {{"oneway=yes lanes=1 lanes:bus=1", "^"}, {"lanes=2 busway=lane", "v^"}});
}

TEST(Lanes, OnlyANarrowStreetIsSharedInTurns) {
  expect_sketches("foot=no", {{"highway=residential", "v^"},
                              {"highway=residential lanes=1", "x"},
                              {"highway=residential width=3", "x"},
                              {"highway=residential lanes=1 width=6", "v^"},
                              {"highway=primary lanes=1", "v^"},
                              {"highway=primary oneway=alternating", "x"},
                              {"highway=service service=driveway", "x"}});
}

TEST(Lanes, ArrowsReadLeftToRightAsTheDriverSeesThem) {
  const PlanWay way = way_tagged(
      "highway=primary foot=no turn:lanes:backward=left|through;right turn:lanes:forward=reverse;left|");
  ASSERT_EQ(sketch_of(way), "vv^^");
  EXPECT_EQ(way.section[0].arrows, kArrowThrough | kArrowRight);
  EXPECT_EQ(way.section[1].arrows, kArrowLeft);
  EXPECT_EQ(way.section[2].arrows, kArrowReverse | kArrowLeft);
  EXPECT_EQ(way.section[3].arrows, kArrowThrough);
}

TEST(Roadside, HasCycleLanesParkingAndShoulders) {
  expect_sketches(kBareRoad, {{"cycleway=lane", "cv^c"},
                              {"oneway=yes cycleway=lane", "^c"},
                              {"oneway=yes cycleway=opposite_lane", "c^"},
                              {"cycleway:right=lane parking:both=lane", "pv^cp"},
                              {"cycleway:right=track parking:lane:right=parallel", "v^pc"},
                              {"parking:both=street_side", "v^"},
                              {"parking:lane:both=parallel parking:lane:left:parallel=on_kerb", "v^p"},
                              {"oneway=yes lanes=2 cycleway:right=lane bicycle:lanes=|designated|", "^c^"},
                              {"shoulder=left", "hv^"}});
  EXPECT_EQ(sketch_of(way_tagged("highway=motorway")), "^^h");
  EXPECT_EQ(sketch_of(way_tagged("highway=motorway", kInEngland)), "h^^");
}

TEST(Widths, AMappedWidthIsSharedAmongTheLanes) {
  EXPECT_FLOAT_EQ(way_tagged("highway=primary foot=no width=9 cycleway:left=lane").section[1].width_m, 3.75F);
  EXPECT_FLOAT_EQ(way_tagged("highway=primary foot=no width=4.4").section[0].width_m, 2.6F);
  EXPECT_FLOAT_EQ(way_tagged("highway=primary foot=no oneway=yes width:lanes=3|3.5").section[1].width_m,
                  3.5F);
  EXPECT_FLOAT_EQ(way_tagged("highway=primary sidewalk=both sidewalk:right:width=4").section[3].width_m, 4);
}

TEST(Widths, AreReadInEverySpelling) {
  for (const char* width : {"3.6", "3,6", "3.6~m", "3.6m", "360~cm", "11.81~ft", "11'10\"", "3.6;4", "3.6-4"})
    EXPECT_NEAR(way_tagged(fmt::format("highway=footway width={}", width)).section[0].width_m, 3.6, 0.01)
        << width;
}

TEST(Sidewalks, AreTaggedDrawnApartOrGuessed) {
  expect_sketches("highway=residential", {{"lit=yes", "sv^s"},
                                          {"sidewalk=no", "ev^e"},
                                          {"sidewalk=right", "ev^s"},
                                          {"sidewalk:left=yes", "sv^e"},
                                          {"sidewalk=separate", "v^"},
                                          {"sidewalk:left=separate sidewalk:right=yes", "v^s"},
                                          {"sidewalk:left=separate sidewalk:right=no", "v^"},
                                          {"foot=use_sidepath", "v^"}});
  expect_sketches(
      "highway=primary",
      {{"maxspeed=50", "sv^s"}, {"maxspeed=100", "ev^e"}, {"sidewalk=left", "sv^"}, {"motorroad=yes", "v^"}});
  EXPECT_EQ(sketch_of(way_tagged("highway=residential", {139.7, 35.66})), "e^ve") << "side streets in Japan";
}

TEST(Sidewalks, ComeBackWhenTheFileHasNoFootways) {
  const StreetPlan plan =
      MapText().nodes(1, {{0, 0}, {100, 0}}).way(1, {1, 2}, "highway=residential sidewalk=separate").read();
  EXPECT_EQ(sketch_of(plan.ways[0]), "sv^s");
  EXPECT_EQ(warning_count(plan, "sidewalks_absent"), 1U);
}

StreetPlan divided_road(double apart_m, const std::string& tags) {
  const std::string common = "highway=primary oneway=yes maxspeed=50 " + tags;
  return MapText()
      .nodes(1, {{0, 0}, {200, 0}, {200, apart_m}, {0, apart_m}})
      .way(1, {1, 2}, common)
      .way(2, {3, 4}, common)
      .read();
}

TEST(DividedRoad, HasNoSidewalkInItsMedianUnlessOneIsMapped) {
  EXPECT_EQ(sketch_of(divided_road(14, "name=A").ways[0]), "^^s");
  EXPECT_EQ(sketch_of(divided_road(14, "sidewalk=both").ways[0]), "s^^s");
  EXPECT_EQ(sketch_of(divided_road(40, "name=A").ways[0]), "s^^s");
}

TEST(Roundabout, HasNoSidewalkRoundItsIslandUnlessOneIsMapped) {
  EXPECT_EQ(sketch_of(way_tagged("highway=secondary junction=roundabout")), "^e");
  EXPECT_EQ(sketch_of(way_tagged("highway=secondary junction=roundabout", kInEngland)), "e^");
  EXPECT_EQ(sketch_of(way_tagged("highway=secondary junction=roundabout sidewalk=both")), "s^s");
}

TEST(DividedRoad, GuessedLanesGiveWayToTheOtherHalf) {
  EXPECT_NEAR(divided_road(5.6, "name=A").ways[0].section[0].width_m, 2.8, 0.02);
  EXPECT_EQ(sketch_of(divided_road(3.5, "name=A").ways[1]), "^s");
  EXPECT_EQ(sketch_of(divided_road(3.5, "lanes=2").ways[1]), "^^s");
}

}  // namespace
}  // namespace boulevard::osm
