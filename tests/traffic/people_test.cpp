#include "traffic/watch.hpp"

namespace boulevard {

using scenes::kEast;
using scenes::kWest;

namespace {

AgentId cross(TrafficRig& rig, bool backward = false) {
  return rig.drive(route_over_crossing(*rig.network, backward), AgentKind::kPerson);
}

double crossing_time_s(CrossingKind kind) {
  TrafficRig rig(scenes::straight_road({}, kind));
  rig.add_stream(rig.inward(kWest), rig.outward(kEast), 2500);
  rig.run(60);
  const AgentId walker = cross(rig);
  Watch(rig).run(120);
  for (const Arrived& arrival : rig.log.arrived) {
    if (arrival.agent == walker) return seconds_of(arrival.tick) - 60;
  }
  return 1000;
}

}  // namespace

TEST(Crossing, DriversStopAtAZebra) { EXPECT_LT(crossing_time_s(CrossingKind::kZebra), 25); }

TEST(Crossing, WhereItIsUnmarkedPeopleWaitForAGapButNotForEver) {
  const double time_s = crossing_time_s(CrossingKind::kUnmarked);
  EXPECT_GT(time_s, 28);
  EXPECT_LT(time_s, 50);
}

TEST(Crossing, ASignalGivesPeopleAPhase) { EXPECT_LT(crossing_time_s(CrossingKind::kSignal), 70); }

TEST(SlowCrossing, AnEndlessCrowdAndEndlessTrafficBothGetThrough) {
  TrafficRig rig(scenes::straight_road({}, CrossingKind::kZebra));
  rig.add_stream(rig.inward(kWest), rig.outward(kEast), 900);
  rig.add_stream(rig.inward(kEast), rig.outward(kWest), 900);
  Watch watch(rig);
  for (int k = 0; k < 200; ++k) {
    cross(rig, k % 2 == 0);
    watch.run(2);
  }
  EXPECT_GT(rig.passings_s(rig.inward(kWest)).size(), 35U);
  EXPECT_GT(rig.log.arrived.size() - rig.passings_s(rig.outward(kEast)).size() -
                rig.passings_s(rig.outward(kWest)).size(),
            160U);
  watch.drain(600);
}

TEST(SlowCrossing, AThickStreamOfPeopleLetsAWaitingCarThrough) {
  for (const CrossingKind kind : {CrossingKind::kZebra, CrossingKind::kUnmarked}) {
    TrafficRig rig(scenes::straight_road({}, kind));
    const AgentId car = rig.drive(rig.route(rig.inward(kWest), rig.outward(kEast)));
    for (int k = 0; k < 400; ++k) {
      cross(rig, k % 3 == 0);
      rig.run(0.3);
    }
    EXPECT_LT(passed_at(rig, car), ticks_of(100));
  }
}

TEST(Verge, PeopleShrinkFromTheTrafficThatPassesThem) {
  // Of the one of a couple who walks nearer to the lorries, from the middle of the street.
  const auto mean_offset_m = [](double cars_per_hour) {
    TrafficRig rig(scenes::straight_road({.verges = true}));
    const auto verge =
        std::find_if(rig.network->walkways.begin(), rig.network->walkways.end(),
                     [](auto& way) { return way.kind == WalkwayKind::kVerge && way.side == Side::kRight; });
    const Route route = {{Traversal::of(WalkwayId(verge - rig.network->walkways.begin()), false)}, 100, 300};
    for (int k = 0; k < 2; ++k) {
      rig.start({{}, 0, AgentKind::kPerson, route, AgentId(0)});
    }
    if (cars_per_hour > 0) rig.add_stream(rig.inward(kWest), rig.outward(kEast), cars_per_hour, 1);
    Watch watch(rig);
    watch.run(90);
    double sum_m = 0;
    for (const Pose& pose : watch.tracks.at(1)) sum_m += std::fabs(to_vec2(pose.centre).y);
    return sum_m / static_cast<double>(watch.tracks.at(1).size());
  };
  EXPECT_GT(mean_offset_m(1200), mean_offset_m(0) + 0.03);
}

TEST(Verge, CarsPassPeopleSlowlyOnAStreetWithNoSidewalk) {
  TrafficRig rig(scenes::straight_road({.verges = true}));
  for (const WalkwayId id : IdRange<WalkwayId>{0, rig.network->walkways.count()}) {
    const Walkway& verge = rig.network->walkways[id];
    if (verge.kind != WalkwayKind::kVerge || verge.side != Side::kRight) continue;
    rig.drive({{Traversal::of(id, false)}, verge.path.length_m / 2 - 40, verge.path.length_m / 2 + 40},
              AgentKind::kPerson);
  }
  ASSERT_EQ(rig.sent(), 1U);
  const AgentId car = rig.drive(rig.route(rig.inward(kWest), rig.outward(kEast)));
  Watch watch(rig);
  watch.drain(120);
  EXPECT_LT(to_kmh(watch.slowest_m_s(car, 40)), 25);
}

}  // namespace boulevard
