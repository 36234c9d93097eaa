#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "boulevard/boulevard.hpp"

namespace {

using namespace boulevard;  // NOLINT(google-build-using-namespace): as a game would

Simulation small_town(const std::string& wander = "60,40") {
  return Simulation::load("town:0.6", {.threads = 1, .settings = {{"demand.wander", wander}}});
}

Pose pose_of(Simulation& city, Id id) {
  const auto poses = city.poses();
  const auto found = std::ranges::find(poses, id, &Pose::id);
  return found == poses.end() ? Pose() : *found;
}

template <class Call>
std::string refusal_of(const Call& call) {
  try {
    call();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(Library, FramesSecondsThreadsAndClonesAllGiveOneResult) {
  Simulation by_frames = small_town();
  for (int frame = 0; frame < 63; ++frame) by_frames.frame();
  Simulation twin = by_frames.clone();
  for (int frame = 63; frame < 600; ++frame) by_frames.frame();
  twin.run(537 * Simulation::kFrameS);
  Simulation at_once = Simulation::load("town:0.6", {.threads = 2, .settings = {{"demand.wander", "60,40"}}});
  const uint64_t at_start = at_once.state_hash();
  at_once.run(10);
  EXPECT_DOUBLE_EQ(twin.time_s(), 8 * 3600 + 10);
  EXPECT_NE(at_once.state_hash(), at_start);
  EXPECT_EQ(by_frames.state_hash(), at_once.state_hash());
  EXPECT_EQ(twin.state_hash(), at_once.state_hash());
}

TEST(Library, TrafficMovesALittleOnEveryFrame) {
  Simulation city = small_town();
  city.run(10);
  Pose last = std::ranges::max(city.poses(), {}, &Pose::speed_m_s);
  for (int frame = 0; frame < 30; ++frame) {
    city.frame();
    const Pose pose = pose_of(city, last.id);
    const double moved_m = std::hypot(pose.centre.x - last.centre.x, pose.centre.y - last.centre.y);
    EXPECT_NEAR(moved_m, pose.speed_m_s * Simulation::kFrameS, 0.05);
    last = pose;
  }
  EXPECT_GT(last.speed_m_s, 5);
}

TEST(Library, ACarIsDrivenFromTheNextFrameAndHandedBack) {
  Simulation city = small_town("3,3");
  city.run(10);
  const Pose car = std::ranges::max(city.poses(), {}, &Pose::speed_m_s);
  EXPECT_FALSE(city.drive(std::ranges::find(city.poses(), Kind::kPerson, &Pose::kind)->id, {}));
  EXPECT_FALSE(city.drive(kNobody, {}));
  ASSERT_TRUE(city.drive(car.id, {.brake = 1}));
  city.frame();
  EXPECT_LT(pose_of(city, car.id).speed_m_s, car.speed_m_s);
  city.run(0.5);
  city.hand_back(car.id);
  city.run(40);
  const auto rejoined = std::ranges::find(city.events(), EventKind::kRejoined, &Event::kind);
  ASSERT_NE(rejoined, city.events().end());
  EXPECT_EQ(rejoined->id, car.id);
}

TEST(Library, EventsAccountForEveryoneWhoComesAndGoes) {
  Simulation city = Simulation::load("town:0.6", {.threads = 1, .settings = {{"demand.population", "1500"}}});
  std::map<Id, int> on_street;
  int left = 0;
  for (int step = 0; step < 12; ++step) {
    city.run(10);
    for (const Event& event : city.events()) {
      on_street[event.id] += event.kind == EventKind::kAppeared ? 1 : -1;
      left += event.kind == EventKind::kLeft ? 1 : 0;
    }
  }
  std::erase_if(on_street, [](const auto& entry) { return entry.second == 0; });
  std::map<Id, int> seen;
  for (const Pose& pose : city.poses()) seen[pose.id] = 1;
  EXPECT_EQ(on_street, seen);
  EXPECT_GT(left, 5);
  EXPECT_GT(city.parked_cars().size(), 20U);
}

TEST(Library, SignalsShowEveryLightInTurn) {
  Simulation city = Simulation::load(
      "town:0.6", {.threads = 1, .settings = {{"demand.population", "0"}, {"traffic.signals", "fixed"}}});
  const auto lane = std::ranges::find(city.signals(), SignalKind::kLane, &Signal::kind);
  const auto index = static_cast<size_t>(lane - city.signals().begin());
  std::set<Light> lights;
  for (int second = 0; second < 150; ++second) {
    city.run(1);
    lights.insert(city.signals()[index].light);
  }
  EXPECT_EQ(lights.size(), 3U);
}

TEST(Library, AnEditIsAnnouncedAndOneThatMatchesNothingIsRefused) {
  Simulation city = small_town();
  const LonLat place = city.to_lon_lat(city.poses().front().centre);
  EXPECT_NEAR(city.to_position(place).x, city.poses().front().centre.x, 0.01);
  city.add_edit({{"kind", "speed_limit"},
                 {"at", std::to_string(place.lon) + "," + std::to_string(place.lat)},
                 {"speed_kmh", "10"}});
  city.run(15);
  EXPECT_EQ(std::ranges::count(city.events(), EventKind::kMapChanged, &Event::kind), 1);
  const auto close_nothing = [&] { city.add_edit({{"kind", "close"}, {"street", "Nowhere"}}); };
  EXPECT_NE(refusal_of(close_nothing).find("Nowhere"), std::string::npos);
}

TEST(Library, ADisplaysFrameTimesAddUp) {
  for (const int hertz : {50, 90, 144}) {
    Simulation city = small_town();
    Simulation at_once = city.clone();
    for (int k = 0; k < 2 * hertz; ++k) city.run(1.0 / hertz);
    at_once.run(2);
    EXPECT_EQ(city.time_s(), at_once.time_s()) << hertz;
    EXPECT_EQ(city.state_hash(), at_once.state_hash()) << hertz;
  }
}

TEST(Library, ArraysAreSpelledAsInAScenario) {
  Simulation city = small_town("[7, 0]");
  EXPECT_EQ(city.poses().size(), 7U);
  city.add_edit(
      {{"kind", "new_street"}, {"line", "[[0.0004, 0.0005], [0.0012, 0.0016]]"}, {"name", "[new]"}});
  const auto close_it = [&] {
    city.add_edit({{"kind", "close"}, {"street", "[new]"}, {"except", R"(["bus"])"}});
  };
  EXPECT_NO_THROW(close_it());
}

TEST(Library, BadInputGetsTheCommandsMessage) {
  EXPECT_EQ(refusal_of([] { Simulation::load("missing.osm"); }), "missing.osm: there is no such file");
  EXPECT_EQ(refusal_of([] {
              Simulation::load("town:1", {.settings = {{"population", "5"}}});
            }),
            "\"population\" is not a key of a scenario; did you mean \"demand.population\"?");
  EXPECT_NE(refusal_of([] { Simulation::load("town:1", {.settings = {{"event.people", "5"}}}); }), "");
  EXPECT_EQ(refusal_of([] { Simulation::load_from_memory({}); }),
            "the map: the file is empty; download it again");
  EXPECT_NE(refusal_of([] { small_town().run(-1); }), "");
}

}  // namespace
