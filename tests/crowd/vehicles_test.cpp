#include <gtest/gtest.h>

#include "crowd/surface.hpp"
#include "validation/crowd_streets.hpp"

namespace boulevard::scenes {
namespace {

constexpr BodySize kCarSize = {4.5F, 1.8F};

/// Drives a car west along a line, passing x = 0 at `at_s`.
void drive_west(Scene& scene, double y, double at_s, float speed_m_s, bool off_road) {
  scene.answer = [=](Scene& on) {
    const Point centre = to_point({(at_s - on.seconds()) * speed_m_s, y});
    on.vehicles = {{centre, {-1, 0}, {-speed_m_s, 0}, kCarSize, 0, off_road}};
  };
}

Network verge_along_a_street(Side side) {
  Paths paths;
  const WalkwayId verge = paths.add({{-32, 0}, {32, 0}}, 1.2F, WalkwayKind::kVerge);
  paths.network().streets.resize(1);
  paths.network().walkways[verge].street = StreetId(0);
  paths.network().walkways[verge].side = side;
  return paths.take();
}

}  // namespace

TEST(Vehicles, PeopleJumpClearOfACarThatLeavesTheRoadAndComeBack) {
  Paths paths;
  const WalkwayId path = paths.add({{-40, 0}, {40, 0}}, 2);
  Scene scene(paths.take());
  for (int k = 0; k < 8; ++k) scene.place(scene.leg({forward(path)}, 10 + 4.0F * static_cast<float>(k)), 0);
  drive_west(scene, 0.2, 8, 12, true);
  Watch watch;
  while (scene.seconds() < 12) {
    scene.tick();
    watch.look(scene);
    for (const Pose& pose : scene.poses()) {
      const Vec2 from_car = to_vec2(pose.centre) - Vec2{(8 - scene.seconds()) * 12, 0.2};
      ASSERT_FALSE(std::abs(from_car.x) < 2.25 + kPersonRadiusM &&
                   std::abs(from_car.y) < 0.9 + kPersonRadiusM);
    }
  }
  EXPECT_GT(watch.fastest_m_s, 2.2F);
  while (scene.seconds() < 24) {
    scene.tick();
    watch.look(scene);
  }
  EXPECT_LT(watch.fastest_m_s, 5);
  for (const Pose& pose : scene.poses()) EXPECT_LT(off_surface_m(scene.network, pose.centre), 0);
  scene.run(60);
  EXPECT_TRUE(scene.all_arrived());
}

TEST(Vehicles, NobodyFleesThroughTheBuildingsBehindASidewalk) {
  const CrossedStreet street;
  Scene scene(street.network);
  scene.place(scene.leg(street.along_the_south(), 5), -0.5F);
  drive_west(scene, -5.5, 4, 12, true);
  double least_y = 0;
  for (int k = 0; k < 80; ++k) {
    scene.tick();
    least_y = std::min(least_y, to_vec2(scene.poses()[0].centre).y);
  }
  EXPECT_NEAR(least_y, -8 + kPersonRadiusM, 0.05);
}

TEST(Vehicles, PeopleEdgeAwayFromACarThatPassesClose) {
  const auto y_as_it_passes = [](double car_y) {
    Paths paths;
    const WalkwayId path = paths.add({{-5, 0}, {200, 0}}, 2);
    Scene scene(paths.take());
    scene.place(scene.leg({forward(path)}), 0.7F);
    drive_west(scene, car_y, 3.5, 5, false);
    scene.run(4);
    return to_vec2(scene.poses()[0].centre).y;
  };
  EXPECT_LT(y_as_it_passes(1.9), y_as_it_passes(6) - 0.2);
}

TEST(Verge, PeopleKeepToTheEdgeAndDriversAreToldWhereTheyAre) {
  for (const Side side : {Side::kLeft, Side::kRight}) {
    for (const bool back : {false, true}) {
      Scene scene(verge_along_a_street(side));
      scene.place(scene.leg({Traversal::of(WalkwayId(0), back)}), 0);
      scene.run(10.1);
      const Vec2 at = to_vec2(scene.poses()[0].centre);
      EXPECT_GT(side == Side::kLeft ? at.y : -at.y, 0.15);
      const VergeState& verge = scene.meeting.view().verges[0];
      const uint32_t stretch = 1U << static_cast<uint32_t>((at.x + 32) / 2);
      EXPECT_NE(verge.beside & (stretch | stretch << 1U | stretch >> 1U), 0U);
      EXPECT_EQ(verge.in_the_way, 0U);
    }
  }
}

}  // namespace boulevard::scenes
