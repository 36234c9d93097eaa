#include "life/navigator.hpp"

#include <gtest/gtest.h>

#include "network/compile.hpp"
#include "plan/plan_builder.hpp"

namespace boulevard {
namespace {

constexpr uint32_t kDrivers = 200;

/// A street whose middle can be bypassed at a cost of about half a minute.
Network street_with_bypass() {
  PlanBuilder builder;
  builder.street({{-300, 0}, {0, 0}, {400, 0}, {700, 0}});
  builder.street({{0, 0}, {0, 150}, {400, 150}, {400, 0}});
  return compile(builder.plan());
}

/// Drivers who are all on their way along the street, and the traffic that the navigator hears of.
class Navigating : public testing::Test {
 protected:
  Navigating() {
    for (const AgentId agent : IdRange<AgentId>{0, kDrivers}) navigator.guide(agent, 0, direct);
  }

  Route plan() {
    return navigator.router().plan(navigator.router().snap({-200, 0}, {600, 0}, AgentKind::kCar));
  }
  RoadId middle() const { return direct.steps[1].road(); }

  Commands beat(const Events& events) {
    navigator.observe(events, now);
    now += kTicksPerBeat;
    Commands commands;
    navigator.advise(now, Driver(), commands);
    if (!commands.road_times_s.empty()) middle_s = commands.road_times_s[middle().index];
    return commands;
  }

  /// With `blocked`, a queue stands on the middle road all the while, and nothing leaves it.
  void pass(float time_s, bool blocked) {
    for (float past_s = 0; past_s < time_s; past_s += kBeatS) {
      Events events;
      if (blocked && now % kSampleTicks == 0) events.road_samples.push_back({middle(), 20, 20, past_s});
      beat(events);
    }
  }

  Events asking(uint32_t drivers, bool lost) const {
    Events events;
    for (const AgentId agent : IdRange<AgentId>{0, drivers}) {
      events.needs_route.push_back(
          {agent, direct.steps.front().road(), direct.steps.back().road(), direct.end_m, lost});
    }
    return events;
  }

  Network network = street_with_bypass();
  Navigator navigator = {network, 1};
  Route direct = plan();
  Tick now = 0;
  float middle_s = 0;
};

TEST_F(Navigating, ARoadThatNothingLeavesGetsDearAndThenRecovers) {
  pass(30, false);
  const float free_s = middle_s;
  EXPECT_NEAR(free_s, 400 / from_kmh(50), 12);
  pass(300, true);
  EXPECT_GT(middle_s, 200);
  EXPECT_NE(plan().steps, direct.steps);
  pass(1800, false);
  EXPECT_EQ(middle_s, free_s);
  EXPECT_EQ(plan().steps, direct.steps);
}

TEST_F(Navigating, RoadTimesFollowThoseWhoDroveThem) {
  Events events;
  const TurnId turn = network.lanes[network.roads[middle()].lanes[0]].turns[0];
  events.left_road.push_back({AgentId(0), 0, middle(), turn, 1500, 400, 30, AgentKind::kCar, true});
  for (int vehicle = 0; vehicle < 60; ++vehicle) {
    beat(events);
    pass(5, false);
  }
  EXPECT_NEAR(middle_s, 150, 20);
}

TEST_F(Navigating, ADriverKeepsOnUnlessAnotherRouteIsClearlyBetter) {
  EXPECT_TRUE(beat(asking(1, false)).reroutes.at(0).route.steps.empty());
  pass(300, true);
  const Route changed = beat(asking(1, false)).reroutes.at(0).route;
  ASSERT_GE(changed.steps.size(), 3U);
  EXPECT_EQ(changed.steps.front(), direct.steps.front());
  EXPECT_NE(changed.steps[1].road(), middle());
  EXPECT_EQ(changed.end_m, direct.end_m);
}

TEST_F(Navigating, EveryLostDriverIsAnsweredAtOnceAndOthersWithinABudget) {
  const Commands to_lost = beat(asking(kDrivers, true));
  ASSERT_EQ(to_lost.reroutes.size(), kDrivers);
  EXPECT_EQ(to_lost.reroutes.back().route.steps, direct.steps);

  size_t answers = beat(asking(kDrivers, false)).reroutes.size();
  EXPECT_GT(answers, 0U);
  EXPECT_LT(answers, kDrivers / 4);
  for (int k = 0; k < 8; ++k) answers += beat({}).reroutes.size();
  EXPECT_EQ(answers, kDrivers);
}

TEST_F(Navigating, ADriverWhoMissedTheDestinationComesRoundAgain) {
  Events events;
  events.needs_route.push_back({AgentId(0), middle(), middle(), 100, true});
  const Route route = beat(events).reroutes.at(0).route;
  ASSERT_GT(route.steps.size(), 2U);
  EXPECT_EQ(route.steps.front(), route.steps.back());
}

}  // namespace
}  // namespace boulevard
