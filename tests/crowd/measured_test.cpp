#include <gtest/gtest.h>

#include "validation/crowd_experiments.hpp"

namespace boulevard::scenes {

TEST(Corridor, OneWaySpeedFallsWithDensityAsMeasured) {
  for (const auto& [density_m2, speed_m_s] :
       {std::pair{0.5F, 1.34}, {1.14F, 1.2}, {1.68F, 0.96}, {2.06F, 0.66}, {3.06F, 0.34}}) {
    EXPECT_NEAR(corridor_speed({.density_m2 = density_m2, .length_m = 50}, 20, 15), speed_m_s, 0.15)
        << density_m2;
  }
}

TEST(Corridor, TwoWaySpeedFallsWithDensityAsMeasured) {
  for (const auto& [density_m2, speed_m_s] : {std::pair{0.49F, 1.42}, {0.86F, 1.25}, {1.55F, 0.85}}) {
    const Corridor corridor = {.width_m = 3.6F, .density_m2 = density_m2, .two_way = true, .length_m = 50};
    EXPECT_NEAR(corridor_speed(corridor, 40, 15), speed_m_s, 0.2) << density_m2;
  }
}

TEST(CorridorSlow, DenseCounterflowStillMovesAfterFiveMinutes) {
  EXPECT_NEAR(corridor_speed({.width_m = 3.6F, .density_m2 = 1.93F, .two_way = true}, 250, 50), 0.66, 0.2);
}

TEST(Corridor, ACrushShufflesForwardWithNobodyInsideAnother) {
  for (const float density_m2 : {3.5F, 4.0F, 5.0F}) {
    const Corridor corridor = {.density_m2 = density_m2, .length_m = 30};
    Scene scene = fill_corridor(corridor);
    scene.run(20);
    EXPECT_GT(measure_speed(scene, corridor, 20), 0.03) << density_m2;
    EXPECT_GT(closest_pair_m(scene.poses()), 0.3) << density_m2;
  }
}

TEST(Corridor, LanesFormWithinTwentySeconds) {
  const Corridor corridor = {3.6F, 0.86F, true, 60};
  Scene scene = fill_corridor(corridor);
  EXPECT_LT(share_in_lanes(scene.poses(), corridor), 0.62);
  scene.run(20);
  EXPECT_GT(share_in_lanes(scene.poses(), corridor), 0.8);
  EXPECT_NEAR(count_lanes(scene.poses(), corridor), 2, 0.3);
}

TEST(CorridorSlow, WithNoHabitOfKeepingToOneSideAWideCorridorHasMoreLanes) {
  double gain = 0;
  double lanes = 0;
  for (const uint64_t seed : {1, 2, 3}) {
    const Corridor corridor = {8, 0.6F, true, 80, seed, false};
    Scene scene = fill_corridor(corridor);
    const double mixed = share_in_lanes(scene.poses(), corridor);
    scene.run(80);
    for (int k = 0; k < 2; ++k) {
      scene.run(20);
      gain += (share_in_lanes(scene.poses(), corridor) - mixed) / 6;
      lanes += count_lanes(scene.poses(), corridor) / 6;
    }
  }
  EXPECT_GT(gain, 0.15);
  EXPECT_NEAR(lanes, 0.36 * 8 + 0.59, 1);
}

TEST(Corridor, PeoplePassEachOtherOnTheNarrowestPath) {
  EXPECT_GT(corridor_speed({.width_m = 0.5F, .density_m2 = 1, .two_way = true}, 20, 20), 0.9);
}

TEST(Opening, PassesAboutTwoPeoplePerMetreAndSecond) {
  for (const float width_m : {0.8F, 1.2F, 2.0F}) {
    EXPECT_NEAR(opening_flow(width_m, 120) / width_m, 1.9, 0.2 * 1.9) << width_m;
  }
}

}  // namespace boulevard::scenes
