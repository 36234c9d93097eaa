#include <gtest/gtest.h>

#include <algorithm>

#include "life/life.hpp"
#include "network/tracks/lay_tracks.hpp"
#include "simulation/town_runs.hpp"

namespace boulevard {
namespace {

/// The town 2 km across with its tram and bus, which is compiled once.
Simulation in_served_town(const RunDefinition& definition) {
  static const auto plan = [] {
    StreetPlan town = generate_town(2);
    add_town_lines(town, 2);
    lay_tracks(town);
    fit_for_population(town);
    return std::make_shared<const StreetPlan>(std::move(town));
  }();
  static const auto network = std::make_shared<const Network>(compile(*plan));
  return {plan, network, definition};
}

const Timetable& served_town_timetable() {
  static const Simulation empty = in_served_town({});
  return empty.plan().timetable;
}

// Its patterns are the tram's to the east and back, and then the bus's to the north-east and back.
constexpr PatternId kTramEast(0);
constexpr PatternId kBusOut(2);

const std::vector<Call>& calls_of(PatternId pattern) {
  return served_town_timetable().patterns[pattern].calls;
}

void add_riders(RunDefinition& definition, uint32_t people, double depart_s, StopId from, StopId to) {
  const auto place_of = [](StopId stop) {
    return Projection().to_lon_lat(served_town_timetable().stops[stop].at);
  };
  std::vector<Trip>& trips = definition.demand.trips;
  for (uint32_t k = 0; k < people; ++k) {
    trips.push_back({std::to_string(trips.size() + 1), depart_s, TravelMode::kTransit, AgentKind::kCar,
                     place_of(from), place_of(to)});
  }
  definition.threads = 1;
}

std::vector<HaltRecord> halts_made(const Simulation& simulation, PatternId pattern, size_t call) {
  std::vector<HaltRecord> found = simulation.life().service()->halts();
  std::erase_if(found, [&](const HaltRecord& halt) {
    return halt.call != call || simulation.plan().timetable.runs[halt.run].pattern != pattern;
  });
  return found;
}

TEST(SlowTownRides, SomeoneWalksRidesTheBusChangesToTheTramAndWalksOn) {
  RunDefinition definition;
  add_riders(definition, 1, kEightS, calls_of(kBusOut).front().stop, calls_of(kTramEast).back().stop);
  Simulation simulation = in_served_town(definition);
  std::vector<Rider::Stage> stages;
  while (!simulation.finished()) {
    simulation.advance(kTicksPerBeat);
    const Rider* rider = simulation.life().riders()->find(0);
    if (rider == nullptr || rider->stage == Rider::Stage::kPlans || rider->stage == Rider::Stage::kClimbs)
      continue;
    if (stages.empty() || stages.back() != rider->stage) stages.push_back(rider->stage);
  }
  using enum Rider::Stage;
  EXPECT_EQ(stages, (std::vector{kWalks, kWaits, kRides, kWalks, kWaits, kRides}));
  const TripResult trip = simulation.trip_results().at(0);
  EXPECT_EQ(trip.status, TripStatus::kArrived);
  EXPECT_NEAR(trip.length_m, 2900, 400);
  EXPECT_EQ(simulation.summary().transit.value().boardings, 2U);
}

TEST(SlowTownRides, ACrowdFillsABusWhichFallsBackTowardsTheNext) {
  const std::vector<Call>& calls = calls_of(kBusOut);
  const auto gaps_at_end_s = [&](uint32_t crowd) {
    RunDefinition definition;
    definition.start_s = kEightS - 300;
    definition.duration_s = 3000;
    add_riders(definition, crowd, kEightS, calls[1].stop, calls[calls.size() - 2].stop);
    Simulation simulation = in_served_town(definition);
    run_to_end(simulation);
    EXPECT_EQ(simulation.trip_counts().arrived, crowd);
    uint32_t left_behind = 0;
    for (const HaltRecord& halt : halts_made(simulation, kBusOut, 1)) {
      EXPECT_LE(halt.load, halt.capacity);
      left_behind += halt.left_behind;
    }
    EXPECT_EQ(left_behind > 0, crowd > 1);
    const std::vector<HaltRecord> halts = halts_made(simulation, kBusOut, calls.size() - 1);
    std::vector<double> gaps_s;
    for (size_t k = 1; k < halts.size(); ++k)
      gaps_s.push_back(seconds_of(halts[k].arrived - halts[k - 1].arrived));
    std::sort(gaps_s.begin(), gaps_s.end());
    return gaps_s;
  };
  EXPECT_GT(gaps_at_end_s(1).at(0), 400);  // The timetable has 480 s.
  EXPECT_LT(gaps_at_end_s(100).at(0), 240);
}

TEST(SlowTownRides, RidersOutlastAClosureThatDivertsTheirBus) {
  const std::vector<Call>& calls = calls_of(kBusOut);
  RunDefinition definition;
  for (uint32_t k = 0; k < 12; ++k) {
    add_riders(definition, 1, kEightS + 60 * k, calls[0].stop, calls[k % 2 == 0 ? 2 : calls.size() - 1].stop);
    add_riders(definition, 1, kEightS + 60 * k, calls[2].stop, calls.back().stop);
  }
  Edit& closure = definition.edits.emplace_back();
  closure.place.at = Projection().to_lon_lat(served_town_timetable().stops[calls[2].stop].at);
  closure.start_s = kEightS + 420;
  Simulation simulation = in_served_town(definition);
  simulation.advance(ticks_of(300));
  const auto line_m = [&] { return simulation.life().lines()->patterns[kBusOut].halts.back().route_m; };
  const float before_m = line_m();
  Simulation copy = simulation;
  run_to_end(simulation);
  run_to_end(copy);
  EXPECT_GT(line_m(), before_m + 100);
  EXPECT_EQ(simulation.trip_counts().arrived, 24U);
  EXPECT_GE(simulation.summary().transit.value().boardings, 18U);
  EXPECT_EQ(copy.state_hash(), simulation.state_hash());
}

TEST(SlowTownRides, SomeOfAPopulationRideOnAnyNumberOfThreads) {
  RunDefinition definition;
  definition.demand.population = 1500;
  definition.start_s = 7.5 * 3600;
  definition.duration_s = 1200;
  std::vector<uint64_t> hashes;
  for (const uint32_t threads : {1, 3}) {
    definition.threads = threads;
    Simulation simulation = in_served_town(definition);
    run_to_end(simulation);
    hashes.push_back(simulation.state_hash());
    EXPECT_GT(simulation.summary().transit.value().boardings, 5U);
    EXPECT_GT(simulation.summary().by_transit.arrived, 0U);
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

}  // namespace
}  // namespace boulevard
