#include "traffic/service_rig.hpp"

namespace boulevard {
namespace {

using scenes::kEast;
using scenes::kNorth;
using scenes::kSouth;
using scenes::kWest;

/// Signalled crossroads with rails in the eastbound lane, and a stop well before and after them.
StreetPlan tram_crossroads(std::vector<int32_t> starts_s, Side side = Side::kRight) {
  StreetPlan plan = scenes::crossroads({.control = Control::kSignal, .driving_side = side});
  const double y_m = side == Side::kRight ? -1.6 : 1.6;
  add_mapped_track(plan, {{-400, y_m}, {400, y_m}}, LineKind::kTram);
  add_line(plan, {LineKind::kTram, {{-250, y_m}, {250, y_m}}, std::move(starts_s), 50});
  return plan;
}

TEST(Tram, BendsRoundACornerWithItsSectionsJoined) {
  StreetPlan plan = scenes::crossroads({});
  const std::vector<Vec2> rails = round_corners({{-400, -1.6}, {1.6, -1.6}, {1.6, 400}}, 15, 10);
  add_mapped_track(plan, rails, LineKind::kTram);
  add_line(plan,
           {LineKind::kTram, {{-200, -1.6}, {1.6, 200}}, {30}, 50, {{-200, -1.6}, {1.6, -1.6}, {1.6, 200}}});
  ServiceRig rig(plan);
  float least_cosine = 1;
  rig.run(150, [&] {
    const std::vector<Pose> tram = rig.poses_of(AgentKind::kTram);
    if (tram.empty()) return;
    ASSERT_EQ(tram.size(), 3U);
    least_cosine = std::min(least_cosine, dot(tram[0].heading, tram[2].heading));
    for (size_t k = 1; k < tram.size(); ++k) {
      const Vec2f between = (tram[k - 1].heading + tram[k].heading) * (kTramSection.length_m / 2);
      EXPECT_LT(length(tram[k - 1].centre - tram[k].centre - between), 0.8F);
      EXPECT_LT(nearest_on(rails, to_vec2(tram[k].centre)).distance_m, 4);
    }
  });
  EXPECT_LT(least_cosine, 0.5F);
  EXPECT_EQ(rig.completed(), 1U);
}

TEST(Tram, HoldsUpTheCarsBehindItAtItsStopOnEitherDrivingSide) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    ServiceRig rig(tram_crossroads({30}, side));
    rig.passengers.crowds[1] = 60;
    TrafficRig& cars = rig.traffic;
    std::ptrdiff_t queued = 0;
    rig.run_with_cars(200, {cars.route(cars.inward(kWest), cars.outward(kEast))}, 8, [&] {
      const std::vector<Pose> tram = rig.poses_of(AgentKind::kTram);
      if (tram.empty() || !rig.is_at_stop(tram[0], 1)) return;
      EXPECT_NEAR(to_vec2(tram[0].centre).y, side == Side::kRight ? -1.6 : 1.6, 0.2);
      queued =
          std::max(queued, std::count_if(rig.poses.begin(), rig.poses.end(), [](const Pose& pose) {
                     const double x_m = to_vec2(pose.centre).x;
                     return pose.kind == AgentKind::kCar && pose.speed_m_s < 0.1F && x_m > 150 && x_m < 250;
                   }));
    });
    EXPECT_GE(queued, 3);
    EXPECT_EQ(rig.completed(), 1U);
  }
}

TEST(Tram, WaitsAtARedLightWhileCarsCross) {
  ServiceRig rig(tram_crossroads({30, 110, 190, 270}));
  TrafficRig& cars = rig.traffic;
  double waited_s = 0;
  rig.run_with_cars(420, {cars.route(cars.inward(kSouth), cars.outward(kNorth))}, 2.5, [&] {
    for (const Pose& section : rig.poses_of(AgentKind::kTram)) {
      const double x_m = to_vec2(section.centre).x;
      if (section.section == 1 && section.speed_m_s < 0.1F && x_m > -20 && x_m < -8) waited_s += kBeatS;
    }
  });
  EXPECT_GT(waited_s, 20);
  EXPECT_EQ(rig.completed(), 4U);
  EXPECT_GT(rig.arrivals, 100U);
}

