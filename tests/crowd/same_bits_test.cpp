#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/isa.hpp"
#include "crowd/tangle.hpp"
#include "validation/crowd_streets.hpp"

namespace boulevard::scenes {
namespace {

/// Enough people that every phase is split between threads.
uint64_t hash_of_a_large_crowd(uint32_t threads) {
  Paths paths;
  std::vector<Traversal> steps;
  for (int k = 0; k < 60; ++k) {
    const double x = 50.0 * k;
    steps.push_back(forward(paths.add({{x, 0}, {x + 20, 15}, {x + 40, 0}}, 3)));
    steps.push_back(forward(paths.add_crossing({x + 40, 0}, {x + 50, 0}, 3, 1.5F)));
  }
  Scene scene(paths.take(), 1, true, threads);
  scene.answer = open_all_gates;
  scene.wander(5000);
  for (size_t k = 0; k < 600; ++k) scene.start(scene.leg({steps[k % 60 * 2]}, 45));
  scene.run(6);
  uint64_t hash = scene.crowd.tally().state_hash;
  for (const Arrived& event : scene.events.arrived) hash = mix(hash, event.agent.index);
  for (const LeftWalkway& event : scene.events.left_walkway) hash = mix(hash, event.agent.index);
  return hash;
}

}  // namespace

TEST(SlowSameBits, OnAnyThreadsAndInstructionSet) {
  const std::string before = active_isa();
  const uint64_t expected = hash_of_a_large_crowd(1);
  EXPECT_EQ(hash_of_a_large_crowd(3), expected);
  for (const char* isa : {"scalar", "sse4", "avx2"}) {
    cap_isa(isa);
    EXPECT_EQ(hash_of_a_large_crowd(1), expected) << isa;
  }
  cap_isa(before);
}

TEST(SameBits, InACopyMadeBetweenBeats) {
  Scene scene = busy_crossing();
  scene.run(41.3);
  Scene copy = scene;
  scene.run(20);
  EXPECT_NE(copy.crowd.tally().state_hash, scene.crowd.tally().state_hash);
  copy.run(20);
  EXPECT_EQ(copy.crowd.tally().state_hash, scene.crowd.tally().state_hash);
}

TEST(Isa, IsCappedByNameAndRefusesOthers) {
  const std::string before = active_isa();
  cap_isa("Scalar");
  EXPECT_EQ(active_isa(), "scalar");
  EXPECT_THROW(cap_isa("avx3"), InputError);
  cap_isa(before);
  EXPECT_EQ(active_isa(), before);
}

}  // namespace boulevard::scenes
