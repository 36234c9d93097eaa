#include "osm/map_text.hpp"

namespace boulevard::osm {
namespace {

MapText row_of_nodes() { return MapText().nodes(1, {{0, 0}, {100, 0}, {200, 0}, {300, 0}, {400, 0}}); }

TEST(UntidyWays, AWayWithoutLengthStillJoinsItsNeighbours) {
  const StreetPlan plan = row_of_nodes()
                              .node(6, {100.02, 0}, "highway=stop")
                              .way(1, {1, 1, 2})
                              .way(2, {2, 6})
                              .way(3, {6, 3})
                              .read();
  ASSERT_EQ(plan.ways.size(), 2U);
  EXPECT_EQ(plan.ways[0].nodes.size(), 2U);
  EXPECT_EQ(plan.ways[0].nodes.back(), plan.ways[1].nodes.front());
  EXPECT_EQ(plan.nodes[plan.ways[0].nodes.back()].control, Control::kStop);
}

TEST(UntidyWays, EndsAtOnePlaceAreJoinedOnlyOnOneLevel) {
  EXPECT_EQ(row_of_nodes().node(6, {100, 0}).way(1, {1, 2}).way(2, {6, 3}).read().nodes.size(), 3U);
  EXPECT_EQ(row_of_nodes()
                .node(6, {100, 0})
                .way(1, {1, 2})
                .way(2, {6, 3}, "highway=service tunnel=yes")
                .read()
                .nodes.size(),
            4U);
}

TEST(UntidyWays, WhereTwoShareAStretchTheGreaterKeepsIt) {
  const StreetPlan plan = row_of_nodes()
                              .way(1, {1, 2, 3, 4, 5})
                              .way(2, {3, 2}, "highway=primary")
                              .way(3, {4, 5}, "highway=footway")
                              .read();
  EXPECT_EQ(pieces_of(plan, 1).size(), 2U);
  EXPECT_EQ(pieces_of(plan, 2).size(), 1U);
  EXPECT_TRUE(pieces_of(plan, 3).empty());
}

TEST(UntidyWays, OpposedOneWaysOverTheSameNodesAreOneStreet) {
  const std::string_view tags = "highway=residential oneway=yes";
  const StreetPlan plan = row_of_nodes().way(1, {1, 2, 3}, tags).way(2, {3, 2, 1}, tags).read();
  ASSERT_EQ(plan.ways.size(), 1U);
  EXPECT_EQ(sketch_of(plan.ways[0]), "sv^s");
}

TEST(ClippedWay, IsSplitWhereNodesAreMissing) {
  const StreetPlan plan = row_of_nodes().way(1, {1, 2, 98, 99, 4, 5}).read();
  EXPECT_EQ(plan.ways.size(), 2U);
  EXPECT_FALSE(node_of(plan, 1).map_edge);
  EXPECT_TRUE(node_of(plan, 2).map_edge);
  EXPECT_TRUE(node_of(plan, 4).map_edge);
  EXPECT_EQ(warning_count(plan, "way_clipped"), 1U);
}

TEST(ClippedWay, ADeadEndAtTheFilesBoundsIsAnEdge) {
  MapText map = row_of_nodes().way(1, {1, 2, 3, 4, 5});
  const BoundingBox box = map.box({-200, -200}, {350, 200});
  const StreetPlan plan = map.raw(fmt::format("<bounds minlon='{}' minlat='{}' maxlon='{}' maxlat='{}'/>",
                                              box.west, box.south, box.east, box.north))
                              .read();
  EXPECT_FALSE(node_of(plan, 1).map_edge);
  EXPECT_TRUE(node_of(plan, 5).map_edge);
}

TEST(ClippedWay, BoundsThatAreNotOnEarthMakeNoEdge) {
  MapText map =
      row_of_nodes().way(1, {1, 2}).raw("<bounds minlon='nan' minlat='0' maxlon='1' maxlat='1e300'/>");
  EXPECT_FALSE(node_of(map.read(), 2).map_edge);
}

TEST(BoundingBox, CutsWaysExactlyWhateverTheFilesOrder) {
  MapText map;
  map.relation(9, "w1:from n3:via w1:to", "type=restriction restriction=no_u_turn")
      .way(1, {1, 2, 3, 4, 5})
      .way(2, {6, 7});
  map.nodes(1, {{0, 0}, {100, 0}, {200, 0}, {300, 0}, {400, 0}, {0, 5000}, {100, 5000}});
  const StreetPlan plan = map.read({.bbox = map.box({50, -50}, {330, 50}), .driving_side = {}});
  ASSERT_EQ(plan.nodes.size(), 5U);
  EXPECT_NEAR(distance(plan.nodes.front().at, plan.nodes.back().at), 280, 0.1);
  EXPECT_TRUE(plan.nodes.front().map_edge && plan.nodes.back().map_edge);
  EXPECT_EQ(plan.restrictions.size(), 2U);
}

TEST(BoundingBox, MaySpanTheAntimeridian) {
  MapText map({180, -16.8});
  map.nodes(1, {{-300, 0}, {-100, 0}, {100, 0}, {300, 0}}).way(1, {1, 2, 3, 4});
  const StreetPlan plan = map.read({.bbox = map.box({-200, -50}, {200, 50}), .driving_side = {}});
  EXPECT_NEAR(distance(plan.nodes.front().at, plan.nodes.back().at), 400, 0.1);
  EXPECT_EQ(plan.country, "FJ");
}

TEST(Versions, TheLatestDecidesWhereverItStands) {
  const std::string nodes = "<nd ref='1'/><nd ref='2'/>";
  MapText map = row_of_nodes();
  map.raw("<way id='1' version='3'>" + nodes + "<tag k='highway' v='primary'/></way>");
  map.raw("<way id='1' version='2'>" + nodes + "<tag k='highway' v='service'/></way>");
  map.raw(
      "<way id='2' version='1'><nd ref='3'/><nd ref='4'/><tag k='highway' v='primary'/></way><way id='2' "
      "version='2' visible='false'/>");
  const StreetPlan plan = map.read();
  ASSERT_EQ(plan.ways.size(), 1U);
  EXPECT_EQ(plan.ways[0].way_class, WayClass::kPrimary);
}

TEST(Overpass, WaysWithPlacesButNoNodeIdsJoinByPlace) {
  const std::string middle = "<nd lat='47.25' lon='10.501'/><tag k='highway' v='residential'/></way>";
  const StreetPlan plan = MapText()
                              .raw("<way id='1'><nd lat='47.25' lon='10.5'/>" + middle +
                                   "<way id='2'><nd lat='47.25' lon='10.502'/>" + middle)
                              .read();
  EXPECT_EQ(plan.nodes.size(), 3U);
}

TEST(Extent, ANodeLeftAtZeroZeroIsDropped) {
  const StreetPlan plan =
      row_of_nodes().raw("<node id='6' lat='0' lon='0'/>").way(1, {1, 2, 3, 4, 5, 6}).read();
  EXPECT_EQ(plan.nodes.size(), 5U);
  EXPECT_EQ(warning_count(plan, "node_astray"), 1U);
}

}  // namespace
}  // namespace boulevard::osm
