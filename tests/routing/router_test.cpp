#include "routing/router.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/random.hpp"
#include "network/compile.hpp"
#include "plan/plan_builder.hpp"
#include "plan/town.hpp"
#include "routing/route_query.hpp"

namespace boulevard {
namespace {

Route drive(const Network& network, Vec2 from, Vec2 to, AgentKind kind = AgentKind::kCar) {
  Router router(network, TravelMode::kCar);
  return router.plan(router.snap(from, to, kind));
}

Route walk(const Network& network, Vec2 from, Vec2 to) {
  Router router(network, TravelMode::kWalk);
  return router.plan(router.snap(from, to, AgentKind::kPerson));
}

WayId way_of(const Network& network, Traversal step) {
  return network.streets[network.roads[step.road()].street].way;
}

bool uses(const Network& network, const Route& route, WayId way) {
  return std::any_of(route.steps.begin(), route.steps.end(),
                     [&](Traversal step) { return way_of(network, step) == way; });
}

/// A street from west to east whose middle 400 m can be bypassed by a loop of 700 m.
struct Bypass {
  PlanBuilder builder;
  WayId west = builder.street({{-300, 0}, {0, 0}});
  WayId middle = builder.street({{0, 0}, {400, 0}});
  WayId east = builder.street({{400, 0}, {700, 0}});
  WayId loop = builder.street({{0, 0}, {0, 150}, {400, 150}, {400, 0}});
};

TEST(CarRoute, TakesTheQuickerWayAndCountsItsTurnsInItsLength) {
  Bypass map;
  const Network network = compile(map.builder.plan());
  const Route route = drive(network, {-200, 0}, {600, 0});
  EXPECT_TRUE(uses(network, route, map.middle));
  EXPECT_NEAR(route.length_m, 800, 1);
  EXPECT_NEAR(route.duration_s, 800 / from_kmh(50) + 8, 8);
}

TEST(CarRoute, NeverCutsThroughAStreetThatIsOnlyForAccessButMayEndThere) {
  for (const bool service : {false, true}) {
    Bypass map;
    PlanWay& middle = map.builder.plan().ways[map.middle];
    middle.local_access = !service;
    if (service) middle.way_class = WayClass::kService;
    const Network network = compile(map.builder.plan());
    EXPECT_FALSE(uses(network, drive(network, {-200, 0}, {600, 0}), map.middle));
    const Route inward = drive(network, {-200, 0}, {200, 0});
    EXPECT_NEAR(inward.length_m, 400, 1);
    EXPECT_LT(inward.duration_s, 60);
  }
}

TEST(CarRoute, KeepsOutOfABusOnlyStreet) {
  Bypass map;
  for (Strip& strip : map.builder.plan().ways[map.middle].section) {
    if (strip.kind == StripKind::kLane) strip.modes = kBus;
  }
  const Network network = compile(map.builder.plan());
  const Route route = drive(network, {-200, 0}, {200, 0});
  ASSERT_FALSE(route.steps.empty());
  EXPECT_FALSE(uses(network, route, map.middle));
}

TEST(CarRoute, AvoidsABannedSequenceButNotItsParts) {
  Bypass map;
  map.builder.plan().restrictions.push_back({1, map.west, map.builder.node({0, 0}), {map.middle}, map.east});
  const Network network = compile(map.builder.plan());
  ASSERT_EQ(network.bans.size(), 1U);
  EXPECT_FALSE(uses(network, drive(network, {-200, 0}, {600, 0}), map.middle));
  EXPECT_NEAR(drive(network, {-200, 0}, {300, 0}).length_m, 500, 1);
  EXPECT_NEAR(drive(network, {100, 0}, {600, 0}).length_m, 500, 1);
  EXPECT_TRUE(uses(network, drive(network, {0, 30}, {600, 0}), map.middle));
}

TEST(CarRoute, GoesRoundAJamOnceItsTasteIsRefreshed) {
  Bypass map;
  const Network network = compile(map.builder.plan());
  Router router(network, TravelMode::kCar);
  const RouteEnds ends = router.snap({-200, 0}, {600, 0}, AgentKind::kCar);
  const Route before = router.plan(ends);
  Table<float> delays_s(network.roads.size());
  delays_s[before.steps[1].road()] = 200;
  router.set_delays(delays_s);
  EXPECT_NEAR(router.plan(ends).duration_s, before.duration_s + 200, 0.1);
  router.refresh(0);
  EXPECT_TRUE(uses(network, router.plan(ends), map.loop));
}

TEST(CarRoute, OnOneStreetGoesStraightThereInEitherOrder) {
  Bypass map;
  const Network network = compile(map.builder.plan());
  for (const Route& route : {drive(network, {100, 0}, {300, 0}), drive(network, {300, 0}, {100, 0})}) {
    EXPECT_EQ(route.steps.size(), 1U);
    EXPECT_NEAR(route.length_m, 200, 0.1);
  }
  EXPECT_EQ(drive(network, {100, 0}, {100, 0}).steps.size(), 1U);
}

TEST(CarRoute, GoesRoundTheBlockToAPlaceBehindItOnAOneWayStreet) {
  PlanBuilder builder;
  builder.street({{0, 0}, {600, 0}, {600, 300}, {0, 300}, {0, 0}}, {.backward_lanes = 0});
  builder.street({{0, 0}, {-100, -100}});
  const Network network = compile(builder.plan());
  EXPECT_NEAR(drive(network, {400, 0}, {300, 0}).length_m, 1700, 30);
}

TEST(CarRoute, TastesSpreadDriversOverEqualRoutes) {
  PlanBuilder builder;
  for (int line = 0; line <= 4; ++line) {
    const double at = line * 150;
    builder.street({{0, at}, {150, at}, {300, at}, {450, at}, {600, at}});
    builder.street({{at, 0}, {at, 150}, {at, 300}, {at, 450}, {at, 600}});
  }
  const Network network = compile(builder.plan());
  Router router(network, TravelMode::kCar, 8, 1);
  Table<RouteRequest> requests;
  for (uint32_t taste = 0; taste < 8; ++taste) {
    requests.push_back({router.snap({75, 150}, {525, 450}, AgentKind::kCar), taste});
  }
  std::set<uint32_t> roads;
  const std::vector<Route> routes = router.plan(requests, Driver());
  for (const Route& route : routes) {
    EXPECT_NEAR(route.length_m, 750, 30);
    for (const Traversal step : route.steps) roads.insert(step.code);
  }
  EXPECT_GT(roads.size(), routes[0].steps.size());
}

TEST(Snapping, PassesOverANearerStreetThatLeadsNowhere) {
  Bypass map;
  const WayId island = map.builder.street({{-250, 60}, {-100, 60}});
  const Network network = compile(map.builder.plan());
  EXPECT_EQ(way_of(network, drive(network, {-200, 55}, {600, 0}).steps.front()), map.west);
  EXPECT_NEAR(walk(network, {-200, 55}, {600, 0}).length_m, 810, 30);
  EXPECT_EQ(way_of(network, drive(network, {-200, 55}, {-150, 55}).steps.front()), island);
}

TEST(Snapping, CrossesTheMapsEdgeOnRoadsThatOnlyEnterOrLeave) {
  Bypass map;
  const StreetSpec motorway = {.backward_lanes = 0, .way_class = WayClass::kMotorway, .sidewalk_m = 0};
  map.builder.street({{0, -500}, {0, 0}}, motorway);
  map.builder.street({{400, 0}, {400, -500}}, motorway);
  for (const Vec2 edge : {Vec2{0, -500}, Vec2{400, -500}}) {
    const NodeId node = map.builder.node(edge);
    map.builder.plan().nodes[node].map_edge = true;
  }
  const Network network = compile(map.builder.plan());
  const Route route = drive(network, {0, -500}, {400, -500});
  ASSERT_FALSE(route.steps.empty());
  EXPECT_EQ(route.start_m, 0);
  EXPECT_EQ(route.end_m, network.roads[route.steps.back().road()].path.length_m);
  EXPECT_TRUE(drive(network, {400, -500}, {0, -500}).steps.empty());
}

TEST(Snapping, PrefersAStreetToTheTunnelUnderIt) {
  Bypass map;
  map.builder.street({{-300, 0}, {-300, -20}, {700, -20}, {700, 0}}, {.sidewalk_m = 0, .level = -1});
  const Network network = compile(map.builder.plan());
  EXPECT_EQ(way_of(network, drive(network, {200, -18}, {600, 0}).steps.front()), map.middle);
}

TEST(Snapping, LeavesEveryVehicleWhollyOnItsFirstAndLastRoads) {
  const Network network = compile(generate_town(0.6));
  Router router(network, TravelMode::kCar);
  Random random(1, 0, purpose("test ends"));
  for (int k = 0; k < 300; ++k) {
    const bool lorry = k % 2 == 0;
    const float body_m = lorry ? kLargestLorry.length_m : kLargestCar.length_m;
    const Vec2 from = to_vec2(network.junctions[random.below(network.junctions.count())].centre);
    const Vec2 to = to_vec2(network.junctions[random.below(network.junctions.count())].centre);
    const Route route = router.plan(router.snap(from, to, lorry ? AgentKind::kLorry : AgentKind::kCar));
    ASSERT_FALSE(route.steps.empty());
    const Road& first = network.roads[route.steps.front().road()];
    const Road& last = network.roads[route.steps.back().road()];
    EXPECT_TRUE(first.enters_map || route.start_m >= body_m);
    EXPECT_LT(route.start_m, first.path.length_m);
    EXPECT_GE(route.end_m, body_m);
    EXPECT_TRUE(last.leaves_map || route.end_m < last.path.length_m);
  }
}

TEST(WalkRoute, GoesAgainstAOneWayStreetAndAlongFootways) {
  PlanBuilder builder;
  builder.street({{0, 0}, {300, 0}, {600, 0}}, {.backward_lanes = 0});
  builder.footway({{300, 0}, {300, 400}});
  const Network network = compile(builder.plan());
  EXPECT_NEAR(walk(network, {500, 5}, {100, 5}).length_m, 400, 5);
  const Route route = walk(network, {500, 5}, {300, 300});
  EXPECT_NEAR(route.length_m, 495, 10);
  EXPECT_NEAR(route.duration_s, route.length_m / 1.34, 1);
}

std::string refusal(const StreetPlan& plan, TravelMode mode, Vec2 from, Vec2 to) {
  try {
    find_route(compile(plan), plan.projection, mode, plan.projection.to_lon_lat(from),
               plan.projection.to_lon_lat(to));
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(RouteQuery, SaysWhyThereIsNoRoute) {
  Bypass map;
  map.builder.street({{0, 2000}, {300, 2000}});
  const StreetPlan& plan = map.builder.plan();
  EXPECT_TRUE(refusal(plan, TravelMode::kCar, {0, -230}, {600, 0}).ends_with("within 200 m of the origin"));
  EXPECT_TRUE(
      refusal(plan, TravelMode::kWalk, {0, 0}, {0, -230}).ends_with("within 200 m of the destination"));
  EXPECT_TRUE(
      refusal(plan, TravelMode::kCar, {0, 0}, {0, 2000}).ends_with("from the origin to the destination"));
  EXPECT_NE(refusal(plan, TravelMode::kTransit, {0, 0}, {600, 0}).find("timetable"), std::string::npos);
  EXPECT_EQ(refusal(plan, TravelMode::kCar, {-100, -190}, {600, 0}), "");
}

TEST(RouteQuery, DrawsALineAsLongAsTheRoute) {
  const StreetPlan plan = generate_town(0.6);
  const Network network = compile(plan);
  const Projection& projection = plan.projection;
  for (const TravelMode mode : {TravelMode::kCar, TravelMode::kWalk}) {
    const DrawnRoute drawn = find_route(network, projection, mode, projection.to_lon_lat({220, 190}),
                                        projection.to_lon_lat({-210, -200}));
    double length_m = 0;
    for (size_t k = 1; k < drawn.geometry.size(); ++k) {
      length_m +=
          distance(projection.to_plane(drawn.geometry[k - 1]), projection.to_plane(drawn.geometry[k]));
    }
    EXPECT_GT(length_m, 500);
    EXPECT_NEAR(length_m, drawn.route.length_m, 0.02 * length_m);
  }
}

}  // namespace
}  // namespace boulevard
