#include "osm/map_text.hpp"
#include "tracks/matched_city.hpp"

namespace boulevard {
namespace {

const Polyline kMainLine = {{-1500, 0}, {0, 0}, {1500, 0}};
const PatternSpec kEastbound = {LineKind::kTrain, {{-1000, 0}, {1000, 0}}};

/// With a street for people to wait in.
PlanBuilder railway_town(Side side = Side::kRight) {
  PlanBuilder builder(side);
  builder.street({{-1500, 60}, {1500, 60}});
  return builder;
}

bool has_single_track(const MatchedCity& city) {
  return std::any_of(city.network.roads.begin(), city.network.roads.end(),
                     [](const Road& road) { return road.single_track; });
}

TEST(Railway, GivesEachDirectionTheTrackOnItsSideThoughTheShapeIsNearerTheOther) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    PlanBuilder builder = railway_town(side);
    for (const double left_m : {0, 4}) draw_track(builder, offset(kMainLine, left_m), RailKind::kRailway);
    const MatchedCity city(builder.take(), {kEastbound, kEastbound.back()});
    EXPECT_NEAR(to_vec2(city.front(0, 0).at).y, side == Side::kRight ? 0 : 4, 0.2);
    EXPECT_NEAR(to_vec2(city.front(0, 1).at).y, side == Side::kRight ? 4 : 0, 0.2);
    EXPECT_FALSE(has_single_track(city));
    EXPECT_EQ(city.notes() + city.rail_faults(), "");
  }
}

TEST(Railway, WithOneTrackIsSharedByBothDirections) {
  PlanBuilder builder = railway_town();
  draw_track(builder, kMainLine, RailKind::kRailway);
  const MatchedCity city(builder.take(), {kEastbound, kEastbound.back()});
  for (const uint32_t pattern : {0, 1}) {
    EXPECT_TRUE(city.road_by({0, 0}, pattern)->single_track);
    EXPECT_NEAR(to_vec2(city.front(0, pattern).at).y, 0, 0.1);
  }
  EXPECT_EQ(city.notes(), "");
}

TEST(Railway, PassesInALoopOnSeparateTracks) {
  PlanBuilder builder = railway_town();
  draw_track(builder, {{-1500, 0}, {-250, 0}, {250, 0}, {1500, 0}}, RailKind::kRailway);
  draw_track(builder, {{-250, 0}, {-190, 5}, {190, 5}, {250, 0}}, RailKind::kRailway);
  const PatternSpec east = {LineKind::kTrain, {{-1000, 0}, {0, 0}, {1000, 0}}};
  const MatchedCity city(builder.take(), {east, east.back()});
  EXPECT_TRUE(city.halt_road(0).single_track && city.halt_road(2).single_track);
  EXPECT_FALSE(city.halt_road(1, 0).single_track || city.halt_road(1, 1).single_track);
  EXPECT_NEAR(to_vec2(city.front(1, 1).at).y - to_vec2(city.front(1, 0).at).y, 5, 0.3);
  EXPECT_EQ(city.notes(), "");
}

TEST(Railway, ThatIsTooBusyForOneTrackIsDoubledWithAWarning) {
  PlanBuilder builder = railway_town();
  draw_track(builder, kMainLine, RailKind::kRailway);
  PatternSpec east = kEastbound;
  east.runs_an_hour = 12;
  const MatchedCity city(builder.take(), {east, east.back()});
  EXPECT_FALSE(has_single_track(city));
  EXPECT_EQ(city.plan.warnings.groups().at(0).kind, "single_track_doubled");
  EXPECT_EQ(city.rail_faults(), "");
}

TEST(Railway, MeetsAStreetAndAFootwayOnlyWhereTheMapHasALevelCrossing) {
  PlanBuilder builder = railway_town();
  for (const double y : {0, 4})
    draw_track(builder, {{-1500, y}, {0, y}, {300, y}, {1500, y}}, RailKind::kRailway);
  builder.street({{0, -100}, {0, 0}, {0, 4}, {0, 50}});
  builder.footway({{0, -100}, {300, -50}, {300, 0}, {300, 4}, {300, 45}, {0, 50}});
  builder.street({{-400, -100}, {-400, 50}});
  const MatchedCity city(builder.take(), {kEastbound, kEastbound.back()});
  EXPECT_EQ(city.junction_near({0, 2}).arms.count, 6U);
  EXPECT_GT(city.cars_giving_way(city.junction_near({0, 2})), 0);
  EXPECT_GT(distance(to_vec2(city.junction_near({-400, 2}).centre), {-400, 2}), 30);
  for (const uint32_t pattern : {0, 1}) {
    uint32_t crossings = 0;
    for (const Road& road : city.roads(pattern)) {
      if (distance(to_vec2(city.network.junctions[road.to].centre), {300, 2}) > 10) continue;
      for (const TurnId turn : city.network.lanes[road.lanes[0]].turns)
        crossings += city.network.turns[turn].crossings.count;
    }
    EXPECT_EQ(crossings, 1U);
  }
  EXPECT_EQ(city.notes() + city.rail_faults(), "");
}

