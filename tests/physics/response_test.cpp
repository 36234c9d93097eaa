#include <gtest/gtest.h>

#include "physics/cars.hpp"
#include "physics/collision_log.hpp"

namespace boulevard::physics {
namespace {

World rear_end(Response response, double behind_m_s, double ahead_m_s, double ahead_kg = Body().mass_kg) {
  World world(response);
  world.add(on_ice(car_at(0, {0, 0}, 0, behind_m_s)));
  world.add(on_ice(car_at(1, {8, 0}, 0, ahead_m_s))).mass_kg = ahead_kg;
  run_for(world, 1);
  return world;
}

double energy_j(const World& world) {
  double sum = 0;
  for (const Body& body : world.bodies())
    sum += body.mass_kg *
           (dot(body.velocity, body.velocity) + body.gyration_m2() * maths::square(body.spin_rad_s));
  return sum / 2;
}

Vec2 momentum(const World& world) {
  Vec2 sum;
  for (const Body& body : world.bodies()) sum = sum + body.velocity * body.mass_kg;
  return sum;
}

TEST(Classic, TheCueBallStopsAndTheOtherLeavesMagnified) {
  const World world = rear_end(Response::kClassic, 10, 0);
  EXPECT_EQ(length(world.find(0)->velocity), 0);
  EXPECT_NEAR(world.find(1)->velocity.x, 10 * kMagnify, 1e-9);
}

TEST(Classic, ARearEndSwapsTheSpeedsOnce) {
  const World world = rear_end(Response::kClassic, 30, 20);
  EXPECT_NEAR(world.find(0)->velocity.x, 20 * kMagnify, 1e-9);
  EXPECT_NEAR(world.find(1)->velocity.x, 30 * kMagnify, 1e-9);
}

TEST(Classic, NoHeapThrowsACarPastTheCap) {
  World world = pile_up(30, Response::kClassic);
  for (Body& body : world.bodies()) {
    body = on_ice(body);
    body.velocity = body.velocity * 4.9;
  }
  EXPECT_GT(run_for(world, 1), 30U);
  for (const Body& body : world.bodies()) EXPECT_LE(length(body.velocity), kSpeedCapMs + 1e-6);
}

TEST(Impulse, ARearEndFollowsTheMassesAndTheRestitution) {
  const World world = rear_end(Response::kImpulse, 20, 10, 3 * Body().mass_kg);
  EXPECT_NEAR(world.find(0)->velocity.x, 20 - 10 * (1 + kRestitution) * 0.75, 1e-6);
  EXPECT_NEAR(world.find(1)->velocity.x, 10 + 10 * (1 + kRestitution) * 0.25, 1e-6);
  EXPECT_NEAR(world.find(1)->spin_rad_s, 0, 1e-6);
}

TEST(Impulse, ABlowOnTheTailSpinsACar) {
  World world(Response::kImpulse);
  world.add(on_ice(car_at(0, {0, 0}, 0, 0)));
  world.add(on_ice(car_at(1, {-1.7, -8}, maths::kPi / 2, 12)));
  run_for(world, 0.5);
  EXPECT_LT(world.find(0)->spin_rad_s, -1);
  EXPECT_GT(world.find(0)->velocity.y, 2);
}

TEST(Impulse, MomentumIsKeptAndEnergyNeverRises) {
  World world = pile_up(60);
  for (Body& body : world.bodies()) body = on_ice(body);
  const Vec2 at_first = momentum(world);
  const double first_j = energy_j(world);
  for (uint32_t frame = 0; frame < 180; ++frame) {
    const double before_j = energy_j(world);
    world.step();
    ASSERT_LE(energy_j(world), before_j * (1 + 1e-12)) << "frame " << frame;
    ASSERT_LT(distance(momentum(world), at_first), 1e-2) << "frame " << frame;
  }
  EXPECT_LT(energy_j(world), first_j / 2);
}

TEST(Impulse, APileUpComesToRestWithNoCarInsideAnother) {
  World world = pile_up(120);
  size_t touches = 0;
  for (uint32_t frame = 0; frame < 8 * kFramesPerSecond; ++frame) touches += step_pile_up(world);
  EXPECT_GT(touches, 1000U);
  const uint64_t settled = world.state_hash();
  run_for(world, 0.5);
  EXPECT_EQ(world.state_hash(), settled);
  EXPECT_EQ(energy_j(world), 0);
  for (const Body& a : world.bodies()) {
    for (const Body& b : world.bodies()) {
      if (a.id >= b.id || distance(a.centre, b.centre) > 6) continue;
      EXPECT_LT(overlap_m(a, b), 0.25);
    }
  }
}

TEST(Responses, CarsThatStartEmbeddedComeApart) {
  for (const Response response : {Response::kImpulse, Response::kClassic}) {
    for (const Vec2 offset : {Vec2{0, 0}, Vec2{1, 0.3}, Vec2{-3, 0}}) {
      for (const double speed_m_s : {0.0, 3.0}) {
        World world(response);
        world.add(car_at(0, {0, 0}, 0, speed_m_s));
        world.add(car_at(1, offset, offset.y, 0));
        run_for(world, 2);
        EXPECT_LT(overlap_m(world.bodies()[0], world.bodies()[1]), 0.3);  // A dent, and rounding.
        EXPECT_LT(length(world.bodies()[1].velocity), 4);
      }
    }
  }
}

TEST(World, ACopyHasTheSameFuture) {
  World world = pile_up(40);
  run_for(world, 0.5);
  World copy = world;
  const uint64_t before = world.state_hash();
  run_for(world, 1);
  run_for(copy, 1);
  EXPECT_EQ(copy.state_hash(), world.state_hash());
  EXPECT_NE(world.state_hash(), before);
}

TEST(CollisionLog, PushingACarAlongIsOneCollision) {
  World world(Response::kImpulse);
  world.add(car_at(7, {0, 0}, 0, 10)).controls.throttle = Controls::kFull;
  world.add(car_at(9, {5, 0}, 0, 0)).role = Role::kLoose;
  CollisionLog log;
  for (uint32_t frame = 0; frame < 180; ++frame) log.add(frame, world.step());
  ASSERT_EQ(log.collisions().size(), 1U);
  const Touch& touch = log.collisions()[0].touch;
  EXPECT_EQ(touch.a, 7U);
  EXPECT_EQ(touch.b, 9U);
  EXPECT_NEAR(touch.blow.change_b.x, 6.2, 0.8);
  EXPECT_NEAR(touch.at.x, 2.9, 0.3);
}

}  // namespace
}  // namespace boulevard::physics
