#include <gtest/gtest.h>

#include <algorithm>
#include <optional>

#include "simulation/town_runs.hpp"

namespace boulevard {
namespace {

constexpr uint32_t kTicks = 1500;

/// Every kind of demand, and enough cars for delays and new routes.
RunDefinition busy_town() {
  RunDefinition definition = random_trips(500, 120);
  definition.demand.wandering_cars = 30;
  definition.demand.wandering_people = 30;
  definition.demand.events.push_back({.name = "match",
                                      .place = place(0, 0),
                                      .people = 60,
                                      .start_s = kEightS,
                                      .within_s = 60,
                                      .radius_m = 250});
  return definition;
}

uint64_t hash_after(const RunDefinition& definition) {
  Simulation simulation = in_small_town(definition);
  simulation.advance(kTicks);
  return simulation.state_hash();
}

uint64_t usual_hash() {
  static const uint64_t hash = hash_after(busy_town());
  return hash;
}

TEST(SameResult, OnAnyNumberOfThreads) {
  RunDefinition definition = busy_town();
  definition.threads = 3;
  EXPECT_EQ(hash_after(definition), usual_hash());
}

TEST(SameResult, InAnyOrderOfTheTrips) {
  RunDefinition definition = busy_town();
  std::reverse(definition.demand.trips.begin(), definition.demand.trips.end());
  EXPECT_EQ(hash_after(definition), usual_hash());
}

TEST(SameResult, WithAnyWarmUpOrDuration) {
  RunDefinition definition = busy_town();
  definition.warmup_s = 50;
  definition.duration_s = seconds_of(kTicks);
  EXPECT_EQ(hash_after(definition), usual_hash());
}

TEST(SameResult, HoweverItIsSteppedAndWhateverIsAsked) {
  Simulation simulation = in_small_town(busy_town());
  simulation.clock().on = true;
  for (uint32_t done = 0; done < kTicks; done += 75) {
    simulation.advance(73);
    simulation.tick();
    for (uint32_t frame = 0; frame < Simulation::kFramesPerTick; ++frame) simulation.frame();
    EXPECT_EQ(simulation.summary().trips.total, simulation.trip_results().size());
    EXPECT_FALSE(simulation.poses().empty());
    EXPECT_FALSE(simulation.street_results().streets.empty());
  }
  EXPECT_EQ(simulation.state_hash(), usual_hash());
}

TEST(SameResult, InACloneThatOutlivesItsOriginal) {
  std::optional<Simulation> original(in_small_town(busy_town()));
  original->advance(703);
  Simulation clone(*original);
  original->advance(kTicks - 703);
  EXPECT_EQ(original->state_hash(), usual_hash());
  const Summary expected = original->summary();
  const size_t segments = original->street_results().segments.size();
  original.reset();

  clone.advance(kTicks - 703);
  EXPECT_EQ(clone.state_hash(), usual_hash());
  EXPECT_EQ(clone.summary().car.mean_trip_s, expected.car.mean_trip_s);
  EXPECT_EQ(clone.street_results().segments.size(), segments);
}

TEST(SameResult, ButNotWithAnotherSeed) {
  RunDefinition definition = busy_town();
  definition.seed = 2;
  EXPECT_NE(hash_after(definition), usual_hash());
}

}  // namespace
}  // namespace boulevard
