// bench_corridor [PEOPLE WIDTH_M LENGTH_M SECONDS]: walkers alone, both ways along a straight corridor.
// corridor.py sets JuPedSim beside it.
#include <fmt/core.h>

#include <ctime>
#include <exception>
#include <string>

#include "validation/crowd_scene.hpp"

namespace boulevard::scenes {
namespace {

/// The corridor runs on by this much at each end, so that nobody arrives.
constexpr float kRunOutM = 100;

/// People stand in files a metre apart. Their directions alternate along each file and across the corridor.
int print_corridor_cost(uint32_t people, float width_m, float length_m, double seconds) {
  Paths paths;
  const WalkwayId corridor = paths.add({{-kRunOutM, 0}, {length_m + kRunOutM, 0}}, width_m);
  Scene scene(paths.take());
  const auto files = static_cast<uint32_t>(width_m);
  for (uint32_t k = 0; k < people; ++k) {
    const uint32_t rank = k / files;
    const float x_m = length_m * static_cast<float>(rank * files) / static_cast<float>(people);
    const float y_m = static_cast<float>(k % files) + 0.5F - width_m / 2;
    const bool west = (rank + k % files) % 2 == 1;
    scene.place(scene.leg({Traversal::of(corridor, west)}, kRunOutM + (west ? length_m - x_m : x_m)),
                west ? -y_m : y_m);
  }
  const std::clock_t start = std::clock();
  scene.run(seconds);
  const double cpu_s = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  const double walked_m = static_cast<double>(scene.crowd.tally().totals.travelled_mm) / 1000;
  fmt::print("{:.3f} ms of CPU per simulated second, {:.2f} m/s\n", 1000 * cpu_s / seconds,
             walked_m / people / seconds);
  return 0;
}

}  // namespace
}  // namespace boulevard::scenes

int main(int argc, char** argv) try {
  if (argc != 5) return boulevard::scenes::print_corridor_cost(4000, 4, 1000, 30);
  return boulevard::scenes::print_corridor_cost(static_cast<uint32_t>(std::stoul(argv[1])),
                                                std::stof(argv[2]), std::stof(argv[3]), std::stod(argv[4]));
} catch (const std::exception& error) {
  fmt::print(stderr, "bench_corridor: {}\n", error.what());
  return 1;
}
