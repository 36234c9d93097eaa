#include "crowd/surface.hpp"

#include <gtest/gtest.h>

#include "crowd/tangle.hpp"
#include "validation/crowd_streets.hpp"

namespace boulevard::scenes {

TEST(BlackHole, NobodyCirclesTheTipOfAnyPath) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    const Tangle tangle = make_tangle(seed);
    Scene scene(tangle.network, seed);
    scene.answer = open_all_gates;
    scene.start(scene.leg(seed % 2 == 0 ? tangle.steps : reversed(tangle.steps)));
    Watch watch;
    watch.run(scene, 300, 1.3);
    ASSERT_TRUE(scene.all_arrived()) << seed;
    EXPECT_LT(scene.events.arrived[0].travelled_m, 1.2F * tangle.length_m) << seed;
    EXPECT_LT(watch.off_surface_m, 0.15F) << seed;
    EXPECT_LT(watch.fastest_m_s, 2.8F) << seed;
  }
}

TEST(BlackHole, WanderersTurnAtDeadEndsAndDoNotGatherThere) {
  Paths paths;
  paths.add({{0, 0}, {20, 0}, {25, 10}}, 3);
  paths.add({{0, 0}, {-20, 5}}, 1.2F);
  paths.add({{0, 0}, {0, -25}}, 2);
  Scene scene(paths.take());
  scene.wander(30);
  scene.run(300);
  int at_a_tip = 0;
  for (const Pose& pose : scene.poses()) {
    EXPECT_GT(pose.travelled_m, 200);
    for (const WalkNode& node : scene.network.walk_nodes)
      at_a_tip += length(pose.centre - node.at) < 2 ? 1 : 0;
  }
  EXPECT_LE(at_a_tip, 9);  // An even spread puts five there.
  EXPECT_GT(scene.events.left_walkway.size(), 30U * 8);
}

TEST(SurfaceSlow, TwoCrowdsGetPastEachOtherOnAnyPath) {
  for (const uint64_t seed : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 50, 91, 201}) {
    const Tangle tangle = make_tangle(seed);
    Scene scene(tangle.network, seed);
    scene.answer = open_all_gates;
    for (int k = 0; k < 40; ++k) scene.start(scene.leg(k % 2 == 0 ? tangle.steps : reversed(tangle.steps)));
    Watch watch;
    watch.run(scene, 900, 3.1);
    EXPECT_TRUE(scene.all_arrived()) << seed;
    EXPECT_LT(watch.off_surface_m, 0.15F) << seed;
  }
}

TEST(Square, IsCrossedStraightButNotThroughAStatue) {
  const auto walk = [](bool with_statue) {
    Paths paths;
    const std::vector<Traversal> steps = {forward(paths.add({{10, 10}, {50, 40}}, 4, WalkwayKind::kSquare)),
                                          forward(paths.add({{50, 40}, {90, 10}}, 4, WalkwayKind::kSquare))};
    Network network = paths.take();
    for (Walkway& walkway : network.walkways) walkway.square = SquareId(0);
    for (const Vec2 corner :
         {Vec2{0, 0}, {100, 0}, {100, 60}, {0, 60}, {45, 5}, {45, 25}, {55, 25}, {55, 5}}) {
      network.outlines.push_back(to_point(corner));
    }
    network.square_rings = {{0, 4}, {4, 4}};
    network.squares = {{{0, with_statue ? 2U : 1U}}};
    Scene scene(network);
    scene.start(scene.leg(steps));
    scene.run(120);
    EXPECT_EQ(scene.events.left_walkway.size(), 2U);
    return scene.events.arrived.at(0).travelled_m;
  };
  EXPECT_NEAR(walk(false), 80, 2);
  EXPECT_NEAR(walk(true), 100, 3);
}