/// Parallel tracks with a line on each, and footways over them that move `skew` east for each metre north.
MatchedCity foot_crossings(int tracks, double apart_m, double skew, const std::vector<double>& easts_m) {
  PlanBuilder builder = railway_town();
  builder.street({{-1500, -60}, {1500, -60}});
  std::vector<PatternSpec> patterns;
  std::vector<Polyline> footways;
  footways.reserve(easts_m.size());
  for (const double x : easts_m) footways.push_back({{x - 54 * skew, -54}});
  for (int k = 0; k < tracks; ++k) {
    const double y = k * apart_m;
    Polyline track = {{-1500, y}};
    for (size_t n = 0; n < easts_m.size(); ++n) {
      track.push_back({easts_m[n] + y * skew, y});
      footways[n].push_back(track.back());
    }
    track.push_back({1500, y});
    draw_track(builder, track, RailKind::kRailway, k % 2 == 0 ? Direction::kForward : Direction::kBackward);
    const PatternSpec east = {LineKind::kTrain, {{-1000, y}, {1000, y}}};
    patterns.push_back(k % 2 == 0 ? east : east.back());
  }
  for (size_t n = 0; n < easts_m.size(); ++n) {
    footways[n].push_back({easts_m[n] + 54 * skew, 54});
    builder.footway(footways[n]);
  }
  return MatchedCity(builder.take(), patterns);
}

/// Every train passes so many crossings, and people walk over them all on the ground.
void expect_level_crossings(const MatchedCity& city, uint32_t fewest, uint32_t most) {
  const Network& network = city.network;
  for (uint32_t pattern = 0; pattern < city.lines.patterns.count(); ++pattern) {
    uint32_t crossings = 0;
    for (const Road& road : city.roads(pattern)) {
      for (const TurnId turn : network.lanes[road.lanes[0]].turns)
        crossings += network.turns[turn].crossings.count;
    }
    EXPECT_GE(crossings, fewest);
    EXPECT_LE(crossings, most);
  }
  for (const Walkway& walkway : network.walkways) {
    EXPECT_EQ(network.points[walkway.path.points].front().level, 0);
    EXPECT_EQ(network.walk_nodes[walkway.from].part, 0U);
  }
  EXPECT_EQ(city.notes() + city.rail_faults() + describe(structure_faults(network)), "");
}

TEST(Railway, IsCrossedOnFootOnTheLevelHoweverManyTracksLieHoweverClose) {
  for (const int tracks : {2, 3}) {
    for (const double apart_m : {3.6, 4.0, 4.5, 5.0, 6.0}) {
      for (const double skew : {0.0, 0.4, -0.8}) {
        SCOPED_TRACE(fmt::format("{} tracks, {} m apart, skew {}", tracks, apart_m, skew));
        // Crossings are square to the tracks, so a footway that is far askew may get one where it meets each
        // side.
        const bool far_askew = (tracks - 1) * apart_m * std::fabs(skew) > 7;
        expect_level_crossings(foot_crossings(tracks, apart_m, skew, {0}), 1, far_askew ? 2 : 1);
      }
    }
  }
}

TEST(Railway, IsPassedUnderWithAWarningWhereNoCrossingFits) {
  const MatchedCity city = foot_crossings(3, 5, -1, {0});
  for (const Walkway& walkway : city.network.walkways)
    EXPECT_EQ(city.network.walk_nodes[walkway.from].part, 0U);
  const auto is_underpass = [](const Warnings::Group& group) {
    return group.kind == "footway_put_under_road";
  };
  EXPECT_TRUE(std::ranges::any_of(city.network.warnings.groups(), is_underpass));
}

TEST(Railway, KeepsTwoFootCrossingsApartThatLieCloseTogether) {
  expect_level_crossings(foot_crossings(2, 4, 0, {0, 13}), 2, 2);
}

TEST(Railway, SharesItsOneTrackBeforeItTakesTheSubwayBesideIt) {
  PlanBuilder builder = railway_town();
  draw_track(builder, offset(kMainLine, 20), RailKind::kRailway);
  draw_track(builder, kMainLine, RailKind::kMetro).level = -2;
  const MatchedCity city(builder.take(), {kEastbound, kEastbound.back()});
  for (const uint32_t pattern : {0, 1}) EXPECT_EQ(city.front(0, pattern).level, 0);
}

