#include "measure/backlog.hpp"

#include "simulation/town_runs.hpp"

#include <gtest/gtest.h>

namespace boulevard {

TEST(Backlog, EventsThatAreMeasuredLateGiveTheSameFigures) {
  const Simulation town = in_small_town({});
  const Network& network = town.network();
  Measures at_once(network, 0);
  Measures late(network, 0);
  Backlog backlog;
  // Across the end of a quarter of an hour, with a long beat and a short one in turn.
  for (Tick now = kQuarterTicks - 20; now < kQuarterTicks + 20; ++now) {
    Events events;
    const size_t count = now % 10 == 0 ? Backlog::kWorthHolding : now % 5 == 0 ? 3 : 0;
    for (size_t k = 0; k < count; ++k) {
      events.left_road.push_back(
          {AgentId(k), now, RoadId(k % network.roads.size()), {}, now % 70 + 1, 50, 0.1F});
    }
    if (now % 20 == 5) backlog.work_off(late);
    at_once.observe(events, now);
    backlog.observe(late, events, now);
  }
  EXPECT_FALSE(backlog.empty());
  backlog.work_off(late);

  const std::vector<SegmentFlow> expected = at_once.results(kQuarterTicks + 20).segments;
  const std::vector<SegmentFlow> found = late.results(kQuarterTicks + 20).segments;
  ASSERT_EQ(found.size(), 2 * network.roads.size());
  ASSERT_EQ(found.size(), expected.size());
  for (size_t k = 0; k < found.size(); ++k) {
    EXPECT_EQ(found[k].flow.start_s, expected[k].flow.start_s);
    EXPECT_EQ(found[k].flow.count, expected[k].flow.count);
    EXPECT_EQ(found[k].flow.delay_s, expected[k].flow.delay_s);
  }
}

}  // namespace boulevard
