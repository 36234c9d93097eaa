#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "measure/near_miss.hpp"
#include "network/path.hpp"

/// What was measured on the streets after the warm-up. An agent counts on a segment when it leaves it or
/// arrives on it.
namespace boulevard {

inline constexpr uint32_t kQuarterS = 900;

/// Those who passed one place in one quarter of an hour.
struct Flow {
  uint32_t start_s = 0;  ///< Of the quarter, by the clock: a multiple of `kQuarterS`.
  uint32_t count = 0;
  double per_hour = 0;  ///< Over the part of the quarter that was measured.
  double mean_speed_kmh = 0;
  double delay_s = 0;  ///< The mean for one of them, beyond the time when empty and all green.
  /// On a road: the vehicles seen standing, on average. Elsewhere: the total delay over the time measured,
  /// which is the mean number held up.
  double mean_queue = 0;
};

/// A row of segments.csv. It has either a street, whose sidewalks count with it, or a walkway that belongs
/// to none: a footway, steps or a line across a square.
struct SegmentFlow {
  StreetId street;
  WalkwayId walkway;
  bool forward = true;  ///< Along `Street::centre`, or the walkway's polyline.
  bool walk = false;    ///< The mode: people, or else vehicles.
  Flow flow;
  uint32_t longest_queue = 0;           ///< Cars only.
  AgentKind vehicle = AgentKind::kCar;  ///< Cars, vans and lorries together, or a kind of transit.
};

/// A row of turns.csv: vehicles that made a movement, with their figures over the road that leads to it; or
/// people on a crossing.
struct TurnFlow {
  MovementId movement;
  CrossingId crossing;
  Flow flow;
  AgentKind vehicle = AgentKind::kCar;
};

/// Fruin's level of service for a walkway, from 'A' (free) to 'F' (jammed), by people per square metre.
char fruin_level(double density_m2);

/// What a run in detail adds for a street. A junction's share goes to the street that a vehicle turns into,
/// or for a near miss to the one that it came from.
struct StreetDetails {
  double travel_time_s = 0;  ///< The mean for the cars that drove it from end to end.
  double travel_time_sd_s = 0;
  uint32_t crossers = 0;
  double crossing_wait_s = 0;  ///< The mean for one of them.
  double longest_crossing_wait_s = 0;
  double co2_kg = 0;
  NearMissCounts near_misses;
};

struct DetailTotals {
  double car_co2_kg = 0;
  double transit_co2_kg = 0;
  uint32_t crossings = 0;  ///< How often somebody crossed a street.
  double crossing_wait_s = 0;
  double longest_crossing_wait_s = 0;
  NearMissCounts near_misses;
};

/// A feature of streets.geojson: both directions, over the whole run.
struct StreetResult {
  uint32_t cars = 0;
  uint32_t walkers = 0;
  double mean_speed_kmh = 0;  ///< Of the vehicles; 0 if there was none.
  double delay_s = 0;         ///< The mean for one vehicle.
  uint32_t deadlocks = 0;
  double peak_density_m2 = 0;  ///< On its sidewalks.
  uint32_t transit_vehicles = 0;
  double walk_delay_s = 0;     ///< The mean for one walker.
  double queued_s = 0;         ///< The time that vehicles stood still on it, all together.
  uint32_t longest_queue = 0;  ///< In one direction.
  StreetDetails details;
};

struct WalkwayResult {
  WalkwayId walkway;
  uint32_t walkers = 0;
  double mean_speed_kmh = 0;
  double peak_density_m2 = 0;  ///< At its most crowded place and time.
  char level_of_service = 'A';
};

struct StreetResults {
  Table<StreetResult> streets;          ///< One for each of the network's.
  std::vector<WalkwayResult> walkways;  ///< Those that anybody used, in order of id.
  std::vector<SegmentFlow> segments;    ///< In order of time. Rows with nobody are left out.
  std::vector<TurnFlow> turns;          ///< Likewise.
  double from_s = 0;                    ///< The time that was measured.
  double to_s = 0;
  std::optional<DetailTotals> totals;  ///< Only in detail.
  std::vector<NearMiss> near_misses;   ///< In order of time.
};

}  // namespace boulevard
