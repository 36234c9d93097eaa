#include <gtest/gtest.h>

#include <map>

#include "base/error.hpp"
#include "crowd/surface.hpp"
#include "validation/crowd_streets.hpp"

namespace boulevard::scenes {

TEST(Walk, ReportsEachWalkwayAndHasNoDelayOnAnEmptyStreet) {
  Paths paths;
  const std::vector<Traversal> steps = {forward(paths.add({{0, 0}, {50, 0}}, 2)),
                                        forward(paths.add({{50, 0}, {50.1, 0}}, 2)),
                                        backward(paths.add({{50.1, 50}, {50.1, 0}}, 2))};
  Scene scene(paths.take());
  StartLeg leg = scene.leg(steps, 10);
  leg.route.end_m = 10;
  scene.start(leg);
  scene.run(120);
  ASSERT_TRUE(scene.all_arrived());
  const Arrived& arrived = scene.events.arrived[0];
  EXPECT_NEAR(arrived.travelled_m, 80, 2.5);
  EXPECT_NEAR(seconds_of(arrived.tick), arrived.free_s, 1.5);
  ASSERT_EQ(scene.events.left_walkway.size(), 3U);
  uint32_t ticks = 0;
  for (size_t k = 0; k < 3; ++k) {
    EXPECT_EQ(scene.events.left_walkway[k].traversal, steps[k]);
    ticks += scene.events.left_walkway[k].ticks;
  }
  EXPECT_EQ(ticks, arrived.tick);
  EXPECT_EQ(scene.crowd.count(), 0U);
  EXPECT_EQ(scene.crowd.tally().totals.agent_ticks, arrived.tick);
  EXPECT_NEAR(static_cast<double>(scene.crowd.tally().totals.travelled_mm) / 1000, arrived.travelled_m, 0.01);
}

TEST(Walk, SpeedsDifferAndHalveOnSteps) {
  const auto speeds_on = [](WalkwayKind kind) {
    Paths paths;
    const WalkwayId path = paths.add({{0, 0}, {4000, 0}}, 2, kind);
    Scene scene(paths.take());
    for (int k = 0; k < 100; ++k) scene.place(scene.leg({forward(path)}, 30.0F * static_cast<float>(k)), 0);
    scene.run(5);
    std::vector<float> speeds;
    for (const Pose& pose : scene.poses()) speeds.push_back(pose.speed_m_s);
    std::sort(speeds.begin(), speeds.end());
    return speeds;
  };
  const std::vector<float> level = speeds_on(WalkwayKind::kFootway);
  EXPECT_NEAR(level[50], 1.45, 0.07);
  EXPECT_NEAR(level[84] - level[16], 2 * 0.2, 0.1);
  EXPECT_NEAR(speeds_on(WalkwayKind::kSteps)[50], level[50] / 2, 0.02);
}

TEST(Walk, PeopleKeepToTheSideThatTrafficDoes) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    Paths paths;
    const WalkwayId path = paths.add({{0, 0}, {20, 0}}, 3);
    paths.network().driving_side = side;
    Scene scene(paths.take());
    scene.place(scene.leg({forward(path)}), 0);
    scene.place(scene.leg({backward(path)}), 0);
    Watch watch;
    do {
      scene.tick();
      watch.look(scene);
    } while (scene.poses()[0].centre.x < scene.poses()[1].centre.x);
    EXPECT_EQ(scene.poses()[0].centre.y < scene.poses()[1].centre.y, side == Side::kRight);
    EXPECT_GT(watch.closest_m, 0.4F);
  }
}

