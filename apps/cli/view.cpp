#include <fmt/core.h>

#include "base/isa.hpp"
#include "cli/commands.hpp"
#include "cli/viewing.hpp"
#include "io/scenario/load.hpp"
#include "io/scenario/save_edits.hpp"
#include "scene/live/city_session.hpp"

namespace boulevard::cli {
namespace {

constexpr double kEndlessShowS = 24 * 3600;

struct Show {
  live::Venue venue;
  RunDefinition definition;
  EditSaver saver;
};

Show load_show(const Scenario& scenario) {
  chosen_isa();
  const bool from_osm = !scenario.map.file.empty();
  RunParts parts = load_parts(scenario, print_warning);
  RunDefinition& run = parts.definition;
  const Demand& demand = run.demand;
  if (!run.duration_s && demand.trips.empty() && demand.events.empty() && demand.matrix.empty())
    run.duration_s = kEndlessShowS;
  const std::string title =
      from_osm ? name_of(scenario.map) : fmt::format("A town, {} km across", scenario.map.town_km);
  return {{title, from_osm, parts.plan, parts.network}, std::move(run), EditSaver(std::move(parts.scenario))};
}

int view(const Arguments& arguments) {
  const Scenario scenario = scenario_of(arguments);
  return serve(arguments, [&](SessionHost host) {
    Show show = load_show(scenario);
    const auto save = [saver = std::move(show.saver)](const std::string& name,
                                                      const std::vector<Edit>& edits) mutable {
      return saver.save(name, edits).string();
    };
    return std::make_unique<live::CitySession>(std::move(show.venue), std::move(show.definition),
                                               std::move(host), live::ScenarioKeeper{"", save});
  });
}

int publish(const Arguments& arguments) {
  Scenario scenario = scenario_of(arguments);
  scenario.run.open_gpu = nullptr;  // A browser has none.
  const std::filesystem::path folder = arguments.values.at("--out");
  server::PageFiles files = site_files_for(folder);
  const auto [venue, definition, saver] = load_show(scenario);
  // Demand that cannot be met is refused here, not in every reader's browser.
  const Simulation trial(venue.plan, venue.network, definition);
  warn_of_lines(trial, print_warning);
  write_site(folder, std::move(files),
             {venue.title, venue.from_osm, venue.plan, definition, "", saver.text_to_publish()});
  return 0;
}

/// Those of `run`, less the ones about its results, and then `own`.
std::vector<Flag> with_scenario_flags(const std::vector<Flag>& own) {
  std::vector<Flag> flags = run_command().flags;
  std::erase_if(flags, [](const Flag& flag) {
    return flag.key.empty() || flag.key == "out" || flag.key == "counts" || flag.key == "trajectories";
  });
  for (Flag& flag : flags) {
    if (flag.key == "duration") flag.help = "Default: until every trip has ended, or else 24h";
    if (flag.key == "warmup") flag.help = "Run this first part as fast as possible";
  }
  flags.insert(flags.end(), own.begin(), own.end());
  return flags;
}

}  // namespace

Command view_command() {
  return {"view",
          "Watch a map, a scenario or the built-in town live in a browser",
          "  boulevard view\n"
          "  boulevard view monaco.osm.pbf --trips rush.csv\n"
          "  boulevard view paris.osm.pbf --wander 100000,100000 --start 21:00",
          false,
          with_scenario_flags(server_flags()),
          view};
}

Command publish_command() {
  return {"publish",
          "Write a static site that runs the same scenario in the reader's browser",
          "  boulevard publish --out site\n"
          "  boulevard publish monaco.osm.pbf --trips rush.csv --out site",
          false,
          with_scenario_flags({{"--out", "DIR", "The folder to write", "", true}}),
          publish};
}

}  // namespace boulevard::cli
