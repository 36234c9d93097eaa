// Prints the town's state hash as it runs, with every kind of demand, and crashes. The native and WebAssembly
// builds must print the same lines. `town_hashes wasm` also fails unless WebAssembly's vector instructions
// are in use.
#include <fmt/core.h>

#include <string>
#include <string_view>

#include "base/isa.hpp"
#include "base/random.hpp"
#include "plan/town.hpp"
#include "simulation/simulation.hpp"

namespace boulevard {
namespace {

constexpr double kMorningS = 8 * 3600;
constexpr uint32_t kTownTrips = 1200;
constexpr uint32_t kTownCrashes = 12;
constexpr uint32_t kTownMinutes = 12;

RunDefinition busy_morning(const StreetPlan& town) {
  RunDefinition run;
  run.demand.wandering_cars = 200;
  run.demand.wandering_people = 400;
  for (uint32_t k = 0; k < kTownTrips; ++k) {
    Random random(1, k, purpose("portability trips"));
    const auto place = [&] {
      return town.projection.to_lon_lat(town.nodes[random.below(town.nodes.count())].at);
    };
    Trip& trip = run.demand.trips.emplace_back();
    trip.id = std::to_string(k);
    trip.depart_s = kMorningS + random.below(300);
    trip.mode = k % 3 == 0 ? TravelMode::kWalk : TravelMode::kCar;
    if (k % 10 == 1) trip.vehicle = k % 20 == 1 ? AgentKind::kLorry : AgentKind::kVan;
    trip.from = place();
    trip.to = place();
  }
  run.demand.events.push_back({"match", run.demand.trips.front().from, 300, true, kMorningS, 120});
  for (uint32_t k = 0; k < kTownCrashes; ++k)
    run.crashes.push_back({run.demand.trips[k].to, kMorningS + 60, 200});
  return run;
}

bool print_hashes() {
  const StreetPlan town = generate_town();
  Simulation simulation(town, busy_morning(town));
  for (uint32_t minute = 0; minute <= kTownMinutes; ++minute) {
    if (minute > 0) simulation.advance(60 * kTicksPerSecond);
    const TripCounts trips = simulation.trip_counts();
    fmt::print("minute {:>2}: {:016x}, {} under way, {} arrived\n", minute, simulation.state_hash(),
               trips.under_way, trips.arrived);
  }
  const Summary summary = simulation.summary();
  return summary.car.arrived > 0 && summary.walk.arrived > 0 && summary.collisions > 0;
}

}  // namespace
}  // namespace boulevard

int main(int argc, char** argv) {
  if (argc > 1 && std::string_view(argv[1]) == "wasm" && boulevard::active_isa() != "wasm") {
    fmt::print(stderr, "the instruction set is {}, not wasm\n", boulevard::active_isa());
    return 1;
  }
  if (boulevard::print_hashes()) return 0;
  fmt::print(stderr, "no car or no walker arrived, or none crashed, so equal hashes would prove little\n");
  return 1;
}
