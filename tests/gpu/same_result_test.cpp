#include <optional>

#include "gpu/twins.hpp"
#include "motion/onlooker.hpp"
#include "physics/body.hpp"
#include "plan/plan_builder.hpp"
#include "simulation/free_cars.hpp"

namespace boulevard {
namespace {

class AsOnTheCpu : public OnEachGpu {
 protected:
  static Twins in_town(const RunDefinition& definition) {
    return {in_small_town(definition), in_small_town(on_gpu(definition))};
  }
};
using SlowAsOnTheCpu = AsOnTheCpu;

RunDefinition wanderers(uint32_t of_each) {
  RunDefinition definition;
  definition.threads = 1;
  definition.demand.wandering_cars = definition.demand.wandering_people = of_each;
  return definition;
}

/// All that a viewer can learn, as a sum.
uint64_t seen_by_viewer(const Simulation& simulation) {
  const Onlooker onlooker = simulation.onlooker();
  std::vector<Sight::Reach> roads(simulation.network().roads.size());
  for (size_t k = 0; k < roads.size(); ++k) roads[k] = static_cast<Sight::Reach>(k % 3);
  const Sight sight = {to_point({-200, -200}), to_point({300, 300}), {}, 120, roads};
  Seen seen;
  onlooker.see_vehicles(sight, seen);
  onlooker.see_people(sight, seen);
  EXPECT_FALSE(seen.figures.empty() || seen.specks.empty());
  uint64_t sum = mix(onlooker.vehicles(), onlooker.people());
  for (const Speck& speck : seen.specks)
    sum += mix(maths::bits_as<uint64_t>(speck.at), maths::bits_as<uint64_t>(speck.velocity));
  for (const Figure& figure : seen.figures) {
    sum += mix(digest_of(figure.pose), figure.lamps);
    const AgentId agent = figure.pose.agent;
    if (agent.index % 4 != 0) continue;
    const Doings doings = *(figure.pose.kind == AgentKind::kPerson ? onlooker.person_doings(agent)
                                                                   : onlooker.vehicle_doings(agent));
    uint64_t ahead = keyed(static_cast<uint32_t>(doings.wait), maths::bits_as<uint32_t>(doings.ahead.end_m));
    for (const Traversal step : doings.ahead.steps) ahead = mix(ahead, step.code);
    sum += ahead;
  }
  for (const RoadCensus& road : onlooker.census())
    sum = mix(sum, keyed(road.standing, maths::bits_as<uint32_t>(road.summed_m_s)));
  for (uint32_t k = 0; k < simulation.network().signals.count(); ++k)
    sum = mix(sum, onlooker.lights(SignalId(k)).green);
  return sum;
}

TEST_P(AsOnTheCpu, WanderersGoTheSameWays) { in_town(wanderers(100)).expect_alike_for(110, 37); }

TEST_P(SlowAsOnTheCpu, TripsEndOnTheSameTick) {
  RunDefinition definition = random_trips(60, 40);
  std::erase_if(definition.demand.trips, [](const Trip& trip) { return trip.mode == TravelMode::kWalk; });
  definition.warmup_s = 20.3;
  Twins twins = in_town(definition);
  twins.both(run_to_end);
  EXPECT_EQ(twins.gpu.trip_counts().under_way, 0U);
  EXPECT_EQ(twins.gpu.now(), twins.cpu.now());
  EXPECT_EQ(results_of(twins.gpu), results_of(twins.cpu));
}

TEST_P(SlowAsOnTheCpu, JamsAndCrowdsAreRoutedRound) {
  RunDefinition definition = random_trips(700, 150);
  definition.threads = 3;
  definition.in_detail = true;
  definition.demand.events.push_back({.name = "match",
                                      .place = place(0, 0),
                                      .people = 150,
                                      .start_s = kEightS,
                                      .within_s = 30,
                                      .radius_m = 100});
  in_town(definition).expect_alike_for(1600);
}

TEST_P(SlowAsOnTheCpu, AViewerSeesTheSameAndChangesNothing) {
  RunDefinition definition = random_trips(200, 20);
  definition.demand.wandering_cars = definition.demand.wandering_people = 60;
  Twins twins = in_town(definition);
  std::array<uint64_t, 2> heard = {};
  for (const size_t k : {0, 1}) {
    (k == 0 ? twins.cpu : twins.gpu).watch([&heard, k](const Events& events, Tick tick) {
      for (const LeftRoad& left : events.left_road) heard[k] = mix(heard[k], keyed(tick, left.agent.index));
    });
  }
  for (int frame = 0; frame < 6; ++frame) {
    twins.expect_alike_for(61, 61);
    EXPECT_EQ(seen_by_viewer(twins.gpu), seen_by_viewer(twins.cpu));
  }
  EXPECT_NE(heard[0], 0U);
  EXPECT_EQ(heard[1], heard[0]);
}

TEST_P(SlowAsOnTheCpu, ACopyOutlivesItsOriginal) {
  Simulation cpu = in_small_town(random_trips(100, 30));
  std::optional<Simulation> original(in_small_town(on_gpu(random_trips(100, 30))));
  cpu.advance(203);
  original->advance(203);
  Twins twins = {std::move(cpu), *original};
  original.reset();
  twins.expect_alike_for(400);
}

TEST_P(SlowAsOnTheCpu, APlayerTakesACarAndHandsItBack) {
  Twins twins = in_town(wanderers(40));
  twins.expect_alike_for(52, 52);
  const AgentId car(7);
  twins.both([&](Simulation& simulation) { ASSERT_TRUE(simulation.take_wheel(car)); });
  twins.expect_alike_for(23, 23);
  twins.both([&](Simulation& simulation) { simulation.hand_back(car); });
  twins.expect_alike_for(400);
  EXPECT_EQ(twins.gpu.free_cars().incidents().back().kind, Incident::kRejoined);
}

TEST_P(SlowAsOnTheCpu, AScriptHoldsSignalsAddsTripsAndReadsPlaces) {
  Twins twins = in_town(wanderers(40));
  twins.expect_alike_for(52, 52);
  twins.both([&](Simulation& simulation) {
    for (uint32_t k = 0; k < simulation.network().signals.count(); ++k)
      simulation.hold_signal(SignalId(k), 1);
    simulation.add_trips(random_trips(6, 0).demand.trips);
  });
  twins.expect_alike_for(300);
  EXPECT_EQ(twins.gpu.onlooker().lights(SignalId(0)).phase, 1);
  EXPECT_GE(twins.gpu.trip_counts().under_way, 4U);
  const auto alike = [](const Whereabouts& a, const Whereabouts& b) {
    return a.agent == b.agent && a.centre.x == b.centre.x && a.centre.y == b.centre.y;
  };
  EXPECT_TRUE(std::ranges::equal(twins.gpu.vehicle_places(), twins.cpu.vehicle_places(), alike));
  EXPECT_TRUE(std::ranges::equal(twins.gpu.people_places(), twins.cpu.people_places(), alike));
  EXPECT_EQ(twins.gpu.passed(), twins.cpu.passed());
}

TEST_P(SlowAsOnTheCpu, DriversOvertakeAWreck) {
  PlanBuilder builder;
  builder.street({{-300, 0}, {300, 0}, {300, 200}, {-300, 200}, {-300, 0}});
  const StreetPlan plan = builder.take();
  RunDefinition definition;
  definition.threads = 1;
  for (uint32_t k = 0; k < 16; ++k) {
    const double way = k % 4 == 3 ? -1 : 1;
    definition.demand.trips.push_back({std::to_string(k), kEightS + 4 * k, TravelMode::kCar, AgentKind::kCar,
                                       place(-150 * way, -4 * way), place(150 * way, -4 * way)});
  }
  definition.crashes.push_back({place(0, -2), kEightS + 15, 3000});
  Twins twins = {{plan, definition}, {plan, on_gpu(definition)}};
  twins.expect_alike_for(1600);
  EXPECT_EQ(twins.gpu.trip_counts().crashed, 2U);
  EXPECT_GE(twins.gpu.trip_counts().arrived, 8U);
}

INSTANTIATE_TEST_SUITE_P(Gpu, AsOnTheCpu, each_gpu(), name_of_gpu);
INSTANTIATE_TEST_SUITE_P(Gpu, SlowAsOnTheCpu, each_gpu(), name_of_gpu);

TEST(Cuda, TooLittleMemoryIsSaidPlainly) {
  std::unique_ptr<Gpu> gpu;
  try {
    gpu = open_cuda_gpu();
  } catch (const InputError& error) {
    GTEST_SKIP() << error.what();
  }
  try {
    gpu->allocate(size_t{1} << 42U);
    FAIL();
  } catch (const InputError& error) {
    EXPECT_NE(std::string(error.what()).find("has too little memory"), std::string::npos) << error.what();
  }
}

}  // namespace
}  // namespace boulevard
