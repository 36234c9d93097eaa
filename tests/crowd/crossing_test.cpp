#include <gtest/gtest.h>

#include "crowd/surface.hpp"
#include "validation/crowd_streets.hpp"

namespace boulevard::scenes {

class AtACrossing : public testing::Test {
 protected:
  static constexpr float kKerbM = CrossedStreet::kKerbM;

  AtACrossing() {
    scene.answer = [this](Scene& on) { on.crossing().gate = gate; };
  }

  void send(int people) {
    for (int k = 0; k < people; ++k) scene.start(scene.leg(street.northwards(), 15));
  }
  uint32_t slices_at(float from_y, float to_y) const {
    const float start_y = -kKerbM - CrossedStreet::kInsetM;
    return slices_between(scene.network.crossings[0], from_y - start_y, to_y - start_y);
  }
  double farthest_y() const {
    double y = -100;
    for (const Pose& pose : scene.poses()) y = std::max(y, to_vec2(pose.centre).y);
    return y;
  }
  /// A car that heads east in the northern lane, with its rear at `rear_x`.
  void stand_car(float rear_x, bool passable) {
    scene.vehicles = {{to_point({rear_x + 2.25, 2}), {1, 0}, {}, {4.5F, 1.8F}}};
    scene.crossing().blocked = slices_at(0.6F, 3.4F);
    scene.crossing().passable = passable ? scene.crossing().blocked : 0;
  }

  CrossedStreet street;
  Scene scene{street.network};
  Gate gate = Gate::kShut;
};

TEST_F(AtACrossing, PeopleWaitSpreadAlongTheKerbAndStandStill) {
  send(10);
  scene.run(50);
  EXPECT_LT(farthest_y(), -kKerbM);
  EXPECT_EQ(scene.crossing().occupied, 0U);
  EXPECT_LT(scene.crossing().waiting_since, ticks_of(15));
  const std::vector<Pose> before = scene.poses();
  scene.run(1);
  int in_front = 0;
  for (const Pose& pose : scene.poses()) {
    in_front += to_vec2(pose.centre).y > -kKerbM - 0.8 ? 1 : 0;
    EXPECT_LT(length(pose.centre - before[pose.agent.index].centre), 0.15F);
  }
  EXPECT_GE(in_front, 3);
  EXPECT_GT(closest_pair_m(before), 0.35F);
}

TEST_F(AtACrossing, ACrushPushesNobodyPastTheKerb) {
  send(150);
  for (int k = 0; k < 90; ++k) {
    scene.run(1);
    ASSERT_LT(farthest_y(), -kKerbM);
  }
  EXPECT_GT(closest_pair_m(scene.poses()), 0.25F);
  gate = Gate::kOpen;
  scene.run(120);
  EXPECT_TRUE(scene.all_arrived());
}

TEST_F(AtACrossing, ThoseWhoWaitLetOthersPass) {
  send(25);
  scene.run(40);
  for (int k = 0; k < 5; ++k) {
    scene.start(scene.leg(street.along_the_south(), 15));
    scene.start(scene.leg(reversed(street.along_the_south()), 15));
  }
  scene.run(70);
  EXPECT_EQ(scene.events.arrived.size(), 10U);
}

TEST_F(AtACrossing, AWaitingGroupClearsTheStreetPromptly) {
  send(10);
  scene.run(40);
  gate = Gate::kOpen;
  scene.run(2);
  EXPECT_GT(farthest_y(), -kKerbM);
  scene.run(13);
  EXPECT_EQ(scene.crossing().occupied, 0U);
}

TEST_F(AtACrossing, PeopleHurryWhenTheLightChanges) {
  send(1);
  gate = Gate::kOpen;
  while (farthest_y() < -3) scene.run(0.5);
  const float calm_m_s = scene.poses()[0].speed_m_s;
  gate = Gate::kHurry;
  scene.run(2);
  EXPECT_GT(scene.poses()[0].speed_m_s, 1.2F * calm_m_s);
}

TEST_F(AtACrossing, NobodyEntersABlockedSlice) {
  stand_car(-0.5F, false);
  gate = Gate::kOpen;
  send(40);
  for (int k = 0; k < 120; ++k) {
    scene.run(0.5);
    ASSERT_LT(farthest_y(), 0.6);
  }
  EXPECT_EQ(scene.crossing().blocked & ~scene.crossing().occupied,
            0U);  // So that no further car is let through.
  scene.vehicles.clear();
  scene.crossing().blocked = 0;
  scene.run(80);
  EXPECT_TRUE(scene.all_arrived());
}

TEST_F(AtACrossing, PeopleWalkRoundTheBackOfAStandingCar) {
  constexpr float kRearX = -1;
  stand_car(kRearX, true);
  gate = Gate::kOpen;
  send(8);
  for (int k = 0; k < 900 && !scene.all_arrived(); ++k) {
    scene.tick();
    for (const Pose& pose : scene.poses()) {
      const Vec2 at = to_vec2(pose.centre);
      ASSERT_FALSE(at.x > kRearX - kPersonRadiusM && std::abs(at.y - 2) < 0.9 + kPersonRadiusM)
          << at.x << ' ' << at.y;
    }
  }
  EXPECT_TRUE(scene.all_arrived());
}

TEST_F(AtACrossing, PeopleWaitForACarThatCoversItsWholeWidth) {
  stand_car(-2.25F, true);
  gate = Gate::kOpen;
  send(3);
  scene.run(60);
  EXPECT_LT(farthest_y(), 0.6);
}

TEST_F(AtACrossing, NobodyStartsOrEndsInTheStreet) {
  StartLeg from_the_middle = scene.leg({forward(street.crossing), forward(street.north_east)}, 6);
  StartLeg to_the_middle = scene.leg({forward(street.south_west), forward(street.crossing)});
  to_the_middle.route.end_m = 6;
  scene.start(from_the_middle);
  scene.start(to_the_middle);
  for (int k = 0; k < 100; ++k) {
    scene.run(0.5);
    for (const Pose& pose : scene.poses()) ASSERT_GT(std::abs(to_vec2(pose.centre).y), kKerbM);
  }
  EXPECT_TRUE(scene.all_arrived());
}

TEST(BusyCrossing, EveryoneInTheStreetIsInASliceThatWasAnnounced) {
  Scene scene = busy_crossing();
  const Crossing crossing = scene.network.crossings[0];
  Watch watch;
  int in_the_street = 0;
  for (int k = 0; k < 1300; ++k) {
    scene.tick();
    if (k % 7 == 0) watch.look(scene);
    for (const Pose& pose : scene.poses()) {
      const auto along_m =
          static_cast<float>(to_vec2(pose.centre).y) + CrossedStreet::kKerbM + CrossedStreet::kInsetM;
      const uint32_t slice = slices_between(crossing, along_m, along_m);
      in_the_street += slice != 0 ? 1 : 0;
      ASSERT_EQ(slice & ~scene.crossing().occupied, 0U) << scene.seconds() << " s, " << along_m << " m";
    }
  }
  EXPECT_GT(in_the_street, 1000);
  EXPECT_GT(watch.closest_m, 0.25F);
}

}  // namespace boulevard::scenes