TEST(SquareSlow, ACrowdOnALineThatGrazesItsWallsStaysInsideThem) {
  // An L-shaped square. The line passes half a metre from the inner corner, and leaves by an alley.
  Paths paths;
  const std::vector<Traversal> steps = {forward(paths.add({{2, 9}, {20.4, 9.6}}, 4, WalkwayKind::kSquare)),
                                        forward(paths.add({{20.4, 9.6}, {25, 30}}, 4, WalkwayKind::kSquare)),
                                        forward(paths.add({{25, 30}, {25, 45}}, 1.6F))};
  Network network = paths.take();
  network.walkways[0].square = network.walkways[1].square = SquareId(0);
  for (const Vec2 corner : {Vec2{0, 0}, {30, 0}, {30, 30}, {20, 30}, {20, 10}, {0, 10}})
    network.outlines.push_back(to_point(corner));
  network.square_rings = {{0, 6}};
  network.squares = {{{0, 1}}};
  Scene scene(network);
  for (int k = 0; k < 150; ++k) scene.start(scene.leg(k % 5 == 0 ? reversed(steps) : steps, 2));
  while (!scene.all_arrived() && scene.seconds() < 200) {
    scene.run(0.7);
    for (const Pose& pose : scene.poses()) {
      const Vec2 at = to_vec2(pose.centre);
      ASSERT_LT(std::min(20 - at.x, at.y - 10), kPersonRadiusM) << at.x << ' ' << at.y;
      ASSERT_LT(std::min(std::fabs(at.x - 25) - 0.8, at.y - 30), 0.15) << at.x << ' ' << at.y;
    }
  }
  EXPECT_TRUE(scene.all_arrived());
}

TEST(BlackHole, NobodyWhoCutsTheCornerOfASquareIsHeldByItsWall) {
  for (const double bend : {0.6, 1.2, 1.57, 2.2}) {
    // A building fills the inside of the bend, half a metre from the lines.
    const Vec2 out = {maths::cos(bend), maths::sin(bend)};
    const Vec2 corner = {-0.5 * maths::sin(bend / 2) / maths::cos(bend / 2), 0.5};
    Paths paths;
    const std::vector<Traversal> steps = {forward(paths.add({{-8, 0}, {0, 0}}, 4, WalkwayKind::kSquare)),
                                          forward(paths.add({{0, 0}, out * 8}, 4, WalkwayKind::kSquare))};
    Network network = paths.take();
    network.walkways[0].square = network.walkways[1].square = SquareId(0);
    for (const Vec2 point :
         {Vec2{-30, -30}, {30, -30}, {30, 30}, {-30, 30}, corner, {-12, 0.5}, corner + out * 12})
      network.outlines.push_back(to_point(point));
    network.square_rings = {{0, 4}, {4, 3}};
    network.squares = {{{0, 2}}};
    Scene scene(network);
    for (int k = 0; k < 16; ++k) {
      scene.start(scene.leg(k % 2 == 0 ? steps : reversed(steps)));
      scene.run(20);
      ASSERT_TRUE(scene.all_arrived()) << bend << ' ' << k;
    }
  }
}

TEST(Surface, ACrowdRoundsACornerInsideItsWallsAndUsesItsWidth) {
  Scene scene = busy_corner();
  scene.run(30);
  Watch watch;
  watch.run(scene, 60, 0.3);
  EXPECT_LT(watch.off_surface_m, -0.15F);
  EXPECT_GT(watch.closest_m, 0.3F);
  EXPECT_LT(watch.fastest_m_s, 2.5F);
  std::vector<int> bands(4);
  for (const Pose& pose : scene.poses()) {
    const Vec2 at = to_vec2(pose.centre);
    if (at.x < -2) ++bands[static_cast<size_t>((at.y + 1.75) / 3.5 * 4)];
  }
  EXPECT_GT(*std::min_element(bands.begin(), bands.end()), 0);
}

TEST(Surface, PeopleOnABridgeIgnoreThoseBelow) {
  const auto bridge_walk = [](uint32_t people_below) {
    Paths paths;
    const WalkwayId bridge = paths.add({{0, 0}, {40, 0}}, 2, WalkwayKind::kFootway, 1);
    const WalkwayId below = paths.add({{40, 0.1}, {0, 0.1}}, 2);
    Scene scene(paths.take());
    scene.place(scene.leg({forward(bridge)}), 0);
    for (uint32_t k = 0; k < people_below; ++k) scene.start(scene.leg({forward(below)}));
    scene.run(20);
    return scene.poses()[0];
  };
  EXPECT_EQ(bridge_walk(40).centre, bridge_walk(0).centre);
  EXPECT_EQ(bridge_walk(0).level, 1);
}

}  // namespace boulevard::scenes
