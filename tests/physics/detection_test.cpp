#include <gtest/gtest.h>

#include "physics/cars.hpp"

namespace boulevard::physics {
namespace {

Body random_body(Random& random, uint32_t id, float spread_m) {
  const float x = random.between(-spread_m, spread_m);
  const float y = random.between(-spread_m, spread_m);
  Body body = car_at(id, {x, y}, random.between(-3.14F, 3.14F), 0);
  body.forward = direction_of(body.heading_rad);
  body.shape = random.below(3);
  body.size = std::array{kLargestCar, kLargestVan, kLargestLorry}[body.shape];
  return body;
}

const Shapes& three_shapes() {
  static const Shapes shapes = {std::make_shared<const Shape>(half_extent_of(kLargestCar)),
                                std::make_shared<const Shape>(half_extent_of(kLargestVan)),
                                std::make_shared<const Shape>(half_extent_of(kLargestLorry))};
  return shapes;
}

TEST(Detection, BitmapsAgreeWithExactPolygonsBeyondTheirRounding) {
  for (const uint32_t headings : {kClassicHeadings, kFineHeadings}) {
    Random random(1, headings, purpose("oracle"));
    Detector detector;
    uint32_t hits = 0;
    uint32_t disagreements = 0;
    constexpr uint32_t kTrials = 20000;
    for (uint32_t trial = 0; trial < kTrials; ++trial) {
      const std::vector<Body> pair = {random_body(random, 0, 4), random_body(random, 1, 4)};
      const bool hit = !detector.find(pair, three_shapes(), headings).empty();
      const double depth_m = overlap_m(pair[0], pair[1]);
      hits += hit ? 1 : 0;
      if (hit == (depth_m > 0)) continue;
      ++disagreements;
      // Two pixels for the places and the sampling, and the swing of both ends to the nearest heading.
      const double swing_m = (pair[0].size.length_m + pair[1].size.length_m) / 2 * maths::kPi / headings;
      ASSERT_LT(std::fabs(depth_m), 2.0 / kPixelsPerMetre + swing_m) << "trial " << trial;
    }
    EXPECT_GT(hits, kTrials / 4);
    EXPECT_LT(hits, kTrials * 3 / 4);
    EXPECT_LT(disagreements, headings == kFineHeadings ? kTrials / 50 : kTrials / 20);
  }
}

TEST(Detection, TheGridFindsWhatAllPairsWould) {
  Random random(2, 0, purpose("grid"));
  std::vector<Body> bodies(150);
  for (uint32_t k = 0; k < bodies.size(); ++k) bodies[k] = random_body(random, k, 45);
  Detector detector;
  std::vector<Pair> expected;
  for (uint32_t second = 0; second < bodies.size(); ++second) {
    for (uint32_t first = 0; first < second; ++first) {
      const std::vector<Body> pair = {bodies[first], bodies[second]};
      if (!detector.find(pair, three_shapes(), kFineHeadings).empty()) expected.push_back({first, second});
    }
  }
  EXPECT_GT(expected.size(), 40U);
  EXPECT_TRUE(detector.find(bodies, three_shapes(), kFineHeadings) == expected);
}

TEST(Detection, CarsCanTouchToTheEyeWithoutAHit) {
  World world(Response::kImpulse);
  world.add(car_at(0, {0, 0}, 0, 0));
  world.add(car_at(1, {0, Body().size.width_m - 0.05}, 0, 0));
  const uint64_t before = world.state_hash();
  run_for(world, 0.1);
  EXPECT_EQ(world.state_hash(), before);
}

TEST(Detection, GuidedCarsAreLeftAloneUntilAFreeOneHitsThem) {
  World world(Response::kImpulse);
  for (const uint32_t id : {0, 1}) world.add(car_at(id, {100, id * 1.0}, 0, 0)).role = Role::kGuided;
  world.add(car_at(2, {10, 0}, 0, 0)).role = Role::kGuided;
  world.add(car_at(3, {0, 0}, 0, 10));
  run_for(world, 1);
  EXPECT_EQ(world.find(0)->role, Role::kGuided);
  EXPECT_EQ(world.find(1)->centre.y, 1);
  EXPECT_EQ(world.find(2)->role, Role::kLoose);
  EXPECT_GT(world.find(2)->centre.x, 10.5);
}

TEST(Detection, ACarPassesUnderAnotherOnABridge) {
  World world(Response::kImpulse);
  world.add(car_at(0, {0, 0}, 0, 20));
  world.add(car_at(1, {10, 0}, 1, 0)).height = {5, 1};
  EXPECT_EQ(run_for(world, 1), 0U);
  EXPECT_GT(world.find(0)->centre.x, 15);
}

TEST(Detection, NothingTunnelsAt200KilometresAnHour) {
  for (const Response response : {Response::kImpulse, Response::kClassic}) {
    Random random(3, 0, purpose("tunnel"));
    World empty(response);
    empty.add(Body());  // Copies share its bitmaps.
    empty.remove_if([](const Body&) { return true; });
    for (uint32_t trial = 0; trial < 300; ++trial) {
      // Both would reach the origin at about one moment, from any two directions.
      const double heading_rad = random.between(0.6F, 5.7F);
      const double lead_m = random.between(12, 13);
      World world = empty;
      world.add(on_ice(car_at(0, {-lead_m, random.between(-0.9F, 0.9F)}, 0, kTunnelTestMs)));
      world.add(on_ice(car_at(1, direction_of(heading_rad) * -lead_m, heading_rad, kTunnelTestMs)));
      double deepest_m = 0;
      size_t touches = 0;
      for (uint32_t frame = 0; frame < 20; ++frame) {
        touches += world.step().size();
        deepest_m = std::max(deepest_m, overlap_m(world.bodies()[0], world.bodies()[1]));
      }
      ASSERT_GT(touches, 0U) << "trial " << trial;
      ASSERT_LT(deepest_m, 1.2) << "trial " << trial;
    }
  }
}

}  // namespace
}  // namespace boulevard::physics
