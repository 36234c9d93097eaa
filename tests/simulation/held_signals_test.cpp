#include <gtest/gtest.h>

#include "motion/onlooker.hpp"
#include "simulation/town_runs.hpp"

namespace boulevard {
namespace {

constexpr SignalId kFirstSignal(0);

Simulation town_with_signals(bool fixed, uint32_t cars) {
  RunDefinition definition;
  definition.threads = 1;
  definition.fixed_time_signals = fixed;
  definition.demand.wandering_cars = cars;
  return in_small_town(definition);
}

/// Follows one signal, and fails if a group loses its green with too short an amber, or another gains it
/// before the junction has had its time to clear.
class LightWatcher {
 public:
  explicit LightWatcher(const Simulation& simulation) : last_(simulation.onlooker().lights(kFirstSignal)) {}

  void watch(Simulation& simulation, uint32_t ticks) {
    const Signal& signal = simulation.network().signals[kFirstSignal];
    for (uint32_t k = 0; k < ticks; ++k) {
      simulation.tick();
      const Lights lights = simulation.onlooker().lights(kFirstSignal);
      if (const uint64_t lost = last_.green & ~lights.green; lost != 0) {
        EXPECT_EQ(lights.stage, Stage::kAmber);
        EXPECT_EQ(lights.ending & lost, lost);
        lost_at_ = simulation.now();
      }
      if ((lights.green & ~last_.green) != 0) {
        EXPECT_GE(simulation.now() + kTicksPerBeat - lost_at_, ticks_of(signal.amber_s + signal.clearance_s));
      }
      last_ = lights;
    }
  }
  const Lights& lights() const { return last_; }

 private:
  Lights last_;
  Tick lost_at_ = 0;
};

TEST(HeldSignal, ChangesThroughItsAmberHoweverItIsOrderedAbout) {
  for (const auto& [fixed, cars] : {std::pair(false, 0U), {false, 60U}, {true, 0U}, {true, 60U}}) {
    Simulation simulation = town_with_signals(fixed, cars);
    const uint32_t phases = simulation.network().signals.at(0).phases.count;
    ASSERT_GE(phases, 2U);
    LightWatcher watcher(simulation);
    Random random(1, cars, purpose("orders"));
    for (int order = 0; order < 30; ++order) {
      const auto phase = static_cast<uint8_t>(random.below(phases + 1));
      simulation.hold_signal(kFirstSignal, phase < phases ? std::optional(phase) : std::nullopt);
      watcher.watch(simulation, 1 + random.below(order % 3 == 0 ? 300 : 40));
    }
    simulation.hold_signal(kFirstSignal, 1);
    watcher.watch(simulation, 900);
    EXPECT_EQ(watcher.lights().phase, 1);
    EXPECT_EQ(watcher.lights().stage, Stage::kGreen);
  }
}

TEST(HeldSignal, GoesBackToItsFixedPlanInStep) {
  Simulation plain = town_with_signals(true, 0);
  Simulation held = plain;
  held.hold_signal(kFirstSignal, 1);
  held.tick(333);
  held.hold_signal(kFirstSignal, std::nullopt);
  held.tick(1667);
  plain.tick(2000);
  for (int k = 0; k < 20; ++k) {
    EXPECT_EQ(held.onlooker().lights(kFirstSignal).green, plain.onlooker().lights(kFirstSignal).green);
    held.tick(50);
    plain.tick(50);
  }
}

}  // namespace
}  // namespace boulevard
