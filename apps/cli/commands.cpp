#include "cli/commands.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "io/scenario/scenario_file.hpp"
#include "io/scenario/settings.hpp"
#include "io/text/values.hpp"

namespace boulevard::cli {

std::vector<Flag> with_common_flags(std::vector<Flag> flags) {
  flags.push_back({"--bbox", "W,S,E,N", "Keep only this part of the map, in degrees", "bbox"});
  flags.push_back({"--driving-side", "left|right", "Default: inferred from the map", "driving_side"});
  flags.push_back({"--threads", "N", "Default: every core. No result depends on it", "threads"});
  flags.push_back({"--json", "", "Print one JSON object instead of text", ""});
  return flags;
}

std::vector<Flag> with_city_flags(std::vector<Flag> flags) {
  flags.push_back({"--gtfs", "FILE", "A timetable: a GTFS zip or folder, or town, or none", "gtfs"});
  flags.push_back({"--date", "YYYY-MM-DD", "The feed's day. Default: a busy weekday", "date"});
  return with_common_flags(std::move(flags));
}

Scenario scenario_of(const Arguments& arguments) {
  Scenario scenario = scenario_of_input(arguments.input);
  for (const Flag& flag : arguments.command->flags) {
    if (flag.key.empty() || !arguments.has(flag.name)) continue;
    in_context([&] { return flag.name; },
               [&] { apply_setting(scenario, flag.key, arguments.values.at(flag.name)); });
  }
  return scenario;
}

void print_result(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
  throw std::system_error(errno, std::generic_category(), "standard output cannot be written");
}

void print_warning(const std::string& text) {
  std::fprintf(stderr, "warning: %s\n", printable(text).c_str());
}

}  // namespace boulevard::cli
