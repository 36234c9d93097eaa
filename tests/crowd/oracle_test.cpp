#include <gtest/gtest.h>

#include "motion/crowd/neighbours.hpp"
#include "motion/crowd/state.hpp"
#include "motion/crowd/step.hpp"
#include "validation/crowd_scene.hpp"

/// The quick ways of the beat, each beside a plain one.
namespace boulevard::scenes {
namespace {

std::vector<float> plain_neighbours_m(const CrowdState& state, uint32_t slot) {
  const crowd::Body& body = state.bodies[slot];
  const float reach_m = body.reach_dm == 0 ? crowd::kSightM : static_cast<float>(body.reach_dm) * 0.1F;
  std::vector<float> distances_m;
  for (uint32_t other = 0; other < state.bodies.count(); ++other) {
    const Vec2f offset = state.spots[other] - state.spots[slot];
    if (other != slot && length(offset) < reach_m && may_meet(body, state.bodies[other], offset))
      distances_m.push_back(length(offset));
  }
  std::sort(distances_m.begin(), distances_m.end());
  distances_m.resize(std::min<size_t>(distances_m.size(), crowd::kMostNeighbours));
  return distances_m;
}

/// Two blocks of rows in which the first of each is a walker, 1.5 m apart on a path 2 m wide along the x
/// axis.
struct TwoWalkers {
  std::vector<float> reals = std::vector<float>(2 * size_t{crowd::kBlockWords});
  std::vector<int32_t> ints = std::vector<int32_t>(reals.size());
  crowd::Rows rows = {reals.data(), ints.data(), 1};
  std::vector<uint32_t> both = {0, crowd::mate_of(0)};

  explicit TwoWalkers(int32_t neighbours) {
    using namespace crowd;  // NOLINT(google-build-using-namespace): for the columns
    for (const uint32_t n : both) {
      const uint32_t row = row_at(n);
      const float east = n == 0 ? 1 : -1;
      rows.set(kPlaceX, row, to_point({-0.75 * east, 0.7 + 0.02 * east}));
      rows.set(kJointX, row, to_point({20.0 * east, 0}));
      rows.set(kVelocityX, row, Vec2f{east, 0.3F});
      for (const uint32_t capsule : {kCapsule, kNextCapsule}) {
        rows.set(capsule, row, Vec2f{east, 0});
        rows.real(capsule + kFarEnd)[row] = capsule == kCapsule ? -40 : 40;
        rows.real(capsule + kHalfWidth)[row] = 0.8F;
      }
      rows.real(kPace)[row] = 1.4F;
      rows.real(kSpacing)[row] = kSightM;
      rows.whole(kNeighbourCount)[row] = neighbours;
      rows.whole(kNeighbour)[row] = static_cast<int32_t>(row_at(mate_of(n)));
      rows.whole(kTrader)[row] = static_cast<int32_t>(row);
      scalar::walking::take_aim(rows, n);
    }
  }

  void tick_as_a_crowd() {
    namespace walking = scalar::walking;
    for (const auto kernel :
         {walking::apply_forces, walking::part_bodies, walking::part_bodies_again, walking::part_and_land}) {
      for (const uint32_t n : both) kernel(rows, n);
    }
  }
  Point first() const { return rows.point(crowd::kPlaceX, 0); }
};

}  // namespace

TEST(Neighbours, AreTheNearestThatAPlainSearchFinds) {
  Paths paths;
  for (int k = 0; k < 6; ++k) {
    paths.add({{0, 0}, {150 * maths::cos(k * 1.047), 150 * maths::sin(k * 1.047)}}, 3, WalkwayKind::kFootway,
              k == 1 ? 1 : 0);
  }
  const WalkwayId thronged = paths.add({{0, 0}, {-3, 20}}, 4);
  Scene scene(paths.take());
  scene.wander(150);
  for (int k = 0; k < 120; ++k)
    scene.place(scene.leg({forward(thronged)}, 0.1F * static_cast<float>(k)),
                static_cast<float>(k % 5 - 2) * 0.7F);
  size_t listed = 0;
  scene.answer = [&](Scene& on) {
    const CrowdState& state = on.crowd.state();
    ASSERT_TRUE(std::is_sorted(state.order.begin(), state.order.end(),
                               [](auto a, auto b) { return key_of(a) < key_of(b); }));
    if (on.now % 15 != 0) return;
    for (uint32_t slot = 0; slot < state.bodies.count(); ++slot) {
      std::vector<float> found_m;
      found_m.reserve(crowd::kMostNeighbours);
      for (uint32_t k = 0; k < state.bodies[slot].neighbours; ++k)
        found_m.push_back(
            length(state.spots[state.neighbours[k * state.bodies.count() + slot]] - state.spots[slot]));
      listed += found_m.size();
      ASSERT_EQ(found_m, plain_neighbours_m(state, slot)) << slot << " at " << on.now;
    }
  };
  scene.run(4.5);
  EXPECT_GT(listed, 2000U);
}

TEST(Kernels, ThoseForPairsAndLoneWalkersAgreeWithThoseForCrowds) {
  for (const int32_t neighbours : {0, 1}) {
    TwoWalkers plain(neighbours);
    const TwoWalkers quick(neighbours);
    for (int tick = 0; tick < 12; ++tick) {
      plain.tick_as_a_crowd();
      (neighbours == 0 ? scalar::walking::walk_alone : scalar::walking::walk_in_pair)(quick.rows, 0);
      EXPECT_LT(length(plain.first() - quick.first()), 0.005F) << neighbours << " on tick " << tick;
    }
    EXPECT_GT(length(plain.first() - TwoWalkers(0).first()), 0.5F);
  }
}

}  // namespace boulevard::scenes
