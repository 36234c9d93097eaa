#include "io/inspect/line_report.hpp"
#include "tracks/matched_city.hpp"

namespace boulevard {
namespace {

/// Two streets 900 m long and 200 m apart, joined at 300 and 600 m. Ways 0 to 2 are the southern one.
PlanBuilder ladder(Side side = Side::kRight) {
  PlanBuilder builder(side);
  for (const double x : {0, 300, 600}) builder.street({{x, 0}, {x + 300, 0}});
  builder.street({{0, 200}, {300, 200}, {600, 200}, {900, 200}});
  for (const double x : {300, 600}) builder.street({{x, 0}, {x, 200}});
  return builder;
}

void set_lane_modes(PlanWay& way, Direction direction, Modes modes) {
  for (Strip& strip : way.section) {
    if (strip.kind == StripKind::kLane && strip.direction == direction) strip.modes = modes;
  }
}

const Polyline kLadderEnds = {{100, -5}, {800, -5}};

TEST(BusMatching, TakesTheShortWayFromStopToStop) {
  const MatchedCity city(ladder().take(), {{.stops = kLadderEnds}});
  EXPECT_NEAR(city.route().length_m, 700, 2);
  EXPECT_EQ(city.notes(), "");
}

TEST(BusMatching, FollowsItsShapeRoundABlockThatHasNoStop) {
  const Polyline shape = {{100, 4}, {304, 4}, {304, 204}, {604, 204}, {604, 4}, {800, 4}};
  const MatchedCity city(ladder().take(), {{.stops = kLadderEnds, .shape = shape}});
  EXPECT_NE(city.road_by({450, 200}), nullptr);
  EXPECT_EQ(city.notes(), "");
}

TEST(BusMatching, GoesRoundALoopBetweenTwoStopsThatFaceEachOther) {
  const Polyline shape = {{100, -2}, {602, -2}, {602, 202}, {298, 202}, {298, 2}, {100, 2}};
  const MatchedCity city(ladder().take(), {{.stops = {{100, -5}, {100, 5}}, .shape = shape}});
  EXPECT_GT(city.front(0).direction.x, 0.9);
  EXPECT_LT(city.front(1).direction.x, -0.9);
  EXPECT_NE(city.road_by({450, 200}), nullptr);
  EXPECT_EQ(city.notes(), "");
}

TEST(BusMatching, PeopleWaitAtTheKerbOfTheDrivingSideWhereverThePoleIsDrawn) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    const MatchedCity city(ladder(side).take(), {{.stops = {{100, 5}, {450, 0}, {800, -5}}}});
    for (uint32_t call = 0; call < 3; ++call) {
      EXPECT_GT(city.front(call).direction.x, 0.9);
      const WaitingPlace& place = city.lines.waiting[call];
      EXPECT_NEAR(to_vec2(place.at).y, side == Side::kRight ? -4.3 : 4.3, 0.5);
      EXPECT_NEAR(to_vec2(place.at).x, city.plan.timetable.stops[call].at.x, 6);
      EXPECT_EQ(city.network.walkways[place.walkway].kind, WalkwayKind::kSidewalk);
    }
  }
}

TEST(BusMatching, StopDrawnInAJunctionMovesToWhereTheWholeBusFits) {
  const MatchedCity city(ladder().take(), {{.stops = {{100, -5}, {303, -5}, {800, -5}}}});
  EXPECT_GE(city.lines.patterns[0].halts[1].front_m, kBusBody.length_m);
  EXPECT_NEAR(to_vec2(city.front(1).at).x, 303, 25);
  EXPECT_NEAR(city.route().length_m, 700, 2);
}

TEST(BusMatching, UsesAContraflowLaneAndGoesRoundWhereThereIsNone) {
  for (const Modes modes : {kBus, Modes{0}}) {
    PlanBuilder builder = ladder();
    set_lane_modes(builder.plan().ways[1], Direction::kForward, modes);
    const MatchedCity city(builder.take(), {{.stops = kLadderEnds}});
    EXPECT_EQ(city.road_by({450, 0}) != nullptr, modes == kBus);
    EXPECT_EQ(city.notes(), "");
  }
}

TEST(BusMatching, KeepsARestrictionByWayOfAStreetUnlessBusesAreExcepted) {
  for (const Modes bound : {kMotor, kCar}) {
    PlanBuilder builder = ladder();
    builder.plan().restrictions.push_back(
        {1, WayId(0), builder.node({300, 0}), {WayId(1)}, WayId(2), false, bound});
    const MatchedCity city(builder.take(), {{.stops = kLadderEnds}});
    EXPECT_EQ(city.route().length_m < 710, bound == kCar);
  }
}

