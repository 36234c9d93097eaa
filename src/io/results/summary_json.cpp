#include <fmt/core.h>

#include "base/isa.hpp"
#include "io/formats.hpp"
#include "io/results/edit_results.hpp"
#include "io/results/run_report.hpp"
#include "io/results/segment_names.hpp"
#include "io/study/study_files.hpp"
#include "io/text/geojson_writer.hpp"

namespace boulevard {
namespace {

void write_trip_counts(JsonWriter& json, const TripCounts& trips) {
  json.object().key("total").integer(trips.total).key("arrived").integer(trips.arrived);
  json.key("under_way").integer(trips.under_way).key("waiting").integer(trips.waiting);
  json.key("unroutable").integer(trips.unroutable).key("crashed").integer(trips.crashed).end();
}

void write_mode_summary(JsonWriter& json, const ModeSummary& mode) {
  json.object().key("trips").integer(mode.trips).key("arrived").integer(mode.arrived);
  json.key("mean_trip_s")
      .decimal(mode.mean_trip_s, 2)
      .key("mean_speed_kmh")
      .decimal(mode.mean_speed_kmh, 3)
      .end();
}

void write_transit_summary(JsonWriter& json, const TransitSummary& transit, const std::string& date) {
  json.object();
  if (!date.empty()) json.key("date").text(date);
  json.key("runs").integer(transit.runs).key("completed").integer(transit.completed);
  json.key("boardings").integer(static_cast<int64_t>(transit.boardings));
  json.key("median_delay_s").decimal(transit.median_delay_s, 1).key("held_back").integer(transit.held_back);
  json.key("unmatched").integer(transit.unmatched).key("diversions").integer(transit.diversions).end();
}

void write_parking_summary(JsonWriter& json, const ParkingSummary& parking) {
  json.object().key("spaces").integer(parking.spaces).key("cars").integer(parking.cars);
  json.key("peak_occupied")
      .integer(parking.peak_occupied)
      .key("mean_search_s")
      .decimal(parking.mean_search_s, 2);
  json.key("parkings").integer(parking.parkings).key("searches").integer(parking.searches);
  json.key("turned_away").integer(parking.turned_away).end();
}

void write_held_back(JsonWriter& json, const HeldBackSummary& held_back) {
  json.object().key("drivers").integer(held_back.drivers).key("cars_left").integer(held_back.cars_left);
  json.key("mean_wait_s").decimal(held_back.mean_wait_s, 2).end();
}

void write_worst_streets(JsonWriter& json, const Simulation& simulation,
                         const std::vector<WorstStreet>& streets) {
  json.array();
  if (!streets.empty()) {
    const SegmentNames names(simulation.plan(), simulation.network());
    for (const WorstStreet& worst : streets) {
      const Street& street = simulation.network().streets[worst.street];
      json.object().key("segment").text(names.of(worst.street)).key("way").integer(street.key_way);
      json.key("name").text(simulation.plan().ways[street.way].name);
      write_lon_lat(json.key("at"), middle_of(simulation.plan(), simulation.network(), worst.street));
      json.key("vehicles")
          .integer(worst.vehicles)
          .key("queued")
          .integer(worst.queued)
          .key("held")
          .integer(worst.held);
      json.key("longest_stay_s").decimal(worst.longest_stay_s, 1).end();
    }
  }
  json.end();
}

void write_details(JsonWriter& json, const ObservedRun& observed) {
  json.key("measures").object();
  for (const Reading& reading : readings_of(observed.outcome, observed.outcome.trips)) {
    if (reading.applies) json.key(reading.key).decimal(reading.value, 3);
  }
  json.end();
  if (!observed.counts.empty()) write_count_fit(json.key("counts"), observed.counts);
}

void write_timing(JsonWriter& json, const Timing& timing, double load_s) {
  json.object().key("load_s").decimal(load_s, 4).key("step_wall_s").decimal(timing.step_wall_s, 4);
  json.key("step_cpu_s")
      .decimal(timing.step_cpu_s, 4)
      .key("ticks")
      .integer(static_cast<int64_t>(timing.ticks));
  json.key("agent_updates")
      .integer(static_cast<int64_t>(timing.agent_updates))
      .key("threads")
      .integer(timing.threads);
  json.key("isa").text(active_isa()).key("device").text(timing.on_gpu ? "cuda" : "cpu").end();
}

}  // namespace

RunReport report_on_run(const LoadedRun& run) {
  RunReport report = {run, run.simulation.summary(), !run.simulation.finished()};
  if (run.scenario.run.in_detail) {
    RunDetails& details = report.details.emplace(RunDetails{run.simulation.street_results(), {}});
    details.observed = observe_run(run.simulation, details.streets, run.scenario);
  }
  return report;
}

std::string to_json(const RunReport& report) {
  const Summary& summary = report.summary;
  std::string text;
  JsonWriter json(text, 2);
  json.object().key("format").integer(kResultFormat).key("version").text(program_version());
  json.key("seed").literal(std::to_string(summary.seed)).key("inputs").object();
  for (const InputDigest& input : report.run.inputs) json.key(input.name).text(input.digest);
  json.end().key("projection").text(report.run.simulation.plan().projection.proj_string());
  json.key("start_s").decimal(summary.start_s, 1).key("simulated_s").decimal(summary.simulated_s, 1);
  json.key("partial")
      .boolean(report.partial)
      .key("state_hash")
      .text(fmt::format("{:016x}", summary.state_hash));
  write_trip_counts(json.key("trips"), summary.trips);
  json.key("modes").object();
  write_mode_summary(json.key("car"), summary.car);
  write_mode_summary(json.key("walk"), summary.walk);
  if (summary.by_transit.trips > 0 || summary.transit)
    write_mode_summary(json.key("transit"), summary.by_transit);
  json.end()
      .key("collisions")
      .integer(summary.collisions)
      .key("deadlocks_resolved")
      .integer(summary.deadlocks_resolved);
  if (summary.parking) write_parking_summary(json.key("parking"), *summary.parking);
  if (summary.held_back) write_held_back(json.key("held_back"), *summary.held_back);
  if (summary.transit)
    write_transit_summary(json.key("transit"), *summary.transit, report.run.simulation.plan().timetable.date);
  write_edits(json.key("edits"), report.run.simulation.edits(), report.run.simulation.plan().projection);
  if (report.details) write_details(json, report.details->observed);
  write_worst_streets(json.key("worst_streets"), report.run.simulation, summary.worst_streets);
  write_timing(json.key("timing"), summary.timing, report.run.load_s);
  json.end();
  return text;
}

}  // namespace boulevard
