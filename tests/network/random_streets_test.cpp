#include <fmt/core.h>

#include "network/random_plan.hpp"
#include "network/streets.hpp"
#include "plan/town.hpp"

namespace boulevard {
namespace {

std::string fingerprint(const Network& network) {
  std::string text;
  for (const PathPoint& point : network.points) text += fmt::format("{},{} ", point.at.x, point.at.y);
  for (const Turn& turn : network.turns)
    text += fmt::format("{}>{}:{} ", turn.from.index, turn.to.index, turn.movement.index);
  for (const Conflict& conflict : network.conflicts)
    text += fmt::format("{}@{} ", conflict.other.index, conflict.enter_m);
  return text;
}

TEST(RandomStreetsSlow, EveryRoadCanBeReachedAndNoTwoCarsCanOverlap) {
  for (uint64_t seed = 0; seed < 40; ++seed) {
    const Streets streets(random_plan(seed));
    EXPECT_EQ(streets.faults(), "") << "seed " << seed;
    for (const Road& road : streets.roads) ASSERT_EQ(road.part, 0U) << "seed " << seed;
  }
}

TEST(RandomStreetsSlow, TangleKeepsTheContractsThatTrafficReliesOn) {
  for (uint64_t seed = 0; seed < 400; ++seed) {
    std::vector<Fault> faults = structure_faults(Streets(tangled_plan(seed)));
    std::erase_if(faults, [](const Fault& fault) { return fault.cosmetic; });
    EXPECT_EQ(describe(faults), "") << "seed " << seed;
  }
}

TEST(TownStreets, HaveNoFaultsEvenForLorries) {
  const Streets streets(generate_town(0.8));
  EXPECT_EQ(describe(body_faults(streets, kLargestLorry, kLargestCar)) + streets.faults(), "");
}

TEST(TownStreets, AreTheSameOnAnyNumberOfThreads) {
  const StreetPlan plan = generate_town(3);
  EXPECT_TRUE(fingerprint(Streets(plan, Driver(1))) == fingerprint(Streets(plan, Driver(3))));
}

}  // namespace
}  // namespace boulevard
