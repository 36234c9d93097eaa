#include <gtest/gtest.h>

#include "crowd/surface.hpp"
#include "validation/crowd_experiments.hpp"
#include "validation/crowd_streets.hpp"

namespace boulevard::scenes {
namespace {

void expect_to_clear(Scene scene, double within_s) {
  Watch watch;
  watch.run(scene, within_s, 9);
  EXPECT_TRUE(scene.all_arrived());
  EXPECT_LE(watch.densest_m2, 7);  // Discs of 0.38 m, packed solid, are 8 to the square metre.
  EXPECT_EQ(watch.overlaps, 0U);
  EXPECT_LT(watch.off_surface_m, 0.15F);
}

/// A wide way east that ends at a gate which never opens, and a way round from its start.
struct ShutWay {
  Paths paths;
  WalkwayId wide = paths.add({{0, 0}, {20, 0}}, 3);
  WalkwayId gate = paths.add_crossing({20, 0}, {30, 0}, 3, 1);
  WalkwayId beyond = paths.add({{30, 0}, {40, 0}}, 3);
  WalkwayId round = paths.add({{0, 0}, {0, 10}, {30, 10}, {30, 0}}, 3);
  Scene scene{paths.take()};

  /// Runs until everyone has arrived, and sends round all who ask.
  void run(double longest_s, Watch& watch) {
    size_t answered = 0;
    while (!scene.all_arrived() && scene.seconds() < longest_s) {
      std::vector<WalkAhead> detours;
      for (; answered < scene.events.jammed.size(); ++answered) {
        WalkAhead walk = scene.events.jammed[answered];
        walk.route.steps = {backward(gate), backward(wide), forward(round), forward(beyond)};
        detours.push_back(walk);
      }
      scene.send_round(detours);
      scene.run(kBeatS);
      if (scene.now % 35 == 0) watch.look(scene);
    }
  }
};

}  // namespace

TEST(JamSlow, ClearsWhereACrossingLeadsIntoANarrowCorner) {
  expect_to_clear(crossing_into_a_corner(300, 80), 450);
}

TEST(JamSlow, ClearsWhereTwoCrowdsMeetInAPassage) { expect_to_clear(passage_both_ways(0.8F, 100), 330); }

TEST(JamSlow, ClearsWhereStreamsCross) { expect_to_clear(crossing_streams(2, 240), 200); }

TEST(JamSlow, ADenseTwoWayCrowdSortsItselfAndMovesOn) {
  EXPECT_GT(corridor_speed({.width_m = 3.6F, .density_m2 = 3, .two_way = true, .length_m = 30}, 90, 20),
            0.25);
}

TEST(JamSlow, PeopleStayAtTheKerbWhileThereIsNoRoomBeyondAndLeaveTheRoadToVehicles) {
  Scene scene = crossing_into_a_corner(300, 0);
  scene.run(40);
  int beats_given_up = 0;
  for (int k = 0; k < 120; ++k) {
    scene.run(kBeatS);
    beats_given_up +=
        scene.crossing().waiting_since == kNoIndex && (scene.crossing().occupied & 1U) == 0 ? 1 : 0;
  }
  EXPECT_GT(beats_given_up, 40);
}

TEST(DetourSlow, ThoseInABadJamAskForOneAndTurnRoundWithTheirCompanions) {
  ShutWay way;
  for (uint32_t k = 0; k < 80; ++k)
    way.scene.start_group({forward(way.wide), forward(way.gate), forward(way.beyond)}, 1 + k % 2);
  way.scene.run(60);
  EXPECT_TRUE(way.scene.events.jammed.empty());
  Watch watch;
  way.run(240, watch);
  EXPECT_GT(way.scene.events.arrived.size(), 60U);  // The last few have room, and wait.
  EXPECT_LT(watch.fastest_m_s, 2.5F);
  EXPECT_LT(watch.off_surface_m, 0.15F);
  std::vector<bool> arrived(way.scene.agents());
  for (const Arrived& event : way.scene.events.arrived) arrived[event.agent.index] = true;
  for (size_t k = 1; k < arrived.size(); k += 3) EXPECT_EQ(arrived[k], arrived[k + 1]) << k;
  const std::vector<WalkwaySample>& samples = way.scene.events.walkway_samples;
  EXPECT_TRUE(std::any_of(samples.begin(), samples.end(), [](auto& sample) { return sample.jam_s > 50; }));
}

}  // namespace boulevard::scenes
