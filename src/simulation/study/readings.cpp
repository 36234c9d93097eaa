#include "simulation/study/readings.hpp"

#include <fmt/core.h>

#include "measure/statistics.hpp"

namespace boulevard {
namespace {

constexpr double kHourS = 3600;

struct ModeFigures {
  Spread time_s;
  double trips = 0;
  double delay_s = 0;  ///< Of them all, as is the length.
  double length_m = 0;

  double hours() const { return time_s.mean * trips / kHourS; }
};

ModeFigures figures_by_mode(const std::vector<TripOutcome>& trips, TravelMode mode) {
  ModeFigures figures;
  std::vector<double> times_s;
  for (const TripOutcome& trip : trips) {
    if (!trip.routed || trip.mode != mode) continue;
    times_s.push_back(trip.time_s);
    figures.delay_s += trip.delay_s;
    figures.length_m += trip.length_m;
  }
  figures.trips = static_cast<double>(times_s.size());
  figures.time_s = spread_of(std::move(times_s));
  return figures;
}

/// Adds readings under one heading.
struct ReadingGroup {
  std::vector<Reading>& readings;
  std::string_view key;
  std::string_view heading;

  void add(std::string_view name, std::string_view label, Unit unit, double value, bool applies) const {
    readings.push_back({fmt::format("{}.{}", key, name), heading, label, unit, value, applies});
  }
  void add_trips(const ModeFigures& mode, const ModeSummary& summary) const {
    const bool any = mode.trips > 0;
    const double trips = maths::max(mode.trips, 1.0);
    add("trips", "Trips", Unit::kCount, mode.trips, any);
    add("mean_trip_s", "Mean trip", Unit::kSeconds, mode.time_s.mean, any);
    add("median_trip_s", "Median trip", Unit::kSeconds, mode.time_s.median, any);
    add("p95_trip_s", "One trip in twenty takes over", Unit::kSeconds, mode.time_s.p95, any);
    add("sd_trip_s", "Standard deviation of trips", Unit::kSeconds, mode.time_s.deviation, any);
    add("mean_delay_s", "Mean delay", Unit::kSeconds, mode.delay_s / trips, any);
    add("mean_length_m", "Mean distance", Unit::kMetres, mode.length_m / trips, any);
    add("mean_speed_kmh", "Mean speed", Unit::kKmh, summary.mean_speed_kmh, summary.mean_speed_kmh > 0);
    add("person_hours", "Time spent travelling", Unit::kHours, mode.hours(), any);
  }
};

}  // namespace

std::vector<Reading> readings_of(const Outcome& outcome, const std::vector<TripOutcome>& trips) {
  const Summary& summary = outcome.summary;
  const DetailTotals& totals = outcome.totals;
  const ModeFigures car = figures_by_mode(trips, TravelMode::kCar);
  const ModeFigures walk = figures_by_mode(trips, TravelMode::kWalk);
  const ModeFigures ride = figures_by_mode(trips, TravelMode::kTransit);
  const bool drives = totals.car_co2_kg > 0;
  const bool walks = summary.walk.mean_speed_kmh > 0;
  const bool vehicles = drives || summary.transit;
  double queued_s = 0;
  for (const SegmentOutcome& segment : outcome.segments) queued_s += segment.result.queued_s;

  std::vector<Reading> readings;
  const ReadingGroup all = {readings, "total", "Everyone"};
  all.add("person_hours", "Time spent travelling", Unit::kHours, car.hours() + walk.hours() + ride.hours(),
          car.trips + walk.trips + ride.trips > 0);
  all.add("co2_kg", "CO2", Unit::kKilograms, totals.car_co2_kg + totals.transit_co2_kg, vehicles);

  const ReadingGroup cars = {readings, "car", "By car"};
  cars.add_trips(car, summary.car);
  cars.add("queued_hours", "Time standing in queues", Unit::kHours, queued_s / kHourS, drives);
  cars.add("mean_search_s", "Mean search for a parking space", Unit::kSeconds,
           summary.parking.value_or(ParkingSummary()).mean_search_s, summary.parking.has_value());
  cars.add("co2_kg", "CO2", Unit::kKilograms, totals.car_co2_kg, drives);

  const ReadingGroup walkers = {readings, "walk", "On foot"};
  walkers.add_trips(walk, summary.walk);
  walkers.add("mean_crossing_wait_s", "Mean wait at a crossing", Unit::kSeconds, totals.crossing_wait_s,
              totals.crossings > 0);

  const ReadingGroup riders = {readings, "transit", "By bus, tram or train"};
  const TransitSummary service = summary.transit.value_or(TransitSummary());
  const bool served = summary.transit.has_value();
  riders.add_trips(ride, summary.by_transit);
  riders.add("boardings", "Boardings", Unit::kCount, static_cast<double>(service.boardings), served);
  riders.add("median_delay_s", "Median lateness at stops", Unit::kSeconds, service.median_delay_s, served);
  riders.add("co2_kg", "CO2", Unit::kKilograms, totals.transit_co2_kg, served);

  const ReadingGroup misses = {readings, "near_misses", "Near misses"};
  const NearMissCounts& counts = totals.near_misses;
  misses.add("vehicles", "Between vehicles", Unit::kCount, counts.of_vehicles(), vehicles);
  misses.add("vehicles_ttc", "of those, under 1.5 s from colliding", Unit::kCount, counts.vehicles_ttc,
             vehicles);
  misses.add("vehicles_pet", "of those, crossing one spot under 5 s apart", Unit::kCount, counts.vehicles_pet,
             vehicles);
  misses.add("people", "Between a vehicle and a person", Unit::kCount, counts.with_people(),
             vehicles && walks);
  misses.add("people_ttc", "of those, under 1.5 s from colliding", Unit::kCount, counts.people_ttc,
             vehicles && walks);
  misses.add("people_pet", "of those, crossing one spot under 5 s apart", Unit::kCount, counts.people_pet,
             vehicles && walks);
  return readings;
}

// clang-format off
const std::array<SegmentMeasure, kSegmentMeasures> kSegmentMeasureList = {{
  {"cars",                 [](const StreetResult& s) -> double { return s.cars; }, nullptr},
  {"walkers",              [](const StreetResult& s) -> double { return s.walkers; }, nullptr},
  {"transit_vehicles",     [](const StreetResult& s) -> double { return s.transit_vehicles; }, nullptr},
  {"travel_time_s",        [](const StreetResult& s) { return s.details.travel_time_s; },
                           [](const StreetResult& s) { return s.details.travel_time_s > 0 ? s.cars : 0; }},
  {"travel_time_sd_s",     [](const StreetResult& s) { return s.details.travel_time_sd_s; },
                           [](const StreetResult& s) { return s.details.travel_time_s > 0 ? s.cars : 0; }},
  {"delay_s",              [](const StreetResult& s) { return s.delay_s; },
                           [](const StreetResult& s) { return s.cars; }},
  {"queued_s",             [](const StreetResult& s) { return s.queued_s; }, nullptr},
  {"walk_delay_s",         [](const StreetResult& s) { return s.walk_delay_s; },
                           [](const StreetResult& s) { return s.walkers; }},
  {"crossing_wait_s",      [](const StreetResult& s) { return s.details.crossing_wait_s; },
                           [](const StreetResult& s) { return s.details.crossers; }},
  {"near_misses_vehicles", [](const StreetResult& s) -> double { return s.details.near_misses.of_vehicles(); }, nullptr},
  {"near_misses_people",   [](const StreetResult& s) -> double { return s.details.near_misses.with_people(); }, nullptr},
  {"co2_kg",               [](const StreetResult& s) { return s.details.co2_kg; }, nullptr},
}};
// clang-format on

uint32_t period_for(const Outcome& outcome) {
  const double hours = (outcome.to_s - outcome.from_s) / kHourS;
  if (hours <= 8) return kQuarterS;
  return hours <= 96 ? 4 * kQuarterS : 96 * kQuarterS;
}

Timeline timeline_of(const Outcome& outcome, const std::vector<TripOutcome>& trips, uint32_t period_s) {
  Timeline timeline = {static_cast<uint32_t>(outcome.from_s) / period_s * period_s, period_s, {}};
  const auto period_at = [&](double time_s) -> Timeline::Period& {
    const auto index = static_cast<size_t>(maths::max(0.0, time_s - timeline.first_s) / period_s);
    if (index >= timeline.periods.size()) timeline.periods.resize(index + 1);
    return timeline.periods[index];
  };
  for (const QuarterOutcome& quarter : outcome.quarters) {
    const auto measured_s = [&](uint32_t from_s, uint32_t length_s) {
      return maths::min<double>(from_s + length_s, outcome.to_s) - maths::max<double>(from_s, outcome.from_s);
    };
    period_at(quarter.start_s).mean_queue +=
        quarter.mean_queue * measured_s(quarter.start_s, kQuarterS) /
        maths::max(measured_s(quarter.start_s / period_s * period_s, period_s), 0.1);
  }
  for (const TripOutcome& trip : trips) {
    if (!trip.routed) continue;
    Timeline::Period& period = period_at(trip.depart_s);
    const auto mode = static_cast<size_t>(trip.mode);
    period.mean_trip_s.at(mode) += (trip.time_s - period.mean_trip_s.at(mode)) / ++period.trips.at(mode);
    period.unfinished.at(mode) += trip.finished ? 0 : 1;
  }
  return timeline;
}

}  // namespace boulevard