TEST(Railway, KeepsTheLevelOfAShortBridgeUntilAWholeSectionIsAcross) {
  PlanBuilder builder = railway_town();
  draw_track(builder, {{-1500, 0}, {-4, 0}}, RailKind::kRailway);
  draw_track(builder, {{-4, 0}, {4, 0}}, RailKind::kRailway).level = 1;
  draw_track(builder, {{4, 0}, {1500, 0}}, RailKind::kRailway);
  builder.street({{0, -100}, {0, 50}});
  const MatchedCity city(builder.take(), {kEastbound});
  EXPECT_EQ(city.roads().size(), 1U);
  EXPECT_EQ(city.rail_faults(), "");
}

TEST(Railway, IsJoinedWhereItIsDrawnAFewMetresShort) {
  PlanBuilder builder = railway_town();
  draw_track(builder, {{-1500, 0}, {-5, 0}}, RailKind::kRailway);
  draw_track(builder, {{5, 0}, {1500, 0}}, RailKind::kRailway);
  const MatchedCity city(builder.take(), {kEastbound});
  EXPECT_EQ(city.plan.rails.courses[0].unmapped_m, 0);
  EXPECT_EQ(city.roads().size(), 1U);
}

TEST(Railway, IsLaidOnlyBeyondTheLastStopThatItsMappedTrackReaches) {
  PlanBuilder builder = railway_town();
  draw_track(builder, {{-1500, 0}, {200, 0}}, RailKind::kRailway).double_track = true;
  const PatternSpec east = {LineKind::kTrain, {{-1000, 0}, {0, 0}, {1000, 150}}};
  const MatchedCity city(builder.take(), {east, east.back()});
  EXPECT_EQ(city.front(0).level, 0);
  EXPECT_LT(city.front(2).level, -1);
  EXPECT_NEAR(city.plan.rails.courses[0].unmapped_m, 1000, 100);
  EXPECT_EQ(city.notes() + city.rail_faults(), "");
}

TEST(Railway, ThatReversesAtAStationRunsInTwoParts) {
  PlanBuilder builder = railway_town();
  draw_track(builder, {{-1500, 0}, {0, 0}, {500, 0}}, RailKind::kRailway);
  draw_track(builder, {{0, 0}, {-300, -40}, {-1500, -300}}, RailKind::kRailway);
  const MatchedCity city(builder.take(), {{LineKind::kTrain, {{-1200, 0}, {300, 0}, {-1200, -235}}}});
  EXPECT_EQ(city.plan.rails.courses[0].unmapped_m, 0);
  EXPECT_EQ(city.lines.patterns[0].parts.size(), 2U);
  for (const MatchedHalt& halt : city.lines.patterns[0].halts) EXPECT_TRUE(halt.served());
}

TEST(Metro, WithNoTrackAndNoShapeIsLaidFromStopToStopWithWholePlatforms) {
  const PatternSpec out = {LineKind::kMetro, {{-1000, 0}, {-300, 100}, {200, -200}, {1000, 0}}};
  const PatternSpec across = {LineKind::kMetro, {{600, -300}, {650, 300}}};
  const MatchedCity city(railway_town().take(), {out, out.back(), across, across.back()});
  for (uint32_t pattern = 0; pattern < 4; ++pattern) {
    EXPECT_EQ(city.roads(pattern).size(), 1U);
    EXPECT_LT(city.front(0, pattern).level, -1);
  }
  for (uint32_t call = 0; call < 4; ++call)
    EXPECT_LT(distance(to_vec2(city.front(call).at), out.stops[call]), platform_length_m(LineKind::kMetro));
  EXPECT_EQ(city.notes() + city.rail_faults(), "");
}

TEST(Metro, IsReadFromAMapWithItsEntrancesAndLeavesTheRailwayBesideItAlone) {
  osm::MapText map;
  map.nodes(1, {{-1200, 50}, {1200, 50}, {-1200, 20}, {1200, 20}, {-1200, 0}, {1200, 0}});
  map.node(7, {-920, 56}, "railway=subway_entrance").way(1, {1, 2});
  map.way(2, {3, 4}, "railway=subway tunnel=yes layer=-2").way(3, {5, 6}, "railway=rail");
  const StreetPlan plan = map.read();
  const Vec2 entrance = plan.rails.entrances.at(0);
  const Vec2 origin = entrance - Vec2{-920, 56};
  const PatternSpec east = {LineKind::kMetro, {origin + Vec2{-1000, 0}, origin + Vec2{1000, 0}}};
  const MatchedCity city(plan, {east, east.back()});
  for (const uint32_t pattern : {0, 1}) EXPECT_EQ(city.front(0, pattern).level, -2);
  EXPECT_FALSE(has_single_track(city));
  EXPECT_LT(distance(to_vec2(city.lines.waiting[0].at), entrance), 4);
  EXPECT_NEAR(to_vec2(city.lines.waiting[1].at).x, east.stops[1].x, 2);
  EXPECT_GT(city.lines.waiting[0].access_s, 100);
}

}  // namespace
}  // namespace boulevard
