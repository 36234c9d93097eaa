#include "io/scenario/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/error.hpp"
#include "base/gpu.hpp"
#include "io/files/input_file.hpp"
#include "io/gtfs/source.hpp"
#include "io/inspect/line_report.hpp"
#include "io/scenario/edit_settings.hpp"
#include "io/scenario/load_people.hpp"
#include "io/scenario/load_timetable.hpp"
#include "io/scenario/map_extent.hpp"
#include "io/scenario/read_trips.hpp"
#include "io/study/read_counts.hpp"
#include "io/text/times.hpp"
#include "life/life.hpp"
#include "network/compile.hpp"

namespace boulevard {
namespace {

/// Files go by their own names, unless two have the same.
void add_input(std::vector<InputDigest>& inputs, const std::filesystem::path& file, std::string digest) {
  const std::string name = file.filename().string();
  const bool taken =
      std::any_of(inputs.begin(), inputs.end(), [&](const InputDigest& input) { return input.name == name; });
  inputs.push_back({taken ? file.string() : name, std::move(digest)});
}

/// A pipe cannot be read a second time, so it gets no digest.
void add_input_file(std::vector<InputDigest>& inputs, const std::filesystem::path& file) {
  if (is_regular_file(file)) add_input(inputs, file, digest_of_file(file));
}

}  // namespace

std::string name_of(const MapSource& map) {
  return map.file.empty() ? fmt::format("town:{}", map.town_km) : map.file.filename().string();
}

StreetPlan load_plan(const MapSource& map, uint32_t threads) {
  if (map.bytes) return read_osm_bytes(*map.bytes, {map.bbox, map.driving_side, threads});
  if (!map.file.empty()) return read_osm(map.file, {map.bbox, map.driving_side, threads});
  if (map.bbox)
    throw InputError("a bbox cuts a map file, and cannot be used with a town; give town:KM its size");
  return generate_town(map.town_km, map.driving_side.value_or(Side::kRight));
}

RunParts load_parts(Scenario scenario, const Warn& warn) {
  std::vector<InputDigest> inputs;
  std::vector<Trip> trips;
  const std::string trips_name = scenario.trips_file.string();
  check_definition(scenario.run);
  check_feed(scenario.feed, scenario.map);
  if (scenario.run.open_gpu != nullptr)
    scenario.run.open_gpu();  // Refuses a missing one before any work is done.
  for (const std::filesystem::path& file : scenario.files) add_input_file(inputs, file);
  const auto read_input = [&](const std::filesystem::path& file, size_t most_mb) {
    std::string bytes = read_file(file, most_mb);
    add_input(inputs, file, digest_of_text(bytes));
    return bytes;
  };
  ZonedDemand zoned = read_zoned_demand(scenario, read_input, warn);
  if (!trips_name.empty())
    trips = parse_trips(read_input(scenario.trips_file, kLargestTripsFileMb), trips_name, warn);
  if (!scenario.counts_file.empty()) {
    scenario.counts = parse_counts(read_input(scenario.counts_file, kLargestCountsFileMb),
                                   scenario.counts_file.string(), warn);
  }

  const auto plan = std::make_shared<StreetPlan>(load_plan(scenario.map, scenario.run.threads));
  if (const auto bytes = std::exchange(scenario.map.bytes, std::nullopt)) {
    add_input(inputs, scenario.map.file, digest_of_text(*bytes));
  } else if (!scenario.map.file.empty()) {
    add_input_file(inputs, scenario.map.file);
  }
  Demand& demand = scenario.run.demand;
  const MapExtent extent(*plan);
  resolve_population(scenario, zoned, *plan, warn);
  fit_trips_to_map(trips, extent, trips_name, warn);
  for (size_t k = 0; k < demand.events.size(); ++k) {
    const std::string what = fmt::format("{}: the place of event {}", scenario.files.front().string(), k + 1);
    demand.events[k].place = unswapped(demand.events[k].place, extent, what, warn);
  }
  for (size_t k = 0; k < scenario.run.crashes.size(); ++k) {
    const std::string what = fmt::format("{}: the place of crash {}", scenario.files.front().string(), k + 1);
    scenario.run.crashes[k].place = unswapped(scenario.run.crashes[k].place, extent, what, warn);
  }
  for (Edit& edit : scenario.run.edits) fit_edit_to_map(edit, extent, warn);

  RunDefinition definition = scenario.run;
  definition.demand.trips = std::move(trips);
  definition.demand.zones = std::move(zoned.zones);
  definition.demand.matrix = std::move(zoned.matrix);
  load_timetable(scenario.feed, scenario.map, definition, has_riders(definition.demand), *plan, warn);
  if (const std::filesystem::path& feed = scenario.feed.file; !feed.empty())
    add_input(inputs, feed, gtfs::digest_of_feed(feed));

  const auto network = std::make_shared<const Network>(compile(*plan, Driver(scenario.run.threads)));
  if (!scenario.counts.empty())
    fit_counts_to_map(scenario.counts, *plan, *network, scenario.counts_file.string(), warn);
  return {std::move(scenario), std::move(inputs), plan, network, std::move(definition)};
}

Simulation begin_run(const RunParts& parts) {
  try {
    return {parts.plan, parts.network, parts.definition};
  } catch (const InputError& error) {
    // The engine knows no files. What it refuses came from a flag, which it names, or else from the scenario.
    const std::string_view message = error.what();
    const auto names_it = [&](const Edit& edit) { return message.starts_with(edit.source + ":"); };
    const std::vector<Edit>& edits = parts.definition.edits;
    if (parts.scenario.files.empty() || message.starts_with("--") ||
        std::any_of(edits.begin(), edits.end(), names_it))
      throw;
    throw InputError(fmt::format("{}: {}", parts.scenario.files.front().string(), error.what()));
  }
}

void warn_of_early_trips(const Simulation& simulation, const Warn& warn) {
  const uint32_t early = simulation.summary().trips_before_start;
  if (early == 0) return;
  warn(fmt::format("{} of the trips depart before the start, {}, and are left out", early,
                   format_time_of_day(simulation.start())));
}

void warn_of_lines(const Simulation& simulation, const Warn& warn) {
  const MatchedLines* lines = simulation.life().lines();
  if (lines == nullptr) return;
  for (const std::string& text :
       line_warnings(report_on_lines(simulation.plan(), simulation.network(), *lines)))
    warn(text);
}

LoadedRun load_run(Scenario scenario, const Warn& warn) {
  const auto began = std::chrono::steady_clock::now();
  RunParts parts = load_parts(std::move(scenario), warn);
  Simulation simulation = begin_run(parts);
  warn_of_lines(simulation, warn);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  return {std::move(parts.scenario), std::move(parts.inputs), std::move(simulation), took.count()};
}

}  // namespace boulevard
