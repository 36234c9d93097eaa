#include "osm/map_text.hpp"

namespace boulevard::osm {
namespace {

/// Node 1 is the centre, and nodes 2 to 5 lie west, east, south and north of it. Node 6 is further east.
MapText compass_nodes() {
  return MapText().nodes(1, {{0, 0}, {-100, 0}, {100, 0}, {0, -100}, {0, 100}, {200, 0}, {200, 100}});
}

MapText four_arms() {
  return compass_nodes().way(12, {2, 1}).way(13, {1, 3}).way(14, {4, 1}).way(15, {1, 5});
}

Modes bound_by(std::string_view tags) {
  Modes modes = 0;
  for (const TurnRestriction& restriction :
       four_arms().relation(9, "w12:from n1:via w15:to", tags).read().restrictions)
    modes |= restriction.modes;
  return modes;
}

TEST(TurnRestriction, BindsAllButTheExceptions) {
  EXPECT_EQ(bound_by("type=restriction restriction=no_left_turn"), kMotor);
  EXPECT_EQ(bound_by("type=restriction restriction=no_left_turn except=bicycle;~psv"), kCar);
  EXPECT_EQ(bound_by("type=restriction restriction=no_left_turn except=motorcar"), kBus);
  EXPECT_EQ(bound_by("type=restriction restriction:motorcar=no_left_turn"), kCar);
  EXPECT_EQ(bound_by("type=restriction:bus restriction=no_left_turn"), kBus);
  EXPECT_EQ(bound_by("type=restriction restriction:hgv=no_left_turn"), 0);
  EXPECT_EQ(bound_by("type=restriction:hgv restriction=no_left_turn"), 0);
  EXPECT_EQ(bound_by("type=restriction restriction=no_right_turn_on_red"), 0);
  EXPECT_EQ(bound_by("type=restriction restriction:conditional=no_left_turn~@~(07:00-09:00)"), 0);
}

TEST(TurnRestriction, NoEntryBansEveryListedApproach) {
  EXPECT_EQ(four_arms()
                .relation(9, "w12:from w14:from n1:via w15:to", "type=restriction restriction=no_entry")
                .read()
                .restrictions.size(),
            2U);
}

TEST(TurnRestriction, OnUnsplitWaysItsNameSaysWhichTurnIsMeant) {
  MapText map = compass_nodes().way(12, {2, 1}).way(13, {4, 1, 5});
  const StreetPlan plan =
      map.relation(9, "w12:from n1:via w13:to", "type=restriction restriction=only_left_turn").read();
  ASSERT_EQ(plan.restrictions.size(), 1U);
  EXPECT_TRUE(plan.restrictions[0].only);
  EXPECT_EQ(plan.nodes[plan.ways[plan.restrictions[0].to].nodes.back()].source_id, 5);
}

TEST(TurnRestriction, ViaWaysAreFollowedInAnyOrderAndDirection) {
  MapText map = four_arms().way(16, {6, 3}).way(17, {6, 7});
  const StreetPlan plan =
      map.relation(9, "w17:to w16:via w13:via w14:from", "type=restriction restriction=no_left_turn").read();
  ASSERT_EQ(plan.restrictions.size(), 1U);
  const TurnRestriction& restriction = plan.restrictions[0];
  EXPECT_EQ(plan.nodes[restriction.via_node].source_id, 1);
  ASSERT_EQ(restriction.via_ways.size(), 2U);
  EXPECT_EQ(plan.ways[restriction.via_ways[0]].source_id, 13);
  EXPECT_EQ(plan.ways[restriction.via_ways[1]].source_id, 16);
}

TEST(TurnRestriction, SurvivesTheRemovalOfADoubledWay) {
  const StreetPlan plan =
      four_arms()
          .way(22, {2, 1})
          .relation(9, "w22:from n1:via w15:to", "type=restriction restriction=no_left_turn")
          .read();
  ASSERT_EQ(plan.restrictions.size(), 1U);
  EXPECT_EQ(plan.ways[plan.restrictions[0].from].source_id, 12);
}

TEST(TurnRestriction, AViaWayWithoutLengthStandsForItsNodeAndAMissingOneForNothing) {
  const std::string_view tags = "type=restriction restriction=no_left_turn";
  EXPECT_EQ(four_arms()
                .node(8, {0, 0})
                .way(18, {1, 8})
                .relation(9, "w12:from w18:via w15:to", tags)
                .read()
                .restrictions.size(),
            1U);
  EXPECT_TRUE(four_arms().relation(9, "w12:from w18:via w15:to", tags).read().restrictions.empty());
}

TEST(TurnRestriction, OneThatCannotBeObeyedIsDroppedWithAWarning) {
  MapText map =
      compass_nodes().way(12, {2, 1}).way(13, {3, 1}, "highway=residential oneway=yes").way(15, {1, 5});
  map.relation(8, "w12:from n1:via w13:to", "type=restriction restriction=only_straight_on");
  const StreetPlan plan =
      map.relation(9, "w12:from n1:via w99:to", "type=restriction restriction=only_right_turn").read();
  EXPECT_TRUE(plan.restrictions.empty());
  EXPECT_EQ(warning_count(plan, "restriction_broken"), 1U);
  EXPECT_EQ(warning_count(plan, "restriction_incomplete"), 1U);
}

}  // namespace
}  // namespace boulevard::osm
