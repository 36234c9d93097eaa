#include "simulation/study/outcome.hpp"

#include <algorithm>

#include "life/schedule.hpp"
#include "simulation/simulation.hpp"

namespace boulevard {
namespace {

std::vector<TripOutcome> trip_outcomes(const Simulation& simulation, double from_s, double to_s) {
  std::vector<TripOutcome> trips;
  for (const TripResult& trip : simulation.trip_results()) {
    if (trip.depart_s < from_s || trip.depart_s >= to_s) continue;
    trips.push_back(
        {lasting_id(trip.id), trip.depart_s, static_cast<float>(trip.arrive_s.value_or(to_s) - trip.depart_s),
         static_cast<float>(trip.delay_s), static_cast<float>(trip.length_m), trip.from, trip.purpose,
         trip.mode, trip.status != TripStatus::kUnroutable, trip.status == TripStatus::kArrived});
  }
  std::stable_sort(trips.begin(), trips.end(),
                   [](const TripOutcome& a, const TripOutcome& b) { return a.key < b.key; });
  return trips;
}

std::vector<QuarterOutcome> quarter_outcomes(const StreetResults& results) {
  std::vector<QuarterOutcome> quarters;
  const uint32_t first = static_cast<uint32_t>(results.from_s) / kQuarterS;
  for (uint32_t k = first; k * kQuarterS < results.to_s; ++k) quarters.push_back({k * kQuarterS, 0});
  for (const SegmentFlow& row : results.segments) {
    if (!row.walk && !is_transit(row.vehicle))
      quarters.at(row.flow.start_s / kQuarterS - first).mean_queue += row.flow.mean_queue;
  }
  return quarters;
}

}  // namespace

Polyline whole_line_of(const Network& network, const Street& street) {
  Polyline line = {to_vec2(network.junctions[street.from].centre)};
  for (const PathPoint& point : network.line(street.centre)) extend(line, to_vec2(point.at));
  extend(line, to_vec2(network.junctions[street.to].centre));
  return line;
}

Outcome outcome_of(const Simulation& simulation, const StreetResults& results,
                   const Table<std::string>& ids) {
  Outcome outcome = {simulation.summary(),
                     results.totals.value_or(DetailTotals()),
                     results.from_s,
                     results.to_s,
                     trip_outcomes(simulation, results.from_s, results.to_s),
                     {},
                     quarter_outcomes(results),
                     simulation.edits()};
  const Network& network = simulation.network();
  outcome.segments.reserve(network.streets.size());
  for (uint32_t k = 0; k < network.streets.count(); ++k) {
    const Street& street = network.streets[k];
    outcome.segments.push_back({ids[k], street.key_way, simulation.plan().ways[street.way].name,
                                whole_line_of(network, street), results.streets[k]});
  }
  return outcome;
}

}  // namespace boulevard