TEST(Tram, ThatIsSlowToClearASignalledJunctionDoesNotUseUpTheNextGreen) {
  // The turn is so long and slow that the tram is still in it when the shortest green has passed.
  StreetPlan plan = scenes::crossroads(
      {.main = {.way_class = WayClass::kPrimary, .speed_m_s = from_kmh(8)}, .control = Control::kSignal});
  add_mapped_track(plan, {{-400, -1.6}, {400, -1.6}}, LineKind::kTram);
  add_line(plan, {LineKind::kTram, {{-60, -1.6}, {100, -1.6}}, {30}, 50});
  ServiceRig rig(plan);
  TrafficRig& cars = rig.traffic;
  const auto has_entered = [&] {
    const std::vector<Pose> tram = rig.poses_of(AgentKind::kTram);
    return !tram.empty() && to_vec2(tram[0].centre).x > -14;
  };
  while (!has_entered() && cars.now_s() < 100) rig.run(0.5);
  const auto at_line = [&](Vec2 from, Vec2 to) {
    const RoadId road = cars.road(from / 8.0, -from);
    return cars.drive(cars.route(road, cars.outward(to), cars.network->roads[road].path.length_m - 5));
  };
  const AgentId crossing = at_line(kSouth, kNorth);
  rig.run(8);
  const AgentId later = at_line(kEast, kWest);
  std::vector<AgentId> order;
  rig.run(60, [&] {
    for (const Pose& car : rig.poses_of(AgentKind::kCar)) {
      if (length(to_vec2(car.centre)) < 4) order.push_back(car.agent);
    }
  });
  EXPECT_EQ(order.at(0), crossing);
  EXPECT_EQ(order.back(), later);
}

TEST(Tram, GetsThroughCrossroadsThatAreOverloadedOnEveryTurn) {
  ServiceRig rig(tram_crossroads({30, 60, 90}));
  TrafficRig& cars = rig.traffic;
  std::vector<Route> routes;
  for (const Vec2 from : {kWest, kEast, kSouth, kNorth}) {
    for (const Vec2 to : {kWest, kEast, kSouth, kNorth}) {
      if (!(from == to)) routes.push_back(cars.route(cars.inward(from), cars.outward(to)));
    }
  }
  rig.run_with_cars(100, routes, 10);
  rig.run(500);
  EXPECT_EQ(rig.completed(), 3U);
  EXPECT_EQ(rig.arrivals, cars.sent() + 3);
}

TEST(Tram, IsKeptTheShortRoadsAheadForAsLongAsTheyTakeToEmpty) {
  PlanBuilder builder;
  builder.street({kWest, {-66, 0}, {-44, 0}, {0, 0}, kEast});
  builder.street({{-66, 0}, {-66, 400}});
  builder.street({{-44, -400}, {-44, 0}});
  builder.street({kSouth, {0, 0}, kNorth}, {.way_class = WayClass::kPrimary});
  scenes::mark_edges(builder, {kSouth, kNorth, {-44, -400}});
  add_mapped_track(builder, {{-400, -1.6}, {400, -1.6}}, LineKind::kTram);
  StreetPlan plan = builder.take();
  add_line(plan, {LineKind::kTram, {{-250, -1.6}, {250, -1.6}}, {80}, 50});
  ServiceRig rig(plan);
  TrafficRig& cars = rig.traffic;
  const Route feeder = cars.route(cars.road({-44, -200}, {0, 1}), cars.road({200, 0}, {1, 0}));
  for (int k = 0; k < 25; ++k) cars.drive(feeder);
  const Route main = cars.route(cars.inward(kSouth), cars.outward(kNorth));
  for (int k = 0; k < 400; ++k) cars.drive(main);
  rig.run(620);
  ASSERT_EQ(rig.completed(), 1U);
  EXPECT_GT(rig.halts_at(1).at(0).delay_s, 120);
}

TEST(Tram, WaitsForAWreckOnItsRailsToBeTowed) {
  ServiceRig rig(tram_crossroads({30}));
  rig.traffic.motion.place_obstacles({{to_point({-150, -1.6}), {1, 0}, {}, kLargestCar, 0, true}}, 1);
  rig.run(300);
  const Vec2 front = to_vec2(rig.poses_of(AgentKind::kTram).at(0).centre);
  EXPECT_LT(front.x, -156);
  EXPECT_NEAR(front.y, -1.6, 0.2);
  rig.traffic.motion.place_obstacles({}, 0);
  rig.run(120);
  EXPECT_EQ(rig.completed(), 1U);
}

}  // namespace
}  // namespace boulevard
