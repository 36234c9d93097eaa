#include <gtest/gtest.h>

#include <set>

#include "life/schedule.hpp"
#include "live/rig.hpp"
#include "plan/plan_builder.hpp"
#include "scene/live/details.hpp"

namespace boulevard::live {
namespace {

const Venue& signalled_crossroads() {
  static const Venue venue = [] {
    PlanBuilder builder;
    builder.street({{-300, 0}, {0, 0}, {300, 0}}, {.name = "<b>High</b> Street\xff"});
    builder.street({{0, -300}, {0, 0}, {0, 300}}, {.name = "Cross Road"});
    builder.street({{2000, 0}, {2100, 0}}, {.name = "Cross Road"});
    builder.control({0, 0}, Control::kSignal);
    return venue_of(builder.take());
  }();
  return venue;
}

/// From the west and to the north, so all turn left: 600 an hour.
RunDefinition left_turners() {
  RunDefinition definition = wanderers(0, 0);
  definition.fixed_time_signals = true;
  for (uint32_t k = 0; k < 100; ++k) {
    definition.demand.trips.push_back({"t" + std::to_string(k), kEightS + 6 * k, TravelMode::kCar,
                                       AgentKind::kCar, place(-200, -2), place(2, 200)});
  }
  return definition;
}

uint32_t street_near(const Network& network, Vec2 at) {
  for (uint32_t k = 0; k < network.streets.count(); ++k) {
    const Path& centre = network.streets[k].centre;
    if (distance(to_vec2(sample(network.line(centre), centre.length_m / 2).at), at) < 30) return k;
  }
  return kNoIndex;
}

TEST(Details, DriversBrakeIndicateAndQueueAtARedLight) {
  Simulation simulation(signalled_crossroads().plan, signalled_crossroads().network, left_turners());
  std::set<uint32_t> places_in_queue;
  for (int second = 0; second < 120; ++second) {
    simulation.advance(10);
    for (const Pose& pose : simulation.poses()) {
      const Doings doings = *doings_of(simulation.onlooker(), pose.agent);
      const Vec2 at = to_vec2(pose.centre);
      if (at.x > -30 && at.y < 0) {
        ASSERT_EQ(doings.figure.lamps & ~kBrakeLamps, kLeftIndicator);
      }
      if (at.y > 60 && at.y < 120) {
        ASSERT_EQ(doings.figure.lamps, 0);
      }
      if (pose.speed_m_s > 3) {
        ASSERT_EQ(doings.wait, Wait::kNone);
      }
      if (doings.wait != Wait::kRedLight || doings.waited_s < 3) continue;
      ASSERT_NE(doings.figure.lamps & kBrakeLamps, 0);
      places_in_queue.insert(doings.queued_ahead);
    }
  }
  EXPECT_TRUE(places_in_queue.contains(0) && places_in_queue.contains(1));
}

TEST(Details, PeopleSayWhyTheyStandAtAKerb) {
  Simulation simulation = in_small_town(wanderers(150, 400));
  simulation.advance(600);
  std::map<Wait, int> waits;
  for (const Pose& pose : simulation.poses()) {
    if (pose.kind == AgentKind::kPerson) ++waits[doings_of(simulation.onlooker(), pose.agent)->wait];
  }
  EXPECT_GT(waits[Wait::kRedLight], 0);
  EXPECT_GT(waits[Wait::kNone], 300);
}

TEST(Details, ARouteRunsFromTheAgentToItsGoalAndShrinksAsItGoes) {
  Rig rig(random_trips(12, 1));
  rig.open();
  std::map<uint32_t, double> whole_m;
  for (const double time_s : {8, 16}) {
    rig.go_to(time_s);
    for (const Pose& pose : rig.session.simulation().poses()) {
      const Json now = rig.details("agent", pose.agent.index)["now"];
      const std::vector<double> route = now["route"];
      EXPECT_LT(distance(Vec2{route[0], route[1]}, to_vec2(pose.centre)), 0.1);
      const Vec2 goal = rig.session.simulation().trip_of(pose.agent)->to;
      EXPECT_LT(distance(Vec2{route[route.size() - 3], route[route.size() - 2]}, goal), 90);
      const double length_m = now["travelled"].get<double>() + now["goal"]["distance"].get<double>();
      EXPECT_NEAR(whole_m.emplace(pose.agent.index, length_m).first->second, length_m, 12);
    }
  }
  EXPECT_GE(whole_m.size(), 10U);
  rig.go_to(3600);
  rig.pass(1);
  const Json gone = rig.details("agent", whole_m.begin()->first);
  EXPECT_EQ(gone["status"], "arrived");
  EXPECT_FALSE(gone.contains("now"));
}

TEST(Details, AStreetAndItsLayerGiveTheFlowThatWasSent) {
  const Network& network = *signalled_crossroads().network;
  Rig rig(left_turners(), signalled_crossroads());
  const Rig::Page& page = rig.open();
  rig.say({{"type", "layer"}, {"layer", "flow"}});
  rig.go_to(590);
  const uint32_t west = street_near(network, {-150, 0});
  const Json street = rig.details("street", west);
  EXPECT_EQ(street["name"], "<b>High</b> Street\uFFFD");
  EXPECT_EQ(street["strips"].size(), 4U);
  for (const Json& road : street["roads"]) {
    EXPECT_NEAR(road["flow"], road["heading"] == 90 ? 560 : 0, 60);
    EXPECT_EQ(road["limitKmh"], 50);
  }
  const auto byte_of = [&](RoadId road) { return static_cast<uint8_t>(page.layer.at(road.index)); };
  const uint8_t busy =
      std::max(byte_of(network.streets[west].forward), byte_of(network.streets[west].backward));
  EXPECT_NEAR(2400 * maths::square((busy - 1) / 254.0), 560, 60);
  EXPECT_EQ(byte_of(network.streets[street_near(network, {150, 0})].forward), 0);
  EXPECT_LE(page.latest.at("history")["time"].size(), 240U);
  EXPECT_GT(page.latest.at("history")["time"].back(), kEightS + 580);
}

TEST(Details, AJunctionGoesThroughItsPhases) {
  Rig rig(left_turners(), signalled_crossroads());
  rig.open();
  std::set<std::string> seen;
  for (int second = 0; second < 100; second += 2) {
    rig.go_to(second);
    const Json junction = rig.details("junction", signalled_crossroads().network->signals[0].junction.index);
    const Json& signal = junction["signal"];
    for (size_t k = 0; k < 4; ++k) {
      const Json& faces = junction["approaches"][k]["faces"];
      seen.insert(faces);
      if (signal["stage"] == "green") {
        EXPECT_EQ(faces == "green", signal["phases"][signal["phase"].get<size_t>()]["green"][k]);
      }
    }
  }
  EXPECT_EQ(seen, (std::set<std::string>{"amber", "green", "red"}));
}

TEST(Details, NamesakesThatLieApartAreFoundApart) {
  Rig rig(wanderers(0, 0), signalled_crossroads());
  Rig::Page& page = rig.open();
  rig.say({{"type", "places"}});
  std::multiset<size_t> streets;
  for (const Json& found : page.latest["places"]["places"]) {
    if (found["name"] == "Cross Road") streets.insert(found["streets"].size());
  }
  EXPECT_EQ(streets, (std::multiset<size_t>{1, 2}));
}

}  // namespace
}  // namespace boulevard::live
