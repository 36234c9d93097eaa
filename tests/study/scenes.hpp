#pragma once

#include <cmath>
#include <memory>
#include <string>

#include "base/random.hpp"
#include "io/study/study.hpp"
#include "network/compile.hpp"
#include "plan/plan_builder.hpp"

namespace boulevard {

inline constexpr double kMorningS = 8 * 3600;

inline LonLat spot(Vec2 at) { return Projection().to_lon_lat(at); }

/// Main Street runs east and Cross Street north, `arm_m` each way from the origin.
inline StreetPlan crossroads_plan(Control control, double arm_m = 150) {
  PlanBuilder builder;
  builder.street({{-arm_m, 0}, {0, 0}, {arm_m, 0}},
                 {.way_class = WayClass::kSecondary, .name = "Main Street"});
  builder.street({{0, -arm_m}, {0, 0}, {0, arm_m}}, {.name = "Cross Street"});
  builder.control({0, 0}, control);
  return builder.take();
}

inline RunParts parts_of(StreetPlan plan) {
  RunParts parts;
  parts.plan = std::make_shared<const StreetPlan>(std::move(plan));
  parts.network = std::make_shared<const Network>(compile(*parts.plan));
  parts.definition.threads = 1;
  return parts;
}

/// Trips at random times from 08:00 on.
inline void add_stream(RunParts& parts, Vec2 from, Vec2 to, uint32_t count, double within_s,
                       TravelMode mode = TravelMode::kCar) {
  std::vector<Trip>& trips = parts.definition.demand.trips;
  Random random(7, trips.size(), purpose("stream"));
  for (uint32_t k = 0; k < count; ++k) {
    trips.push_back({std::to_string(trips.size() + 1), kMorningS + std::floor(within_s * random.unit()), mode,
                     AgentKind::kCar, spot(from), spot(to)});
  }
}

inline Study study_of(const RunParts& base, const RunParts& change, uint32_t seeds) {
  return run_study(base, change, seeds, [](uint32_t /*done*/) {});
}

inline Difference difference_in(const Study& study, std::string_view key) {
  return study.comparison.measure(key).runs.result();
}

/// Two streams of cars and one of people meet at the crossroads for two minutes.
inline RunParts busy_crossroads(Control control = Control::kSignal) {
  RunParts parts = parts_of(crossroads_plan(control));
  add_stream(parts, {-120, -2}, {120, -2}, 14, 120);
  add_stream(parts, {2, -120}, {2, 120}, 10, 120);
  add_stream(parts, {-25, -4}, {25, -4}, 8, 120, TravelMode::kWalk);
  return parts;
}

}  // namespace boulevard
