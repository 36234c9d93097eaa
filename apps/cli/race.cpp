#include <fmt/core.h>

#include <optional>

#include "cli/commands.hpp"
#include "cli/viewing.hpp"
#include "io/race/load_race.hpp"
#include "io/race/race_results.hpp"
#include "io/results/result_folder.hpp"
#include "io/scenario/settings.hpp"
#include "io/text/values.hpp"
#include "scene/drive/race_session.hpp"

namespace boulevard::cli {
namespace {

/// A race that is ready to run: a replay, or one with no frames yet.
struct RaceSetup {
  Venue venue;
  race::Replay replay;
};

uint32_t count_flag(const Arguments& arguments, const std::string& flag, uint32_t usual, uint32_t least,
                    uint32_t most) {
  if (!arguments.has(flag)) return usual;
  return static_cast<uint32_t>(
      in_context([&] { return flag; }, [&] { return parse_count(arguments.values.at(flag), least, most); }));
}

void refuse_flags(const Arguments& arguments, const std::vector<std::string>& flags,
                  std::string_view reason) {
  for (const std::string& flag : flags) {
    if (arguments.has(flag)) throw InputError(fmt::format("{} cannot be used {}", flag, reason));
  }
}

RaceSetup set_up_replay(const Arguments& arguments, const Scenario& scenario) {
  refuse_flags(arguments, {"--laps", "--players", "--seed", "--response"},
               "with --replay, whose file sets it");
  // Not in one pair of braces: if the reading threw, GCC 12 would destroy the venue's members twice.
  RaceSetup setup;
  setup.replay = read_replay(arguments.values.at("--replay"));
  if (names_a_course(arguments.input)) return setup;
  setup.venue = load_streets(scenario.map, scenario.run.threads);
  if (!live::is_raced_on(setup.replay.definition, *setup.venue.plan)) {
    throw InputError(
        fmt::format("{}: was not raced on this map; leave the map out to see it on its track alone",
                    arguments.values.at("--replay")));
  }
  return setup;
}

RaceSetup set_up_race(const Arguments& arguments, const Scenario& scenario) {
  if (arguments.has("--replay")) return set_up_replay(arguments, scenario);
  RaceSetup setup;
  race::RaceDefinition& definition = setup.replay.definition;
  definition.laps = count_flag(arguments, "--laps", definition.laps, 1, race::kMostLaps);
  definition.players =
      count_flag(arguments, "--players", arguments.has("--headless") ? 0 : 1, 0, race::kMostPlayers);
  if (arguments.has("--headless") && definition.players > 0)
    throw InputError("--players needs the page to drive in; leave out --headless");
  definition.seed = scenario.run.seed;
  if (arguments.has("--response")) {
    definition.response = static_cast<physics::Response>(
        in_context([] { return "--response"; },
                   [&] {
                     return parse_choice(arguments.values.at("--response"),
                                         {race::kResponseNames.begin(), race::kResponseNames.end()});
                   }));
  }
  if (names_a_course(arguments.input)) {
    refuse_flags(arguments, {"--bbox", "--driving-side"}, "with a course; it is for maps");
    setup.venue = load_course(arguments.input);
  } else {
    setup.venue = load_streets(scenario.map, scenario.run.threads);
    find_circuit(setup.venue, scenario.map);
    definition.projection = setup.venue.plan->projection;
  }
  definition.circuit = setup.venue.circuit;
  return setup;
}

/// Runs a race to its end, or a replay to its last frame, and gives the results.
int race_headless(const Arguments& arguments, const Scenario& scenario, const race::Replay& replay) {
  const bool replaying = replay.frames > 0 || replay.definition.players > 0;
  std::optional<RaceFolder> folder;
  if (!scenario.out.empty()) folder.emplace(scenario.out, scenario.trajectory_ticks);
  race::Recorder recorder(replay.definition);
  race::Playback playback(replay);
  const race::Race& race = recorder.race();
  while (replaying ? !playback.ended(race) : !race.over()) {
    recorder.frame(playback.input(race));
    if (folder) folder->add_frame(race);
  }
  const bool strayed = replaying && !playback.agrees_with(race);
  // Results of a replay that has strayed would pass for the race's own, and might replace its file.
  if (folder && !strayed) folder->write(recorder);
  print_result(arguments.has("--json") ? to_json(race) : to_text(race));
  if (!strayed) return 0;
  print_warning(
      fmt::format("the replay recorded the hash {:016x}, so it was edited or comes from another version{}",
                  replay.state_hash, folder ? "; no files were written" : ""));
  return 1;
}

live::Venue scene_of(const Scenario& scenario, const RaceSetup& setup) {
  const race::Circuit& circuit = setup.replay.definition.circuit;
  return {circuit.name, !scenario.map.file.empty(), setup.venue.plan, setup.venue.network};
}

int publish_race(const Arguments& arguments, const Scenario& scenario) {
  refuse_flags(arguments, {"--headless", "--out", "--json", "--port", "--no-open"},
               "with --publish, which runs no race");
  const std::filesystem::path folder = arguments.values.at("--publish");
  server::PageFiles files = site_files_for(folder);
  const RaceSetup setup = set_up_race(arguments, scenario);
  const live::Venue venue = scene_of(scenario, setup);
  write_site(folder, std::move(files),
             {venue.title, venue.from_osm, venue.plan, {}, race::to_text(setup.replay)});
  return 0;
}

int run_race(const Arguments& arguments) {
  if (ascii_lower(arguments.input).ends_with(".replay"))
    throw InputError(arguments.input + ": is a replay; give it after --replay");
  Arguments of_map = arguments;
  if (names_a_course(arguments.input)) of_map.input.clear();
  Scenario scenario = scenario_of(of_map);
  // A scenario's folder is for its runs, whose files a race would replace.
  if (!arguments.has("--out")) scenario.out.clear();
  if (!arguments.has("--trajectories")) scenario.trajectory_ticks = 0;
  if (arguments.has("--publish")) return publish_race(arguments, scenario);
  if (scenario.trajectory_ticks > 0 && scenario.out.empty())
    throw InputError("--trajectories needs --out DIR, the folder to write them in");
  if (!scenario.out.empty()) check_race_folder(scenario, print_warning);
  if (arguments.has("--headless"))
    return race_headless(arguments, scenario, set_up_race(arguments, scenario).replay);
  if (arguments.has("--json"))
    throw InputError("--json needs --headless; with the page, --out DIR keeps the results");
  return serve(arguments, [&](SessionHost host) {
    const RaceSetup setup = set_up_race(arguments, scenario);
    auto session =
        std::make_unique<live::RaceSession>(scene_of(scenario, setup), setup.replay, std::move(host));
    session->on_end([&](const race::Replay& replay) {
      try {
        race_headless(arguments, scenario, replay);
      } catch (const std::exception& error) {
        print_warning(error.what());  // The page can still save the replay.
      }
    });
    return session;
  });
}

std::vector<Flag> race_flags() {
  std::vector<Flag> flags = {
      {"--laps", "N", "Default: 3", ""},
      {"--players", "0|1|2", "People at the keyboard. Default: 1, or 0 with --headless", ""},
      {"--response", "classic|impulse", "How cars collide. Default: classic", ""},
      {"--seed", "N", "For the computer drivers. Default: 1", "seed"},
      {"--replay", "FILE", "Run a saved race again", ""},
      {"--headless", "", "Run to the end at once, with no page", ""},
      {"--out", "DIR", "Write the results, collisions and replay here", "out"},
      {"--trajectories", "SECONDS", "Also write each car's place this often", "trajectories"},
      {"--publish", "DIR", "Write a static site that holds the race", ""},
  };
  for (const Flag& flag : server_flags()) flags.push_back(flag);
  return with_common_flags(std::move(flags));
}

}  // namespace

Command race_command() {
  return {
      "race",
      "Race four cars on a course, or on a circuit found in a map",
      "  boulevard race\n"
      "  boulevard race course:eight --players 2\n"
      "  boulevard race monaco.osm.pbf --laps 5 --headless --out results\n"
      "  boulevard race --replay results/race.replay\n\n"
      "INPUT may also be a .course file, or course:grand-prix (the default), course:oval or course:eight.",
      false,
      race_flags(),
      run_race};
}

}  // namespace boulevard::cli
