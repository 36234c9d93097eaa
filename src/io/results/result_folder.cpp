#include "io/results/result_folder.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "io/gtfs/source.hpp"
#include "io/report/pages.hpp"
#include "io/results/collision_file.hpp"
#include "io/results/street_files.hpp"
#include "io/results/transit_files.hpp"
#include "io/scenario/input_paths.hpp"
#include "io/scenario/scenario_file.hpp"
#include "io/study/study_files.hpp"
#include "simulation/free_cars.hpp"

namespace boulevard {
namespace {

constexpr const char* kSummaryFile = "summary.json";
constexpr const char* kRaceSummaryFile = "race.json";
constexpr const char* kScenarioFile = "scenario.toml";
constexpr const char* kTripsFile = "trips.csv";
constexpr const char* kStreetsFile = "streets.geojson";
constexpr const char* kWalkwaysFile = "walkways.geojson";
constexpr const char* kSegmentsFile = "segments.csv";
constexpr const char* kTurnsFile = "turns.csv";
constexpr const char* kTrajectoriesFile = "trajectories.csv";
constexpr const char* kCollisionsFile = "collisions.csv";
constexpr const char* kIncidentsFile = "incidents.csv";
constexpr const char* kLinesFile = "lines.csv";
constexpr const char* kStopsFile = "stops.csv";
constexpr const char* kHaltsFile = "halts.csv";
constexpr const char* kNearMissesFile = "near_misses.csv";

std::vector<std::filesystem::path> input_files_of(const Scenario& scenario) {
  std::vector<std::filesystem::path> inputs;
  for (const std::filesystem::path* file : input_paths_of(scenario)) inputs.push_back(*file);
  for (const std::filesystem::path& file : scenario.files) {
    if (!was_written_by_a_run(file)) inputs.push_back(file);
  }
  if (scenario.feed.file.empty()) return inputs;
  // A feed's folder may hold a stops.csv.
  for (const auto& [table, file] : gtfs::open_source(scenario.feed.file).files)
    inputs.emplace_back(file.name);
  return inputs;
}

void write_trip_results(const std::filesystem::path& path, const Simulation& simulation) {
  const bool lived = simulation.summary().parking.has_value();
  CsvWriter csv(path, std::string("id,mode,status,depart_s,arrive_s,length_m,delay_s,reason") +
                          (lived ? ",person,purpose" : ""));
  for (const TripResult& trip : simulation.trip_results()) {
    csv.text(trip.id).word(name_of(trip.mode)).word(name_of(trip.status)).decimal(trip.depart_s, 1);
    (trip.arrive_s ? csv.decimal(*trip.arrive_s, 1) : csv.blank()).decimal(trip.length_m, 1);
    csv.decimal(trip.delay_s, 1).text(trip.reason);
    if (lived) (trip.person ? csv.integer(*trip.person) : csv.blank()).word(trip.purpose);
    csv.end_row();
  }
  csv.commit();
}

/// A run that was stopped, or taken past its end, is written down as ending there, so that it too runs again
/// to its hash.
Scenario scenario_as_run(const RunReport& report) {
  Scenario scenario = report.run.scenario;
  scenario.run.start_s = report.summary.start_s;
  if (report.partial || report.run.simulation.now() > report.run.simulation.end()) {
    scenario.run.duration_s = report.summary.simulated_s;
    if (scenario.run.warmup_s >= report.summary.simulated_s) scenario.run.warmup_s = 0;
  }
  return scenario;
}

void warn_of_old_trajectories(const Scenario& scenario, const Warn& warn) {
  if (scenario.trajectory_ticks == 0 && exists(scenario.out / kTrajectoriesFile)) {
    warn((scenario.out / kTrajectoriesFile).string() + " is from an earlier run, and is left as it is");
  }
}

}  // namespace

void refuse_to_replace_inputs(const Scenario& scenario, const std::filesystem::path& folder,
                              std::initializer_list<const char*> results) {
  for (const char* name : results) {
    const std::filesystem::path output = folder / name;
    if (is_directory(output))
      throw InputError(fmt::format("{}: is a folder, where a result file must go", output.string()));
    for (const std::filesystem::path& input : input_files_of(scenario)) {
      std::error_code missing;
      if (!equivalent(input, output, missing)) continue;
      throw InputError(fmt::format(
          "{}: is an input, and the results would replace it; choose another output folder", input.string()));
    }
  }
}

void refuse_results_of(std::string_view other, const char* last_file, const char* shared_file,
                       const std::filesystem::path& folder) {
  if (!exists(folder / last_file)) return;
  throw InputError(fmt::format("{}: holds the results of a {}, whose {} would be lost; choose another folder",
                               folder.string(), other, shared_file));
}

void check_result_folder(const Scenario& scenario, const Warn& warn) {
  prepare_folder(scenario.out);
  refuse_to_replace_inputs(
      scenario, scenario.out,
      {kSummaryFile, kScenarioFile, kTripsFile, kStreetsFile, kWalkwaysFile, kSegmentsFile, kTurnsFile,
       kTrajectoriesFile, kCollisionsFile, kIncidentsFile, kLinesFile, kStopsFile, kHaltsFile,
       kNearMissesFile, kCountCheckFile, kReportFile});
  refuse_results_of("race", kRaceSummaryFile, kCollisionsFile, scenario.out);
  refuse_results_of("comparison", kCompareFile, kReportFile, scenario.out);
  const OutputFile trial(scenario.out / kSummaryFile);
  warn_of_old_trajectories(scenario, warn);
}

void check_race_folder(const Scenario& scenario, const Warn& warn) {
  prepare_folder(scenario.out);
  refuse_results_of("run", kSummaryFile, kCollisionsFile, scenario.out);
  warn_of_old_trajectories(scenario, warn);
}

ResultFolder::ResultFolder(const Scenario& scenario) : folder_(scenario.out) {
  if (scenario.trajectory_ticks > 0) trajectories_.emplace(folder_ / kTrajectoriesFile);
}

void ResultFolder::add_frame(const Simulation& simulation) {
  if (trajectories_) trajectories_->add_frame(simulation);
}

void ResultFolder::write(const RunReport& report) {
  const Simulation& simulation = report.run.simulation;
  const StreetResults plain = report.details ? StreetResults() : simulation.street_results();
  std::filesystem::remove(folder_ / kSummaryFile);
  if (trajectories_) trajectories_->commit();
  write_file(folder_ / kScenarioFile, to_toml(scenario_as_run(report), folder_));
  write_trip_results(folder_ / kTripsFile, simulation);
  const StreetFiles files(simulation.plan(), simulation.network(),
                          report.details ? report.details->streets : plain);
  files.write_streets(folder_ / kStreetsFile);
  files.write_walkways(folder_ / kWalkwaysFile);
  files.write_segments(folder_ / kSegmentsFile);
  files.write_turns(folder_ / kTurnsFile);
  const TransitFiles transit(simulation);
  transit.write_lines(folder_ / kLinesFile);
  transit.write_stops(folder_ / kStopsFile);
  transit.write_halts(folder_ / kHaltsFile);
  write_collisions(folder_ / kCollisionsFile, simulation.free_cars().log().collisions(),
                   simulation.plan().projection,
                   [&](uint32_t id) { return simulation.agent_name(AgentId(id)); });
  write_incidents(folder_ / kIncidentsFile, simulation);
  for (const char* stale : {kNearMissesFile, kReportFile}) std::filesystem::remove(folder_ / stale);
  if (report.details) {
    const ObservedRun& observed = report.details->observed;
    files.write_near_misses(folder_ / kNearMissesFile);
    if (!observed.counts.empty()) write_count_checks(folder_ / kCountCheckFile, observed.counts);
    write_file(folder_ / kReportFile,
               run_page(facts_of(report.run.scenario, report.run.inputs, observed), observed.outcome,
                        simulation.plan(), report.details->streets.near_misses));
  }
  write_file(folder_ / kSummaryFile, to_json(report));
}

}  // namespace boulevard