TEST(BusMatching, DivertsRoundAClosedStreetAndSaysWhichStopItSkips) {
  PlanBuilder builder = ladder();
  for (const Direction direction : {Direction::kForward, Direction::kBackward})
    set_lane_modes(builder.plan().ways[1], direction, kLeaver);
  const MatchedCity city(builder.take(),
                         {{.stops = {{100, -5}, {450, -5}, {800, -5}}, .shape = {{100, 0}, {800, 0}}}});
  EXPECT_NE(city.road_by({450, 200}), nullptr);
  EXPECT_EQ(city.notes(), "closed@1 off_shape@2 ");
  EXPECT_FALSE(city.lines.waiting[1].walkway);
  const std::vector<LineReport> reports = report_on_lines(city.plan, city.network, city.lines);
  EXPECT_EQ(line_warnings(reports),
            std::vector<std::string>{"bus 1 skips \"B\", since an edit closed its street"});
  EXPECT_NE(to_text(reports).find("bus 1: serves 2 of 3 stops over 1.1 km"), std::string::npos);
}

TEST(BusMatching, BlamesAnEditOnlyForTheStopsByTheStreetThatItClosed) {
  PlanBuilder builder = ladder();
  builder.plan().ways[1].local_access = true;
  for (const Direction direction : {Direction::kForward, Direction::kBackward})
    set_lane_modes(builder.plan().ways[1], direction, kCar | kLeaver);
  const MatchedCity city(builder.take(), {{.stops = {{100, -5}, {450, -5}, {700, -100}, {800, -5}}},
                                          {.stops = {{400, -5}, {500, -5}}}});
  EXPECT_EQ(line_warnings(report_on_lines(city.plan, city.network, city.lines)),
            (std::vector<std::string>{"bus 1 skips \"B\", since an edit closed its street; it skips \"C\", "
                                      "with no street or track near",
                                      "bus 2 does not run, since an edit closed its streets"}));
}

TEST(BusMatching, SkipsAStopOnAStreetThatItCannotReach) {
  PlanBuilder builder = ladder();
  builder.street({{400, -100}, {500, -100}});
  const MatchedCity city(builder.take(), {{.stops = {{100, -5}, {450, -105}, {800, -5}}}});
  EXPECT_EQ(city.notes(), "out_of_reach@1 ");
  EXPECT_EQ(city.lines.patterns[0].parts.size(), 1U);
}

TEST(BusMatching, RunsInTwoPartsAcrossAGap) {
  PlanBuilder builder;
  builder.street({{0, 0}, {900, 0}});
  builder.street({{1000, 0}, {1900, 0}});
  const MatchedCity city(builder.take(),
                         {{.stops = {{100, -5}, {450, -5}, {800, -5}, {1100, -5}, {1450, -5}, {1800, -5}}}});
  const std::vector<PatternPart>& parts = city.lines.patterns[0].parts;
  ASSERT_EQ(parts.size(), 2U);
  EXPECT_EQ(parts[0].last_call, 2U);
  EXPECT_EQ(parts[1].first_call, 3U);
  EXPECT_EQ(city.notes(), "gap@3 ");
}

TEST(BusMatching, ServesAStopAtTheEndOfALongSpur) {
  PlanBuilder builder = ladder();
  builder.street({{300, 0}, {300, -1500}});
  const MatchedCity city(builder.take(), {{.stops = {{200, -5}, {295, -1400}, {450, -5}}}});
  EXPECT_EQ(city.notes(), "");
  EXPECT_GT(city.route().length_m, 3000);
}

TEST(BusMatching, CircularLineComesBackToItsFirstStop) {
  const Polyline shape = {{450, 0}, {600, 0}, {600, 200}, {300, 200}, {300, 0}, {450, 0}};
  const MatchedCity city(ladder().take(), {{.stops = {{450, -5}, {450, 205}, {450, -5}}, .shape = shape}});
  EXPECT_NEAR(city.route().length_m, 1000, 25);
  EXPECT_EQ(city.notes(), "");
}

TEST(BusMatching, ComesFromAndGoesOnToTheEdgeOfTheMap) {
  PlanBuilder builder = ladder();
  for (const double x : {0, 900}) builder.plan().nodes[builder.node({x, 0})].map_edge = true;
  const MatchedCity city(
      builder.take(),
      {{.stops = {{450, -5}}, .shape = {{-300, 0}, {1200, 0}}, .enters = true, .leaves = true}});
  EXPECT_TRUE(city.roads().front().enters_map);
  EXPECT_EQ(city.route().start_m, 0);
  EXPECT_TRUE(city.roads().back().leaves_map);
  EXPECT_EQ(city.route().end_m, city.roads().back().path.length_m);
}

TEST(BusMatching, LineThatIsNowhereNearAStreetIsReportedAndDoesNotRun) {
  const MatchedCity city(ladder().take(), {{.stops = {{100, 100}, {800, 100}}}});
  EXPECT_TRUE(city.lines.patterns[0].parts.empty());
  EXPECT_EQ(line_warnings(report_on_lines(city.plan, city.network, city.lines)).at(0),
            "bus 1 does not run: none of its stops is by a street that it may use");
}

TEST(BusBody, TouchesNoWalkwayAndNoCarInATurnThatItsEndsSwingOutOf) {
  const MatchedCity city(ladder().take(), {{.stops = kLadderEnds}});
  EXPECT_EQ(describe(SafetyCheck(city.network).run(kDrivenBus)), "");
  EXPECT_EQ(describe(driven_faults(city.network, kDrivenBus, {kLargestCar})), "");
}

}  // namespace
}  // namespace boulevard
