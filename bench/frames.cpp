// What the viewer costs the engine. Usage: bench_frames [MAP]

#include <fmt/core.h>

#include <ctime>
#include <exception>

#include "io/scenario/load.hpp"
#include "io/scenario/scenario_file.hpp"
#include "scene/live/frame.hpp"
#include "scene/map/map_bytes.hpp"

namespace boulevard {
namespace {

constexpr uint32_t kAgentsOfEachKind = 100'000;
constexpr uint32_t kSettlingTicks = 100;
constexpr uint32_t kTimedFrames = 30;

double cpu_s() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// A tick comes before each frame, as it does for a viewer, and leaves the caches as it would.
void print_frame_cost(Simulation& simulation, const char* name, double half_m, double body_radius_m) {
  const live::Region region = {box_of({-half_m, -half_m}, {half_m, half_m}), {}, body_radius_m};
  live::Lookout lookout(simulation.network());
  live::Frame frame;
  size_t bytes = 0;
  double spent_s = 0;
  for (uint32_t k = 0; k < kTimedFrames; ++k) {
    simulation.tick();
    const double began_s = cpu_s();
    lookout.look(simulation.onlooker(), region, frame);
    live::fit_to_region(frame.seen, region, {});
    bytes = live::frame_message(frame)->size();
    spent_s += cpu_s() - began_s;
  }
  fmt::print("{}: {:.1f} ms of CPU and {} kB a frame, with {} bodies and {} dots\n", name,
             1000 * spent_s / kTimedFrames, bytes / 1000, frame.seen.figures.size(),
             frame.seen.specks.size());
}

void print_viewer_costs(const MapSource& map) {
  RunDefinition definition;
  definition.threads = 1;
  definition.demand.wandering_cars = definition.demand.wandering_people = kAgentsOfEachKind;
  Simulation simulation(load_plan(map, 1), definition);
  const size_t map_size = map_bytes(simulation.plan(), simulation.network()).size();
  fmt::print("{}: loaded in {:.1f} s of CPU, with {:.1f} MB of map for the page\n", name_of(map), cpu_s(),
             static_cast<double>(map_size) / 1e6);
  simulation.advance(kSettlingTicks);
  print_frame_cost(simulation, "The whole map", 200'000, 0);
  print_frame_cost(simulation, "800 m across", 400, 400);
}

}  // namespace
}  // namespace boulevard

int main(int argc, char** argv) try {
  boulevard::print_viewer_costs(boulevard::scenario_of_input(argc > 1 ? argv[1] : "town:13").map);
} catch (const std::exception& error) {
  fmt::print(stderr, "bench_frames: {}\n", error.what());
  return 1;
}
