#include <gtest/gtest.h>

#include <algorithm>

#include "base/error.hpp"
#include "life/life.hpp"
#include "plan/plan_builder.hpp"
#include "simulation/town_runs.hpp"

namespace boulevard {
namespace {

/// Two wide footways that cross at the origin, and one nearby that joins neither.
StreetPlan crossed_footways() {
  PlanBuilder builder;
  builder.footway({{-400, 0}, {0, 0}, {400, 0}}, 5);
  builder.footway({{0, -400}, {0, 0}, {0, 400}}, 5);
  builder.footway({{50, 50}, {100, 100}});
  return builder.take();
}

Demand match(uint32_t people, bool leaving) {
  Demand demand;
  demand.events.push_back({"match", place(0, 0), people, leaving, kEightS, 60, 150, 0.4});
  return demand;
}

Schedule schedule_of(const Demand& demand, const Network& network) {
  return make_schedule(demand, network, StreetPlan(), 1, 0);
}

TEST(CrowdEvent, SpreadsItsPeopleInTimeAndOverThePlacesThatTheyCanReach) {
  const Network network = compile(crossed_footways());
  for (const bool leaving : {true, false}) {
    const Schedule schedule = schedule_of(match(2000, leaving), network);
    ASSERT_EQ(schedule.list.size(), 2000U);
    EXPECT_NEAR(seconds_of(schedule.list[1000].depart), kEightS + 30, 3);
    EXPECT_LE(seconds_of(schedule.list.back().depart), kEightS + 60);
    double farthest_m = 0;
    uint32_t grouped = 0;
    for (const ScheduledTrip& trip : schedule.list) {
      const Vec2 away = leaving ? trip.to : trip.from;
      EXPECT_LT(length(leaving ? trip.from : trip.to), 30);
      EXPECT_LT(std::min(std::fabs(away.x), std::fabs(away.y)), 0.1);
      farthest_m = std::max(farthest_m, length(away));
      grouped += trip.place_in_group > 0 ? 1 : 0;
    }
    EXPECT_NEAR(farthest_m, 150, 3);
    EXPECT_NEAR(grouped, 800, 100);
  }
}

TEST(CrowdEvent, AFamilySetsOffInOneBatchOnOneRoute) {
  const Network network = compile(crossed_footways());
  Life life(network, std::make_shared<const Schedule>(schedule_of(match(300, true), network)), 0, 1,
            Driver());
  uint32_t followers = 0;
  for (Tick now = ticks_of(kEightS); now <= ticks_of(kEightS + 60); now += kTicksPerBeat) {
    const std::vector<StartLeg> starts = life.beat(now).starts;
    for (const StartLeg& leg : starts) {
      if (!leg.companion || leg.companion == leg.agent) continue;
      const auto first = std::find_if(starts.begin(), starts.end(),
                                      [&](const StartLeg& other) { return other.agent == leg.companion; });
      ASSERT_NE(first, starts.end());
      EXPECT_EQ(first->companion, first->agent);
      EXPECT_EQ(first->route.steps, leg.route.steps);
      ++followers;
    }
  }
  EXPECT_GT(followers, 40U);
}

Network narrow_way_and_loop() {
  PlanBuilder builder;
  builder.footway({{-100, 0}, {0, 0}}, 10);
  builder.footway({{0, 0}, {200, 0}}, 1.5F);
  builder.footway({{200, 0}, {300, 0}}, 10);
  builder.footway({{0, 0}, {0, 50}, {200, 50}, {200, 0}}, 4);
  return compile(builder.plan());
}

/// Of those who all want to go from one end of a narrow footway to the other, when a loop is 100 m longer.
double share_by_the_loop(uint32_t people_a_second) {
  const Network network = narrow_way_and_loop();
  WalkGuide guide(network, 1);
  const RouteEnds ends = guide.router().snap({-50, 0}, {250, 0}, AgentKind::kPerson);
  constexpr uint32_t kSeconds = 1000;
  double by_loop = 0;
  for (uint32_t second = 0; second < kSeconds; ++second) {
    guide.follow_crowds(second * kTicksPerSecond);
    const Table<RouteRequest> requests(people_a_second, {ends, second % WalkGuide::kTastes});
    for (const Route& route : guide.router().plan(requests, Driver())) {
      guide.expect(route);
      by_loop += route.length_m > 350 ? 1 : 0;
    }
  }
  return by_loop / (kSeconds * people_a_second);
}

TEST(CrowdEvent, SpillsOntoALongerWayOnlyWhenTheShortOneCannotPassThemAll) {
  EXPECT_EQ(share_by_the_loop(1), 0);
  EXPECT_NEAR(share_by_the_loop(4), 0.5, 0.15);
}

TEST(CrowdEvent, TheTailOfAJamTurnsBackForAnotherWayAndItsHeadKeepsOn) {
  const Network network = narrow_way_and_loop();
  const auto detours_for = [&](float jam_s, float stood_s) {
    WalkGuide guide(network, 1);
    Route route = guide.router().plan(guide.router().snap({10, 0}, {250, 0}, AgentKind::kPerson));
    route.duration_s = stood_s;
    Events events;
    events.walkway_samples = {{route.steps.front().walkway(), 100, 5, jam_s}};
    events.jammed = {{AgentId(0), 0, route}};
    guide.observe(events);
    guide.follow_crowds(0);
    return guide.advise(Driver());
  };
  EXPECT_TRUE(detours_for(90, 60).empty());
  EXPECT_TRUE(detours_for(400, 350).empty());
  const std::vector<WalkAhead> detours = detours_for(400, 60);
  ASSERT_EQ(detours.size(), 1U);
  EXPECT_NEAR(detours[0].route.length_m, 360, 5);
}

TEST(CrowdEvent, AllArriveAndTheWalkwaysThatTheyCrowdGetAWorseLevel) {
  RunDefinition definition;
  definition.threads = 1;
  definition.demand = match(500, true);
  Simulation simulation(crossed_footways(), definition);
  run_to_end(simulation);
  EXPECT_EQ(simulation.summary().walk.arrived, 500U);
  const std::vector<WalkwayResult> walkways = simulation.street_results().walkways;
  ASSERT_EQ(walkways.size(), 4U);
  for (const WalkwayResult& walkway : walkways) {
    EXPECT_GT(walkway.peak_density_m2, 0.31);
    EXPECT_GT(walkway.level_of_service, 'A');
  }
}

TEST(CrowdEvent, FarFromAnyWalkwayIsRefused) {
  Demand demand = match(10, true);
  demand.events[0].place = place(-300, -300);
  EXPECT_THROW(schedule_of(demand, compile(crossed_footways())), InputError);
}

}  // namespace
}  // namespace boulevard
