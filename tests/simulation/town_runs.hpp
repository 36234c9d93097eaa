#pragma once

#include <memory>
#include <string>

#include "base/random.hpp"
#include "network/compile.hpp"
#include "plan/town.hpp"
#include "simulation/simulation.hpp"

namespace boulevard {

inline constexpr double kEightS = 8 * 3600;

/// The plans of these tests are all centred on 0° N, 0° E.
inline LonLat place(double x_m, double y_m) { return Projection().to_lon_lat({x_m, y_m}); }

/// A run on a town 600 m across, which is compiled once.
inline Simulation in_small_town(const RunDefinition& definition) {
  static const auto plan = std::make_shared<const StreetPlan>(generate_town(0.6));
  static const auto network = std::make_shared<const Network>(compile(*plan));
  return {plan, network, definition};
}

/// Drives and walks by turns, all over the small town, from 08:00 on. It runs on one thread.
inline RunDefinition random_trips(uint32_t count, double within_s) {
  RunDefinition definition;
  definition.threads = 1;
  Random random(1, 0, purpose("test trips"));
  const auto anywhere = [&] {
    const float x_m = random.between(-280, 280);
    return place(x_m, random.between(-280, 280));
  };
  for (uint32_t k = 0; k < count; ++k) {
    definition.demand.trips.push_back({std::to_string(k + 1), kEightS + std::floor(within_s * k / count),
                                       k % 2 == 0 ? TravelMode::kCar : TravelMode::kWalk, AgentKind::kCar,
                                       anywhere(), anywhere()});
  }
  return definition;
}

inline void run_to_end(Simulation& simulation) { simulation.advance(simulation.end() - simulation.now()); }

}  // namespace boulevard
