#include <gtest/gtest.h>

#include "live/rig.hpp"

namespace boulevard::live {
namespace {

TEST(Session, TheClockWaitsForTheFirstPageAndThenKeepsTheAskedPace) {
  Rig rig(wanderers(20, 20));
  rig.pass(5);
  EXPECT_EQ(rig.elapsed_s(), 0);
  const Rig::Page& page = rig.open();
  rig.pass(2.05);
  EXPECT_EQ(rig.elapsed_s(), 2);
  EXPECT_EQ(page.frames.size(), 21U);

  rig.say({{"type", "speed"}, {"speed", 15}});
  rig.pass(2);
  EXPECT_NEAR(rig.elapsed_s(), 32, 0.2);
  EXPECT_LE(page.frames.size(), 21U + 61);
}

TEST(Session, APausedCityStepsByTicksAndOtherwiseCostsNothing) {
  Rig rig(wanderers(20, 20));
  Rig::Page& page = rig.open();
  for (int k = 0; k < 3; ++k) rig.say({{"type", "step"}});
  rig.pass(5);
  EXPECT_DOUBLE_EQ(page.frames.back().time_s, kEightS + 0.3);
  EXPECT_EQ(page.latest["status"]["paused"], true);
  EXPECT_EQ(rig.session.work(), Session::kIdleS);
}

TEST(Session, APageThatTakesNoFramesHoldsUpNobodyAndThenGetsThePresent) {
  Rig rig(wanderers(20, 20));
  Rig::Page& slow = rig.open(1);
  const Rig::Page& quick = rig.open(2);
  slow.acknowledges = false;
  rig.pass(10.05);
  EXPECT_EQ(rig.elapsed_s(), 10);
  EXPECT_EQ(slow.frames.size(), 3U);
  EXPECT_EQ(quick.frames.size(), 101U);

  slow.acknowledges = true;
  rig.pass(0.2);
  EXPECT_GE(slow.frames.at(3).time_s, kEightS + 10);
  for (const ViewerId viewer : {1, 2}) rig.session.leave(viewer);
  rig.pass(1);
  EXPECT_GT(rig.elapsed_s(), 11);
}

TEST(Session, WatchingChangesNothingAndThePastCanBeVisited) {
  RunDefinition definition = random_trips(40, 30);
  definition.demand.wandering_cars = definition.demand.wandering_people = 30;
  Simulation unwatched = in_small_town(definition);
  unwatched.advance(400);

  Rig rig(definition);
  rig.open();
  rig.say({{"type", "speed"}, {"speed", 10}});
  for (uint32_t agent = 0; agent < 60; ++agent) rig.details("agent", agent);
  for (const double time_s : {40, 70, 40}) {
    rig.go_to(time_s);
    EXPECT_EQ(rig.elapsed_s(), time_s);
    EXPECT_EQ(rig.session.simulation().state_hash() == unwatched.state_hash(), time_s == 40);
  }
}

TEST(Session, ForAPlayerItSendsSixtyFramesASecondAndTheSameCity) {
  Rig rig(wanderers(20, 20));
  const Rig::Page& page = rig.open();
  rig.say({{"type", "take"}, {"id", 0}});
  rig.pass(1.01);
  ASSERT_EQ(page.frames.size(), 61U);
  EXPECT_NEAR(page.frames[33].time_s - page.frames[32].time_s, 1.0 / 60, 1e-6);
  EXPECT_NE(page.frames[33].x, page.frames[32].x);

  Simulation by_ticks = in_small_town(wanderers(20, 20));
  by_ticks.take_wheel(AgentId(0));
  by_ticks.advance(10);
  EXPECT_EQ(rig.session.simulation().state_hash(), by_ticks.state_hash());
}

TEST(Session, AWarmUpIsHurriedThrough) {
  RunDefinition definition = wanderers(5, 5);
  definition.warmup_s = 90;
  Rig rig(definition);
  rig.pass(1);
  EXPECT_EQ(rig.elapsed_s(), 90);
}

TEST(Session, ARunThatEndsSaysSo) {
  RunDefinition definition = wanderers(5, 5);
  definition.duration_s = 20;
  Rig rig(definition);
  Rig::Page& page = rig.open();
  rig.say({{"type", "speed"}, {"speed", nullptr}});
  rig.pass(1);
  EXPECT_EQ(page.latest["status"]["finished"], true);
  EXPECT_EQ(page.frames.back().time_s, kEightS + 20);
  EXPECT_EQ(rig.session.work(), Session::kIdleS);
}

TEST(Session, CommandsThatMakeNoSenseAreRefusedAndTheRunGoesOn) {
  Rig rig(wanderers(5, 5));
  Rig::Page& page = rig.open();
  for (const char* command :
       {"", "\xff", "[]", R"({"type":7})", R"({"type":"fly"})", R"({"type":"region","minX":null})",
        R"({"type":"speed","speed":"fast"})", R"({"type":"layer","layer":"noise"})", R"({"type":"goto"})",
        R"({"type":"select","kind":"street","id":1e9})", R"({"type":"select","kind":"junction","id":-1})",
        R"({"type":"select","kind":"agent","id":99})"}) {
    page.latest.clear();
    rig.session.receive(1, command);
    EXPECT_TRUE(page.latest.contains("refusal")) << command;
  }
  rig.say({{"type", "select"}, {"kind", "nearest"}, {"x", 1e300}, {"y", 0}});
  rig.say({{"type", "goto"}, {"time", -1e300}});
  rig.open(2, 1e300, 1e300);
  rig.pass(1.05);
  EXPECT_EQ(rig.elapsed_s(), 1);
  EXPECT_EQ(rig.pages[2].frames.back().ids.size(), 10U);
}

}  // namespace
}  // namespace boulevard::live
