#include "plan/town.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <set>

#include "base/error.hpp"

namespace boulevard {
namespace {

bool is_street(const PlanWay& way) { return way.way_class < WayClass::kPedestrian; }

bool runs(const PlanWay& way, Direction direction) {
  return std::any_of(way.section.begin(), way.section.end(), [&](const Strip& strip) {
    return strip.kind == StripKind::kLane && strip.direction == direction;
  });
}

/// The streets' nodes that cars cannot reach from the first, or with `back`, return to it from.
size_t nodes_out_of_reach(const StreetPlan& plan, bool back) {
  Table<std::vector<NodeId>> next(plan.nodes.size());
  std::set<NodeId> left;
  for (const PlanWay& way : plan.ways) {
    if (!is_street(way)) continue;
    left.insert(way.nodes.begin(), way.nodes.end());
    for (size_t k = 1; k < way.nodes.size(); ++k) {
      if (runs(way, back ? Direction::kBackward : Direction::kForward))
        next[way.nodes[k - 1]].push_back(way.nodes[k]);
      if (runs(way, back ? Direction::kForward : Direction::kBackward))
        next[way.nodes[k]].push_back(way.nodes[k - 1]);
    }
  }
  std::vector<NodeId> open = {*left.begin()};
  while (!open.empty()) {
    const NodeId node = open.back();
    open.pop_back();
    if (left.erase(node) != 0) open.insert(open.end(), next[node].begin(), next[node].end());
  }
  return left.size();
}

template <class Items, class Test>
bool has(const Items& items, Test test) {
  return std::any_of(items.begin(), items.end(), test);
}

class TownOfAnySize : public testing::TestWithParam<double> {};
INSTANTIATE_TEST_SUITE_P(Km, TownOfAnySize,
                         testing::Values(kSmallestTownKm, 0.7, 1.0, kDefaultTownKm, 2.3, 4));

TEST_P(TownOfAnySize, HasAllTheSights) {
  const StreetPlan plan = generate_town(GetParam());
  EXPECT_TRUE(has(plan.ways, [](const PlanWay& way) { return way.roundabout; }));
  EXPECT_TRUE(has(plan.ways, [](const PlanWay& way) { return way.way_class == WayClass::kPrimary; }));
  EXPECT_TRUE(has(plan.nodes, [](const PlanNode& node) { return node.control == Control::kSignal; }));
  EXPECT_TRUE(has(plan.nodes, [](const PlanNode& node) { return node.crossing == CrossingKind::kZebra; }));
  EXPECT_TRUE(has(plan.areas, [](const Area& area) { return area.kind == AreaKind::kSquare; }));
  EXPECT_TRUE(has(plan.areas, [](const Area& area) { return area.kind == AreaKind::kPark; }));
  EXPECT_TRUE(
      has(plan.buildings, [](const Building& building) { return building.use == BuildingUse::kShop; }));
  EXPECT_FALSE(has(plan.buildings, [](const Building& building) { return building.height_m < 3; }));
  EXPECT_FALSE(has(plan.ways,
                   [](const PlanWay& way) { return is_street(way) && !way.roundabout && way.name.empty(); }));
}

TEST_P(TownOfAnySize, LetsCarsReachEveryStreetAndReturn) {
  const StreetPlan plan = generate_town(GetParam());
  EXPECT_EQ(nodes_out_of_reach(plan, false), 0U);
  EXPECT_EQ(nodes_out_of_reach(plan, true), 0U);
}

TEST(Town, HasAboutTwelveKmOfStreetPerSquareKm) {
  const StreetPlan plan = generate_town(10);
  double length_m = 0;
  for (const PlanWay& way : plan.ways)
    for (size_t k = 1; is_street(way) && k < way.nodes.size(); ++k)
      length_m += distance(plan.nodes[way.nodes[k - 1]].at, plan.nodes[way.nodes[k]].at);
  EXPECT_NEAR(length_m / 1000 / 100, 12, 0.6);
}

TEST(Town, HasOneWayStreets) {
  EXPECT_TRUE(has(generate_town().ways, [](const PlanWay& way) {
    return is_street(way) && !way.roundabout && !runs(way, Direction::kBackward);
  }));
}

TEST(Town, RefusesSizesBeyondItsLimits) {
  for (const double km : {0.0, -1.0, 100.1, 1e5, std::numeric_limits<double>::quiet_NaN()}) {
    try {
      generate_town(km);
      ADD_FAILURE() << km << " was accepted";
    } catch (const InputError& error) {
      EXPECT_EQ(std::string(error.what()).find("town:"), 0U);
    }
  }
}

}  // namespace
}  // namespace boulevard
