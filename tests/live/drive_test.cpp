#include <gtest/gtest.h>

#include <algorithm>

#include "live/rig.hpp"
#include "race/course.hpp"
#include "scene/drive/race_session.hpp"
#include "simulation/free_cars.hpp"

namespace boulevard::live {
namespace {

Json pedals(double throttle, uint32_t player = 0) {
  return {{"type", "controls"},   {"player", player}, {"steer", 0},
          {"throttle", throttle}, {"brake", 0},       {"handbrake", false}};
}

TEST(DrivingSession, InputCountsInTheVeryNextFrame) {
  Rig rig(wanderers(5, 0));
  Rig::Page& page = rig.open();
  rig.say({{"type", "take"}, {"id", 2}});
  rig.pass(0.5);
  EXPECT_EQ(page.latest["wheel"]["id"], 2);
  const FreeCars& free_cars = rig.session.simulation().free_cars();
  ASSERT_TRUE(free_cars.body_of(free_cars.cars()[0]).at_rest());
  const size_t frames = page.frames.size();
  rig.say(pedals(1));
  while (page.frames.size() == frames) rig.pass(0.001);
  EXPECT_GT(free_cars.body_of(free_cars.cars()[0]).forward_m_s(), 0);
  EXPECT_EQ(std::count(page.frames.back().ids.begin(), page.frames.back().ids.end(), 2U), 1);
}

TEST(DrivingSession, ACarHasOneDriverAndIsHandedBackWhenThePageCloses) {
  Rig rig(wanderers(5, 5));
  rig.open(1);
  Rig::Page& second = rig.open(2);
  rig.say({{"type", "take"}, {"id", 2}}, 1);
  rig.say({{"type", "take"}, {"id", 2}}, 2);
  EXPECT_EQ(second.latest["refusal"]["message"], "somebody else is driving that one");
  rig.say({{"type", "take"}, {"id", 7}}, 2);
  EXPECT_EQ(second.latest["refusal"]["message"], "that cannot be driven now");
  rig.session.leave(1);
  rig.pass(3);
  EXPECT_EQ(rig.session.simulation().free_cars().incidents().back().kind, Incident::kRejoined);
}

race::Replay race_on_a_ring() {
  using race::Piece;
  const race::Course ring = {"Ring",
                             12,
                             {{Piece::kNone, Piece::kSouthWest, Piece::kWest},
                              {Piece::kSouthEast, Piece::kNone, Piece::kNorthWest},
                              {Piece::kNone, Piece::kEast, Piece::kNorthEast}},
                             {2, 1}};
  return {{race::circuit_of(ring), {}, 1}, {}};
}

TEST(RaceSession, WaitsForTheStartAndReplaysWhatWasSavedToItsHash) {
  RigOf<RaceSession> rig(race_on_a_ring(), {"Ring", false, std::make_shared<const StreetPlan>(),
                                            std::make_shared<const Network>()});
  auto& page = rig.open();
  rig.pass(1);
  EXPECT_EQ(page.latest["race"]["stage"], "waiting");
  rig.say({{"type", "start"}, {"players", 2}});
  rig.say(pedals(0.7, 1));
  rig.pass(5);
  EXPECT_NEAR(page.frames.size(), 300, 5);
  EXPECT_GT(rig.session.race().cars()[1].forward_m_s(), 3);
  EXPECT_EQ(rig.session.race().cars()[0].forward_m_s(), 0);
  const uint64_t hash = rig.session.race().state_hash();
  rig.say({{"type", "save"}});

  rig.say({{"type", "replay"}, {"name", "mine"}, {"text", "hello"}});
  EXPECT_TRUE(page.latest["refusal"]["message"].get<std::string>().starts_with("mine:1: is not a replay"));
  rig.say({{"type", "replay"}, {"name", "mine"}, {"text", page.latest["saved"]["text"]}});
  rig.say(pedals(1, 0));
  rig.pass(6);
  EXPECT_EQ(page.latest["race"]["stage"], "ended");
  EXPECT_EQ(page.latest["race"]["strayed"], false);
  EXPECT_EQ(rig.session.race().state_hash(), hash);
}

}  // namespace
}  // namespace boulevard::live
