#include "plan/plan_builder.hpp"

#include <gtest/gtest.h>

namespace boulevard {
namespace {

TEST(PlanBuilder, WaysThroughOnePlaceShareANode) {
  PlanBuilder builder;
  builder.street({{-100, 0}, {0, 0}, {100, 0}});
  builder.footway({{0.0001, 0}, {0, 50}});
  const StreetPlan plan = builder.take();
  EXPECT_EQ(plan.nodes.size(), 4U);
  EXPECT_EQ(plan.ways[0].nodes[1], plan.ways[1].nodes[0]);
}

TEST(PlanBuilder, LanesAndRoundaboutsFollowTheDrivingSide) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    PlanBuilder builder(side);
    builder.street({builder.roundabout({0, 0}, 20, {{100, 0}})[0], {100, 0}});
    const StreetPlan plan = builder.take();
    const PlanWay& ring = plan.ways[0];
    EXPECT_EQ(ring.nodes.front(), plan.ways[1].nodes.front());
    EXPECT_EQ(plan.nodes[ring.nodes[1]].at.y > 0, side == Side::kRight);
    EXPECT_EQ(plan.ways[1].section[1].direction == Direction::kBackward, side == Side::kRight);
  }
}

}  // namespace
}  // namespace boulevard
