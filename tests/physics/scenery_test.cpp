#include <gtest/gtest.h>

#include "network/compile.hpp"
#include "network/footprints.hpp"
#include "network/geometry/polyline.hpp"
#include "physics/cars.hpp"
#include "physics/city_scenery.hpp"
#include "plan/town.hpp"

namespace boulevard::physics {
namespace {

/// Along the x axis, in lengths of 2 m, and solid to the north.
std::shared_ptr<const Scenery> long_barrier() {
  std::vector<Wall> walls;
  for (int k = -100; k < 100; ++k) walls.push_back({{2.0 * k, 0}, {2.0 * k + 2, 0}});
  return std::make_shared<const Scenery>(walls, Ground());
}

TEST(Walls, NoCarGetsThroughABarrierAt200KilometresAnHour) {
  const auto barrier = long_barrier();
  for (const Response response : {Response::kImpulse, Response::kClassic}) {
    for (double angle_rad = 0.1; angle_rad < 3.1; angle_rad += 0.13) {
      World world(response, barrier);
      world.add(car_at(0, {0, -4}, angle_rad, kTunnelTestMs)).controls.throttle = Controls::kFull;
      size_t touches = 0;
      for (uint32_t frame = 0; frame < 90; ++frame) {
        touches += world.step().size();
        ASSERT_LT(world.bodies()[0].centre.y, -0.85);
      }
      EXPECT_GT(touches, 0U);
    }
  }
}

TEST(Walls, AGlancingCarSlidesOverTheJoints) {
  for (const Response response : {Response::kImpulse, Response::kClassic}) {
    World world(response, long_barrier());
    world.add(car_at(0, {0, -1.5}, 0.05, 30)).controls = Controls::of(0.02, 0.5, 0);
    EXPECT_GT(run_for(world, 2), 0U);
    EXPECT_GT(world.bodies()[0].velocity.x, 27);
  }
}

TEST(Walls, ASquareHitReboundsWithoutSpin) {
  World world(Response::kImpulse, long_barrier());
  world.add(on_ice(car_at(0, {0.3, -5}, maths::kPi / 2, 10)));
  run_for(world, 1);
  EXPECT_NEAR(world.bodies()[0].velocity.y, -10 * kRestitution, 1e-6);
  EXPECT_NEAR(world.bodies()[0].spin_rad_s, 0, 1e-6);
}

TEST(Walls, ACarClimbsARampAndPassesOverAWall) {
  const Ground ground({{{0, -60}, {0, -20}, 0, 5, 4, 0}, {{0, -20}, {0, 40}, 5, 5, 4, 1}});
  World world(Response::kImpulse, std::make_shared<const Scenery>(long_barrier()->walls(), ground));
  world.add(car_at(0, {0, -70}, maths::kPi / 2, 20));
  EXPECT_EQ(run_for(world, 4.5), 0U);
  EXPECT_GT(world.bodies()[0].centre.y, 10);
  EXPECT_EQ(world.bodies()[0].height.level, 1);
  EXPECT_EQ(world.bodies()[0].height.z_m, 5);
}

TEST(Walls, NoCarLeavesTheMap) {
  const StreetPlan plan = generate_town(0.3);
  World world(Response::kImpulse, std::make_shared<const Scenery>(city_scenery(plan, compile(plan))));
  for (uint32_t side = 0; side < 4; ++side)
    world.add(car_at(side, direction_of(side * maths::kPi / 2) * 170.0, side * maths::kPi / 2, 50));
  run_for(world, 4);
  for (const Body& body : world.bodies()) EXPECT_LT(length(body.centre), 230);
}

TEST(Walls, TheTownsBuildingsAreSolidAndItsLanesAreClear) {
  const StreetPlan plan = generate_town(0.6);
  const Network network = compile(plan);
  const auto scenery = std::make_shared<const Scenery>(city_scenery(plan, network));
  World world(Response::kImpulse, scenery);
  for (const Lane& lane : network.lanes) {
    const Path& path = network.roads[lane.road].path;
    const PathSample middle = sample(network.line(path), path.length_m / 2, lane.left_m);
    const Vec2 direction = {middle.direction.x, middle.direction.y};
    Body body = car_at(world.bodies().size(), to_vec2(middle.at), heading_of(direction), 0);
    body.forward = direction;
    body.height = {middle.z_m, middle.level};
    EXPECT_FALSE(scenery->deepest_contact(body));
    if (middle.level != 0 || lane.road.index % 8 != 0 ||
        &lane != &network.lanes[network.roads[lane.road].lanes[0]])
      continue;
    world.add(car_at(body.id, body.centre, body.heading_rad - 1.3, 40));
  }
  std::vector<Building> set_back = set_back_buildings(plan, network);
  std::erase_if(set_back, [](const Building& building) { return building.parts.empty(); });
  uint32_t on_buildings = 0;
  for (uint32_t frame = 0; frame < 120; ++frame) {
    for (const Touch& touch : world.step()) on_buildings += touch.wall == WallKind::kBuilding ? 1 : 0;
  }
  EXPECT_GT(on_buildings, 3U);
  for (const Body& body : world.bodies()) {
    for (const Building& building : set_back)
      EXPECT_FALSE(ring_contains(building.parts[0].outer, body.centre));
  }
}

}  // namespace
}  // namespace boulevard::physics
