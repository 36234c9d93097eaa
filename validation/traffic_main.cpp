// Measures the traffic experiments in full and writes them as CSV: validate_traffic FOLDER

#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "validation/traffic_experiments.hpp"

namespace boulevard::experiments {
namespace {

void write_discharge(std::ofstream file) {
  const Discharge queue = queue_discharge(120);
  file << "place,passing_s,per_hour,lost_s\n";
  for (size_t k = 0; k < queue.mean_passing_s.size(); ++k) {
    file << fmt::format("{},{:.2f},{:.0f},{:.2f}\n", k + 1, queue.mean_passing_s[k], queue.per_hour,
                        queue.lost_s);
  }
}

void write_capacities(std::ofstream file) {
  const auto write = [&](const char* name, const Capacity& row) {
    file << fmt::format("{},{:.0f},{:.0f},{:.0f}\n", name, row.priority_per_hour, row.measured_per_hour,
                        row.published_per_hour);
  };
  constexpr std::array<const char*, 4> kNames = {"main left", "minor right", "minor through", "minor left"};
  file << "movement,priority_per_hour,measured_per_hour,published_per_hour\n";
  for (const double flow : {100, 300, 500, 700, 900}) {
    for (size_t k = 0; k < kNames.size(); ++k)
      write(kNames[k], two_way_stop(static_cast<StopMovement>(k), flow, 180));
    write("roundabout", roundabout_entry(flow, 180));
  }
}

void write_delays(std::ofstream file) {
  file << "saturation,measured_s,webster_s\n";
  for (const double saturation : {0.2, 0.35, 0.5, 0.65, 0.75, 0.84}) {
    const SignalDelay row = fixed_signal_delay(saturation, 600);
    file << fmt::format("{:.2f},{:.1f},{:.1f}\n", row.saturation, row.measured_s, row.webster_s);
  }
}

void write_ring(std::ofstream file, std::ofstream samples) {
  file << "seed,slowest_m_s,fastest_m_s,wave_kmh\n";
  samples << "time_s,along_m,speed_m_s\n";
  for (uint64_t seed = 1; seed <= 5; ++seed) {
    const RingJam ring = ring_jam(15, seed);
    file << fmt::format("{},{:.2f},{:.2f},{:.1f}\n", seed, ring.slowest_m_s, ring.fastest_m_s, ring.wave_kmh);
    if (seed > 1) continue;
    for (const RingJam::Sample& car : ring.samples) {
      samples << fmt::format("{},{:.1f},{:.2f}\n", car.time_s, car.along_m, car.speed_m_s);
    }
  }
}

}  // namespace
}  // namespace boulevard::experiments

int main(int argc, char** argv) {
  using namespace boulevard::experiments;  // NOLINT(google-build-using-namespace)
  if (argc != 2) {
    fmt::print(stderr, "usage: validate_traffic FOLDER\n");
    return 2;
  }
  const std::filesystem::path folder = argv[1];
  std::filesystem::create_directories(folder);
  write_discharge(std::ofstream(folder / "discharge.csv"));
  write_capacities(std::ofstream(folder / "capacity.csv"));
  write_delays(std::ofstream(folder / "signal_delay.csv"));
  write_ring(std::ofstream(folder / "ring.csv"), std::ofstream(folder / "ring_samples.csv"));
}
