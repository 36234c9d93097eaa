#include "simulation/simulation_state.hpp"
#include "simulation/transit_summary.hpp"
#include "simulation/worst_streets.hpp"

namespace boulevard {
namespace {

ModeSummary summarise_mode(const ModeTally& tally, ModeTotals totals, ModeTotals in_warmup) {
  const Passings travel = {0, totals.agent_ticks - in_warmup.agent_ticks, 0,
                           totals.travelled_mm - in_warmup.travelled_mm};
  return {tally.trips, tally.arrived, seconds_of(tally.ticks) / maths::max(tally.timed, 1U),
          travel.mean_speed_kmh()};
}

ParkingSummary summarise_parking(const Days& days) {
  const ParkingTally& tally = days.drives().tally();
  return {days.habitat().parking->spaces,
          days.habitat().population->car_owners.count(),
          days.fleet().peak_parked(),
          tally.parkings,
          tally.searches,
          tally.turned_away,
          seconds_of(tally.search_ticks) / maths::max(tally.parkings, 1U)};
}

HeldBackSummary summarise_held_back(const HeldBackTally& tally) {
  return {tally.drives, tally.cars_left, seconds_of(tally.ticks) / maths::max(tally.drives, 1U)};
}

}  // namespace

TripCounts Simulation::trip_counts() const {
  const Life& life = state_->life;
  TripCounts counts = {0,
                       life.count(TripStatus::kArrived),
                       life.count(TripStatus::kUnderWay),
                       life.count(TripStatus::kWaiting),
                       life.count(TripStatus::kUnroutable),
                       life.count(TripStatus::kCrashed)};
  counts.total = counts.arrived + counts.under_way + counts.waiting + counts.unroutable + counts.crashed;
  return counts;
}

Summary Simulation::summary() const {
  const State& state = *state_;
  const ModeTotals vehicles = state.car_totals();
  const ModeTotals people = state.motion.people_totals();
  Summary summary;
  summary.seed = state.seed;
  summary.start_s = seconds_of(state.start);
  summary.simulated_s = seconds_of(now() - state.start);
  summary.state_hash = state_hash();
  summary.trips = trip_counts();
  summary.trips_before_start = state.schedule->before_start;
  summary.trips_not_due = state.life.not_due(now());
  const bool warming_up = now() < state.measured_from;
  summary.car = summarise_mode(state.life.tally(TravelMode::kCar, state.measured_from, now()), vehicles,
                               warming_up ? vehicles : state.vehicles_in_warmup);
  summary.walk = summarise_mode(state.life.tally(TravelMode::kWalk, state.measured_from, now()), people,
                                warming_up ? people : state.people_in_warmup);
  const ModeTally riding = state.life.tally(TravelMode::kTransit, state.measured_from, now());
  summary.by_transit = summarise_mode(riding, {riding.arrived_ticks, riding.arrived_m * 1000}, {});
  if (const Service* service = state.life.service()) summary.transit = summarise_transit(*service, now());
  if (const Days* days = state.life.days()) {
    summary.parking = summarise_parking(*days);
    summary.held_back = summarise_held_back(days->drives().held_back());
  }
  summary.collisions = state.free_cars.log().between_bodies();
  summary.crashes_unstaged = state.free_cars.crashes_unstaged();
  summary.deadlocks_resolved = state.measures.deadlocks();
  if (summary.trips.under_way + summary.trips.waiting > summary.trips_not_due) {
    summary.worst_streets =
        worst_streets(*state.network, state.measures.latest_samples(now()), state.life.held_at_kerb(now()));
  }
  summary.timing = state.timing;
  summary.timing.ticks = now() - state.start;
  summary.timing.agent_updates = state.motion.vehicle_totals().agent_ticks + people.agent_ticks;
  return summary;
}

}  // namespace boulevard
