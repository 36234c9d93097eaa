#include "measure/measures.hpp"

#include <gtest/gtest.h>

#include "network/compile.hpp"
#include "plan/plan_builder.hpp"

namespace boulevard {
namespace {

constexpr Tick kEight = ticks_of(8 * 3600);

/// One street, with a footway that splits its northern sidewalk.
Network street_with_footway() {
  PlanBuilder builder;
  builder.street({{0, 0}, {200, 0}, {400, 0}});
  builder.footway({{200, 0}, {200, 100}});
  return compile(builder.plan());
}

Events drove(const Network& network, RoadId road, uint32_t ticks) {
  Events events;
  const TurnId turn = network.lanes[network.roads[road].lanes[0]].turns[0];
  events.left_road.push_back({AgentId(0), 0, road, turn, ticks, 200, 15, AgentKind::kCar, true});
  return events;
}

TEST(Measures, GiveFlowSpeedAndDelayForEachQuarterOfTheClock) {
  const Network network = street_with_footway();
  const RoadId road = network.streets[0].backward;
  Measures measures(network, kEight + 3000);
  measures.observe(drove(network, road, 999), kEight + 2999);
  measures.observe(drove(network, road, 200), kEight + 3000);
  measures.observe(drove(network, road, 400), kEight + 8999);
  measures.observe(drove(network, road, 150), kEight + 18000);

  const StreetResults results = measures.results(kEight + 27000);
  ASSERT_EQ(results.segments.size(), 2U);
  EXPECT_FALSE(results.segments[0].forward);
  const Flow& first = results.segments[0].flow;
  EXPECT_EQ(first.start_s, 8U * 3600);
  EXPECT_EQ(first.count, 2U);
  EXPECT_DOUBLE_EQ(first.per_hour, 12);
  EXPECT_DOUBLE_EQ(first.mean_speed_kmh, 24);
  EXPECT_DOUBLE_EQ(first.delay_s, 15);
  EXPECT_EQ(results.segments[1].flow.start_s, 8U * 3600 + 1800);
  ASSERT_EQ(results.turns.size(), 2U);
  EXPECT_EQ(network.movements[results.turns[0].movement].from, road);
  EXPECT_EQ(results.streets[0].cars, 3U);
  EXPECT_DOUBLE_EQ(results.streets[0].delay_s, 10);
}

TEST(Measures, ShowAQueueAndADeadlockOnAStreetThatNobodyLeaves) {
  const Network network = street_with_footway();
  const RoadId road = network.streets[0].forward;
  Measures measures(network, kEight);
  Events events;
  events.road_samples.push_back({road, 9, 8, 100});
  measures.observe(events, kEight);
  events.road_samples[0].queued = 4;
  events.deadlocks.push_back({road});
  measures.observe(events, kEight + kSampleTicks);

  const StreetResults results = measures.results(kEight + 4 * kSampleTicks);
  ASSERT_EQ(results.segments.size(), 1U);
  EXPECT_DOUBLE_EQ(results.segments[0].flow.mean_queue, 3);
  EXPECT_EQ(results.segments[0].longest_queue, 8U);
  EXPECT_EQ(results.streets[0].deadlocks, 1U);
  EXPECT_EQ(measures.deadlocks(), 1U);
  EXPECT_TRUE(measures.latest_samples(kEight + 4 * kSampleTicks).empty());
}

TEST(Measures, CountAWalkerOnceOnASidewalkThatIsInPieces) {
  const Network network = street_with_footway();
  Measures measures(network, kEight);
  Events events;
  for (const WalkwayId id : IdRange<WalkwayId>{0, network.walkways.count()}) {
    const Walkway& walkway = network.walkways[id];
    if (!runs_along_street(walkway) || walkway.street != StreetId(0)) continue;
    events.left_walkway.push_back({AgentId(7), 0, Traversal::of(id, false), 1000, 125, 100});
    events.walkway_samples.push_back({id, 1, 0.5F});
  }
  ASSERT_GE(events.left_walkway.size(), 2U);
  measures.observe(events, kEight);

  const StreetResults results = measures.results(kEight + 1);
  EXPECT_EQ(results.streets[0].walkers, 1U);
  EXPECT_DOUBLE_EQ(results.streets[0].peak_density_m2, 0.5);
  EXPECT_DOUBLE_EQ(results.segments.at(0).flow.mean_speed_kmh, 4.5);
  EXPECT_EQ(results.walkways.at(0).level_of_service, 'C');
}

TEST(Measures, GradeDensityByFruinsLevels) {
  std::string levels;
  for (const double density_m2 : {0.0, 0.3, 0.32, 0.44, 0.73, 1.09, 2.1, 2.2})
    levels += fruin_level(density_m2);
  EXPECT_EQ(levels, "AABCDEEF");
}

}  // namespace
}  // namespace boulevard
