#include <gtest/gtest.h>

#include "physics/cars.hpp"

namespace boulevard::physics {
namespace {

Body drive(double from_m_s, Controls controls, double seconds) {
  World world(Response::kImpulse);
  world.add(car_at(0, {0, 0}, 0, from_m_s)).controls = controls;
  run_for(world, seconds);
  return world.bodies()[0];
}

TEST(Driving, InputCountsInTheVeryNextFrame) {
  EXPECT_GT(drive(0, Controls::of(0, 1, 0), kFrameS).centre.x, 0);
  EXPECT_GT(drive(10, Controls::of(1, 0, 0), kFrameS).heading_rad, 0);
  EXPECT_LT(drive(10, Controls::of(0, 0, 1), kFrameS).velocity.x, 9.9);
}

TEST(Driving, AFamilyCarReaches100InAboutEightSecondsAndTopsOutAt200) {
  EXPECT_NEAR(to_kmh(drive(0, Controls::of(0, 1, 0), 8).velocity.x), 100, 8);
  EXPECT_NEAR(to_kmh(drive(50, Controls::of(0, 1, 0), 90).velocity.x), 200, 3);
}

TEST(Driving, TheBrakeStopsFrom100InUnderFiftyMetresAndThenReverses) {
  const Body stopped = drive(100 / 3.6, Controls::of(0, 0, 1), 3.35);
  EXPECT_NEAR(stopped.velocity.x, 0, 0.5);
  EXPECT_NEAR(stopped.centre.x, 46, 3);
  EXPECT_NEAR(drive(0, Controls::of(0, 0, 1), 5).velocity.x, -8, 0.2);
}

TEST(Driving, GripBoundsCorneringAndFullLockDoesNotSpin) {
  for (const double speed_m_s : {10.0, 25.0, 50.0}) {
    const Body car = drive(speed_m_s, Controls::of(1, 0.3, 0), 3);
    const double sideways_m_s2 = car.spin_rad_s * length(car.velocity);
    EXPECT_GT(sideways_m_s2, 0.7 * kGravityMs2);
    EXPECT_LT(sideways_m_s2, 1.0 * kGravityMs2);
    EXPECT_GT(dot(unit(car.velocity), car.forward), 0.97);
  }
}

TEST(Driving, TheHandbrakeSwingsTheTailOutInASkid) {
  EXPECT_EQ(drive(20, Controls::of(0.4, 0, 0), 1).skid, 0);
  const Body car = drive(20, Controls::of(1, 0, 0, true), 1);
  EXPECT_EQ(car.skid, 1);
  EXPECT_LT(dot(unit(car.velocity), car.forward), 0.85);
}

TEST(Driving, ControlsAreClampedWhateverComesIn) {
  EXPECT_EQ(Controls::of(-7, 7, std::nan("")), (Controls{-100, 100, 0, false}));
}

}  // namespace
}  // namespace boulevard::physics
