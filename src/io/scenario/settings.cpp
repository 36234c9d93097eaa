#include "io/scenario/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

#include "cuda/open_gpu.hpp"
#include "io/scenario/edit_settings.hpp"
#include "io/scenario/rate_settings.hpp"
#include "io/scenario/read_trips.hpp"
#include "io/text/times.hpp"
#include "io/text/values.hpp"
#include "io/zones/period.hpp"

namespace boulevard {
namespace {

constexpr int64_t kMostThreads = 1024;
constexpr double kLargestScale = 1000;
constexpr double kLargestEventRadiusM = 50'000;

struct Given {
  std::string_view text;
  const std::filesystem::path& folder;
};

uint32_t parse_agents(std::string_view text) {
  return static_cast<uint32_t>(parse_count(text, 0, kMostAgents));
}

Tick parse_positive_duration(std::string_view text) {
  const Tick ticks = parse_duration(text);
  if (ticks == 0) throw InputError(in_quotes(text) + " is shorter than one tick, 0.1 s");
  return ticks;
}

void set_map(Scenario& scenario, Given given) {
  constexpr std::string_view kPrefix = "town:";
  const std::string lower = ascii_lower(trim_spaces(given.text));
  scenario.map.file.clear();
  scenario.map.town_km = kDefaultTownKm;
  if (lower.starts_with(kPrefix)) {
    const auto km =
        try_number(std::string_view(lower).substr(kPrefix.size(), lower.rfind("km") - kPrefix.size()));
    if (!km || *km < kSmallestTownKm || *km > kLargestTownKm) {
      throw InputError(fmt::format("{} is not a town from {} to {} km across, such as town:5",
                                   in_quotes(given.text), kSmallestTownKm, kLargestTownKm));
    }
    scenario.map.town_km = *km;
  } else if (lower != "town") {
    scenario.map.file = resolve_path(given.text, given.folder);
  }
}

void set_bbox(Scenario& scenario, Given given) {
  const auto parts = split_list(given.text, "W,S,E,N");
  const BoundingBox box = {parse_degrees(parts[0]), parse_degrees(parts[1]), parse_degrees(parts[2]),
                           parse_degrees(parts[3])};
  const auto refuse = [&](std::string_view cause) {
    throw InputError(
        fmt::format("{} {}; the order is west, south, east, north", in_quotes(given.text), cause));
  };
  if (std::abs(box.south) > 90 || std::abs(box.north) > 90) refuse("has a latitude beyond 90 degrees");
  if (box.south >= box.north) refuse("does not have its south edge below its north edge");
  const bool over_antimeridian = box.west - box.east > 180;
  if (box.west >= box.east && !over_antimeridian) refuse("does not have its west edge left of its east edge");
  scenario.map.bbox = box;
}

void set_feed(Scenario& scenario, Given given) {
  const std::string lower = ascii_lower(trim_spaces(given.text));
  FeedSource& feed = scenario.feed;
  if (lower == "town" || lower == "none") {
    feed = {lower == "town" ? FeedSource::kTown : FeedSource::kNone, {}, {}};
  } else {
    feed = {FeedSource::kFile, resolve_path(given.text, given.folder), feed.date};
    // A shell completes a folder's name with a slash.
    if (!feed.file.has_filename()) feed.file = feed.file.parent_path();
  }
}

void set_wander(Scenario& scenario, Given given) {
  const auto parts = split_list(given.text, "CARS,PEOPLE");
  if (parts[1].size() == 3 && parts[1].starts_with('0')) {
    throw InputError(in_quotes(given.text) +
                     " looks like one number; give CARS,PEOPLE without thousands marks");
  }
  scenario.run.demand.wandering_cars = parse_agents(parts[0]);
  scenario.run.demand.wandering_people = parse_agents(parts[1]);
  scenario.wander_given = true;
}

void set_population(Scenario& scenario, Given given) {
  scenario.estimate_population = ascii_lower(trim_spaces(given.text)) == "auto";
  scenario.population_given = !scenario.estimate_population;
  scenario.run.demand.population = scenario.population_given ? parse_agents(given.text) : 0;
}

void set_matrix_period(Scenario& scenario, Given given) {
  const Period period = parse_period(given.text);
  scenario.zoned.start_s = period.start_s;
  scenario.zoned.end_s = period.end_s;
}

void set_device(Scenario& scenario, Given given) {
  scenario.run.open_gpu = parse_choice(given.text, {"cpu", "cuda"}) == 0 ? nullptr : &open_cuda_gpu;
}

CrowdEvent& last_event(Scenario& scenario) { return scenario.run.demand.events.back(); }

StagedCrash& last_crash(Scenario& scenario) { return scenario.run.crashes.back(); }

struct Setting {
  std::string_view key;
  void (*apply)(Scenario& s, Given g);
};

// clang-format off
constexpr std::array kSettings = {
  Setting{"map",          set_map},
  Setting{"bbox",         set_bbox},
  Setting{"driving_side", [](Scenario& s, Given g) {
    s.map.driving_side = parse_choice(g.text, {"left", "right"}) == 0 ? Side::kLeft : Side::kRight; }},
  Setting{"gtfs",         set_feed},
  Setting{"date",         [](Scenario& s, Given g) { s.feed.date = parse_date(g.text); }},
  Setting{"start",        [](Scenario& s, Given g) { s.run.start_s = parse_start_s(g.text); }},
  Setting{"duration",     [](Scenario& s, Given g) { s.run.duration_s = seconds_of(parse_duration(g.text)); }},
  Setting{"warmup",       [](Scenario& s, Given g) { s.run.warmup_s = seconds_of(parse_duration(g.text)); }},
  Setting{"seed",         [](Scenario& s, Given g) {
    s.run.seed = static_cast<uint64_t>(parse_count(g.text, 0, std::numeric_limits<int64_t>::max())); }},
  Setting{"threads",      [](Scenario& s, Given g) {
    s.run.threads = static_cast<uint32_t>(parse_count(g.text, 0, kMostThreads)); }},
  Setting{"device",       set_device},
  Setting{"counts",       [](Scenario& s, Given g) { s.counts_file = resolve_path(g.text, g.folder); }},
  Setting{"out",          [](Scenario& s, Given g) { s.out = resolve_path(g.text, g.folder); }},
  Setting{"trajectories", [](Scenario& s, Given g) { s.trajectory_ticks = parse_positive_duration(g.text); }},

  Setting{"demand.trips",  [](Scenario& s, Given g) { s.trips_file = resolve_path(g.text, g.folder); }},
  Setting{"demand.scale",  [](Scenario& s, Given g) {
    s.run.demand.scale = parse_number(g.text, 0, kLargestScale); }},
  Setting{"demand.wander", set_wander},
  Setting{"demand.population", set_population},
  Setting{"demand.zones",     [](Scenario& s, Given g) { s.zoned.zones_file = resolve_path(g.text, g.folder); }},
  Setting{"demand.zone_id",   [](Scenario& s, Given g) { s.zoned.id_property = g.text; }},
  Setting{"demand.residents", [](Scenario& s, Given g) {
    s.zoned.residents_file = resolve_path(g.text, g.folder); }},
  Setting{"demand.matrix",    [](Scenario& s, Given g) { s.zoned.matrix_file = resolve_path(g.text, g.folder); }},
  Setting{"demand.matrix_mode",   [](Scenario& s, Given g) { s.zoned.mode = parse_mode(g.text); }},
  Setting{"demand.matrix_period", set_matrix_period},

  Setting{"traffic.informed_share", [](Scenario& s, Given g) {
    s.run.informed_share = static_cast<float>(parse_share(g.text)); }},
  Setting{"traffic.signals",        [](Scenario& s, Given g) {
    s.run.fixed_time_signals = parse_choice(g.text, {"actuated", "fixed"}) == 1; }},
  Setting{"traffic.clear_after",    [](Scenario& s, Given g) {
    s.run.clear_after_s = seconds_of(parse_duration(g.text)); }},

  Setting{"crash.at",          [](Scenario& s, Given g) { last_crash(s).place = parse_lon_lat(g.text); }},
  Setting{"crash.start",       [](Scenario& s, Given g) { last_crash(s).start_s = parse_start_s(g.text); }},
  Setting{"crash.clear_after", [](Scenario& s, Given g) {
    last_crash(s).clear_after_s = seconds_of(parse_duration(g.text)); }},

  Setting{"event.name",        [](Scenario& s, Given g) { last_event(s).name = g.text; }},
  Setting{"event.kind",        [](Scenario& s, Given g) {
    last_event(s).leaving = parse_choice(g.text, {"leave", "gather"}) == 0; }},
  Setting{"event.at",          [](Scenario& s, Given g) { last_event(s).place = parse_lon_lat(g.text); }},
  Setting{"event.people",      [](Scenario& s, Given g) { last_event(s).people = parse_agents(g.text); }},
  Setting{"event.start",       [](Scenario& s, Given g) {
    last_event(s).start_s = parse_start_s(g.text); }},
  Setting{"event.within",      [](Scenario& s, Given g) {
    last_event(s).within_s = seconds_of(parse_duration(g.text)); }},
  Setting{"event.radius_m",    [](Scenario& s, Given g) {
    last_event(s).radius_m = parse_number(g.text, 1, kLargestEventRadiusM); }},
  Setting{"event.group_share", [](Scenario& s, Given g) { last_event(s).group_share = parse_share(g.text); }},
};
// clang-format on

}  // namespace

double parse_start_s(std::string_view text) {
  if (const auto number = try_number(text); number && *number > 0 && *number < 2400) {
    throw InputError(in_quotes(text) + " may be a clock time or seconds since midnight; write it like 08:30");
  }
  return seconds_of(parse_time_of_day(text));
}

Words setting_keys() {
  Words keys;
  for (const Setting& setting : kSettings) keys.push_back(setting.key);
  for (const std::string_view key : rate_keys()) keys.push_back(key);
  for (const std::string_view key : edit_keys()) keys.push_back(key);
  return keys;
}

void apply_setting(Scenario& scenario, std::string_view key, std::string_view text,
                   const std::filesystem::path& folder) {
  if (key.starts_with("population.")) return apply_rate(scenario.run.demand.rates, key, text);
  if (key.starts_with("edit.")) return apply_edit_setting(scenario.run.edits.back(), key, text);
  kSettings.at(parse_choice(key, setting_keys())).apply(scenario, {text, folder});
}

std::filesystem::path resolve_path(std::string_view text, const std::filesystem::path& folder) {
  if (trim_spaces(text).empty()) throw InputError("is empty; give a path");
  std::error_code ignored;
  if (exists(folder / text, ignored)) return folder / text;
  std::string path(trim_spaces(text));
  std::replace(path.begin(), path.end(), '\\', '/');
  const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  if (path.starts_with("~/") && home != nullptr) path.replace(0, 1, home);
  return folder / path;
}

}  // namespace boulevard
