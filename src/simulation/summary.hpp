#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "network/path.hpp"

namespace boulevard {

/// `total` is the sum of the others.
struct TripCounts {
  uint32_t total = 0;
  uint32_t arrived = 0;
  uint32_t under_way = 0;
  uint32_t waiting = 0;
  uint32_t unroutable = 0;
  uint32_t crashed = 0;
};

struct ModeSummary {
  uint32_t trips = 0;
  uint32_t arrived = 0;
  /// From the planned departure, over the routable trips that fell due after the warm-up. One that has not
  /// finished counts with its time so far. 0 if there is none.
  double mean_trip_s = 0;
  /// Distance over time on the street after the warm-up, for everyone, wanderers included.
  double mean_speed_kmh = 0;
};

/// The buses, trams and trains of a timetable.
struct TransitSummary {
  uint32_t runs = 0;       ///< That were on the map at any time.
  uint32_t completed = 0;  ///< Of those.
  uint32_t held_back = 0;  ///< Due to set off, and still waiting for room.
  uint32_t unmatched = 0;  ///< Due during the run, on a route that the map has no streets or tracks for.
  uint32_t diversions = 0;
  uint64_t boardings = 0;  ///< After the warm-up, as is the delay.
  /// Of departures from stops. A call that is overdue counts with its delay so far.
  double median_delay_s = 0;
};

/// Of a run with a population.
struct ParkingSummary {
  uint32_t spaces = 0;
  uint32_t cars = 0;  ///< The households'.
  uint32_t peak_occupied = 0;
  // After the warm-up.
  uint32_t parkings = 0;
  uint32_t searches = 0;     ///< Of those: the ones that found no space where they first looked.
  uint32_t turned_away = 0;  ///< Drivers who found none at all, and left the map.
  double mean_search_s = 0;  ///< Over all the parkings.
};

/// The drivers of a population who would not set off into a jam, after the warm-up.
struct HeldBackSummary {
  uint32_t drivers = 0;
  uint32_t cars_left = 0;  ///< Of those: the ones who left the car at home.
  double mean_wait_s = 0;
};

/// A street on which trips stand unfinished.
struct WorstStreet {
  StreetId street;
  uint32_t vehicles = 0;  ///< On it now.
  uint32_t queued = 0;    ///< Of those, the ones that stand still.
  uint32_t held = 0;      ///< Vehicles that are due to leave its kerb, and have found no room.
  double longest_stay_s = 0;
};

/// The work done in `Simulation::advance`.
struct Timing {
  double step_wall_s = 0;
  double step_cpu_s = 0;  ///< Of the whole process.
  uint64_t ticks = 0;
  uint64_t agent_updates = 0;
  uint32_t threads = 1;
  bool on_gpu = false;
};

struct Summary {
  uint64_t seed = 0;
  double start_s = 0;
  double simulated_s = 0;
  uint64_t state_hash = 0;
  TripCounts trips;
  uint32_t trips_before_start = 0;  ///< Left out of the run, and of `trips`.
  uint32_t trips_not_due = 0;       ///< Of `trips.waiting`: those whose departure is still to come.
  ModeSummary car;
  ModeSummary walk;
  ModeSummary by_transit;  ///< Its speed is from door to door, over the trips that have arrived.
  std::optional<ParkingSummary> parking;
  std::optional<HeldBackSummary> held_back;
  std::optional<TransitSummary> transit;  ///< With a timetable.
  uint32_t collisions = 0;                ///< Between vehicles.
  uint32_t crashes_unstaged = 0;          ///< Those of the scenario that no vehicle has come to.
  uint32_t deadlocks_resolved = 0;        ///< After the warm-up, as are the streets' counts.
  /// Up to five, the worst first; empty if no trip is under way or held.
  std::vector<WorstStreet> worst_streets;
  Timing timing;
};

}  // namespace boulevard
