#include <fmt/core.h>

#include <fstream>
#include <iterator>

#include "io/formats.hpp"
#include "io/scenario/rate_settings.hpp"
#include "io/scenario/scenario_file.hpp"
#include "io/text/json_writer.hpp"
#include "io/text/names.hpp"
#include "io/text/times.hpp"
#include "io/zones/period.hpp"
#include "plan/edits/edit_keys.hpp"

namespace boulevard {
namespace {

constexpr std::string_view kRunMark = "# Written by boulevard run.";

/// Relative if the two share a folder below the root, so that a project can be moved as a whole.
std::string toml_path(const std::filesystem::path& file, const std::filesystem::path& folder) {
  const auto quoted = [](const std::string& path) {
    return json_string(path.starts_with("town") || path == "none" || path.starts_with('~') ? "./" + path
                                                                                           : path);
  };
  if (folder.empty()) return quoted(file.filename().string());
  const auto full = weakly_canonical(absolute(file).parent_path()) / file.filename();
  const auto base = weakly_canonical(absolute(folder));
  const auto shared =
      std::distance(full.begin(), std::mismatch(full.begin(), full.end(), base.begin(), base.end()).first);
  return quoted((shared > 1 ? full.lexically_relative(base) : full).string());
}

std::string toml_clock(double seconds) { return json_string(format_time_of_day(ticks_of(seconds))); }
std::string toml_duration(double seconds) { return json_string(format_duration(ticks_of(seconds))); }

std::string toml_map(const MapSource& map, const std::filesystem::path& folder) {
  std::string text = fmt::format(
      "map = {}\n", map.file.empty() ? fmt::format("\"town:{}\"", map.town_km) : toml_path(map.file, folder));
  if (const auto& box = map.bbox)
    text += fmt::format("bbox = [{}, {}, {}, {}]\n", box->west, box->south, box->east, box->north);
  if (map.driving_side) text += fmt::format("driving_side = \"{}\"\n", name_of(*map.driving_side));
  return text;
}

std::string toml_feed(const FeedSource& feed, const std::filesystem::path& folder) {
  if (feed.kind == FeedSource::kUnsaid) return "";
  if (feed.kind != FeedSource::kFile)
    return feed.kind == FeedSource::kTown ? "gtfs = \"town\"\n" : "gtfs = \"none\"\n";
  return fmt::format("gtfs = {}\n", toml_path(feed.file, folder)) +
         (feed.date ? fmt::format("date = \"{}\"\n", format_date(*feed.date)) : "");
}

std::string toml_demand(const Scenario& scenario, const std::filesystem::path& folder) {
  const Demand& demand = scenario.run.demand;
  const ZoneSources& zoned = scenario.zoned;
  std::string text;
  const auto add_file = [&](std::string_view key, const std::filesystem::path& file) {
    if (!file.empty()) text += fmt::format("{} = {}\n", key, toml_path(file, folder));
  };
  add_file("trips", scenario.trips_file);
  add_file("zones", zoned.zones_file);
  if (!zoned.id_property.empty()) text += fmt::format("zone_id = {}\n", json_string(zoned.id_property));
  add_file("residents", zoned.residents_file);
  add_file("matrix", zoned.matrix_file);
  if (zoned.mode) text += fmt::format("matrix_mode = \"{}\"\n", name_of(*zoned.mode));
  if (zoned.start_s && zoned.end_s)
    text += fmt::format("matrix_period = \"{}\"\n", format_period({*zoned.start_s, *zoned.end_s}));
  if (demand.population == 0 && scenario.estimate_population) text += "population = \"auto\"\n";
  if (demand.population > 0 || scenario.population_given)
    text += fmt::format("population = {}\n", demand.population);
  if (!text.empty()) text += fmt::format("scale = {}\n", demand.scale);
  text += fmt::format("wander = [{}, {}]\n", demand.wandering_cars, demand.wandering_people);
  return demand.population > 0 || scenario.estimate_population ? text + toml_rates(demand.rates) : text;
}

std::string toml_event(const CrowdEvent& event) {
  return fmt::format(
      "\n[[event]]\nname = {}\nkind = \"{}\"\nat = [{}, {}]\npeople = {}\nstart = {}\nwithin = {}\nradius_m "
      "= {}\ngroup_share = {}\n",
      json_string(event.name), event.leaving ? "leave" : "gather", event.place.lon, event.place.lat,
      event.people, toml_clock(event.start_s), toml_duration(event.within_s), event.radius_m,
      event.group_share);
}

std::string toml_crash(const StagedCrash& crash) {
  return fmt::format("\n[[crash]]\nat = [{}, {}]\nstart = {}\n", crash.place.lon, crash.place.lat,
                     toml_clock(crash.start_s)) +
         (crash.clear_after_s ? fmt::format("clear_after = {}\n", toml_duration(*crash.clear_after_s)) : "");
}

}  // namespace

std::string to_toml(const Scenario& scenario, const std::filesystem::path& folder) {
  const RunDefinition& run = scenario.run;
  const std::string promise =
      scenario.steered ? "What a program then changed is not here, so it will run to another state hash."
                       : fmt::format("Version {} runs it again to the same state hash.", program_version());
  std::string text = fmt::format("{} {}\nformat = {}\n", kRunMark, promise, kScenarioFormat);
  text += toml_map(scenario.map, folder);
  if (!scenario.counts_file.empty())
    text += fmt::format("counts = {}\n", toml_path(scenario.counts_file, folder));
  if (run.start_s) text += fmt::format("start = {}\n", toml_clock(*run.start_s));
  if (run.duration_s) text += fmt::format("duration = {}\n", toml_duration(*run.duration_s));
  text += toml_feed(scenario.feed, folder);
  text += fmt::format("warmup = {}\nseed = {}\n\n[demand]\n", toml_duration(run.warmup_s), run.seed);
  text += toml_demand(scenario, folder);
  text += fmt::format("\n[traffic]\ninformed_share = {}\nsignals = \"{}\"\n", run.informed_share,
                      run.fixed_time_signals ? "fixed" : "actuated");
  text += fmt::format("clear_after = {}\n", toml_duration(run.clear_after_s));
  for (const StagedCrash& crash : run.crashes) text += toml_crash(crash);
  for (const CrowdEvent& event : run.demand.events) text += toml_event(event);
  for (const Edit& edit : run.edits) text += to_toml(edit);
  return text;
}

bool was_written_by_a_run(const std::filesystem::path& path) {
  std::string start(kRunMark.size(), '\0');
  std::ifstream(path).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start == kRunMark;
}

}  // namespace boulevard