TEST(Companions, StayTogetherThroughACrowdAndOverACrossing) {
  for (const uint32_t size : {2U, 4U}) {
    Scene scene = busy_crossing(size);
    scene.run(20);
    const uint32_t first = scene.agents();
    scene.start_group(CrossedStreet().northwards(), size);
    double spread_sum_m = 0;
    int looks = 0;
    for (int k = 0; k < 150; ++k) {
      scene.run(1);
      std::vector<Pose> group = scene.poses();
      std::erase_if(group, [&](const Pose& pose) { return pose.agent.index - first >= size; });
      if (group.size() < size) continue;
      float spread_m = 0;
      for (const Pose& pose : group) spread_m = std::max(spread_m, length(pose.centre - group[0].centre));
      spread_sum_m += spread_m;
      ++looks;
    }
    ASSERT_GT(looks, 30);
    EXPECT_LT(spread_sum_m / looks, size == 2 ? 1.1 : 1.8);
  }
}

TEST(Doors, LetPeopleOutOnlyAsThereIsRoom) {
  Paths paths;
  const WalkwayId path = paths.add({{0, 0}, {20, 0}}, 3);
  Scene scene(paths.take());
  for (int k = 0; k < 300; ++k) scene.start(scene.leg({forward(path)}, 2));
  scene.run(1);
  EXPECT_LT(scene.crowd.count(), 25U);
  Watch watch;
  watch.run(scene, 150, 1.1);
  EXPECT_TRUE(scene.all_arrived());
  EXPECT_GT(watch.closest_m, 0.35F);
}

TEST(Samples, GiveEachWalkwaysHeadCountAndPeakDensity) {
  Paths paths;
  paths.add({{0, 10}, {100, 10}}, 2);
  const WalkwayId used = paths.add({{0, 0}, {100, 0}}, 2);
  Scene scene(paths.take());
  for (int k = 0; k < 40; ++k) {
    scene.place(scene.leg({backward(used)}, 0.1F + 0.25F * static_cast<float>(k)), k % 2 == 0 ? 0.5F : -0.5F);
  }
  scene.tick();
  ASSERT_EQ(scene.events.walkway_samples.size(), 1U);
  EXPECT_EQ(scene.events.walkway_samples[0].walkway, used);
  EXPECT_EQ(scene.events.walkway_samples[0].people, 40U);
  EXPECT_NEAR(scene.events.walkway_samples[0].peak_density_m2, 2, 0.01);
}

TEST(WanderersSlow, FavourTheWayThatHasRoom) {
  // The way forks. On one branch people queue for a gate that never opens.
  Paths paths;
  const WalkwayId full = paths.add({{0, 0}, {40, 0}}, 3);
  paths.add({{40, 0}, {60, 0}}, 3);
  const WalkwayId gate = paths.add_crossing({40, 0}, {40, 10}, 3, 0.5F);
  const WalkwayId across = paths.add({{40, 10}, {40, 20}}, 3);
  const WalkwayId free = paths.add({{0, 0}, {0, 40}}, 3);
  const WalkwayId approach = paths.add({{-600, 0}, {0, 0}}, 3);
  Scene scene(paths.take());
  scene.wander(450);
  for (int k = 0; k < 30; ++k) scene.start(scene.leg({forward(full), forward(gate), forward(across)}, 30));
  scene.run(30);
  scene.events.clear();
  scene.run(300);
  std::map<uint32_t, Traversal> last;
  std::map<uint32_t, int> chosen;
  for (const LeftWalkway& left : scene.events.left_walkway) {
    if (last[left.agent.index] == forward(approach)) ++chosen[left.traversal.walkway().index];
    last[left.agent.index] = left.traversal;
  }
  EXPECT_GT(chosen[free.index], 40);
  EXPECT_LT(chosen[full.index], chosen[free.index] * 2 / 3);
}

TEST(Wanderers, AreRefusedWhereTheyDoNotFit) {
  EXPECT_THROW(Scene(Paths().take()).wander(1), InputError);
  EXPECT_THROW(Scene(CrossedStreet().network).wander(2'000'000'000), InputError);
  Scene full(CrossedStreet().network);
  full.wander(600);
  full.run(0.5);
  EXPECT_EQ(count_overlapping(full.poses()), 0U);
}

}  // namespace boulevard::scenes
