#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace boulevard::cli {

struct Flag {
  std::string name;   ///< With its dashes.
  std::string value;  ///< How the help shows its value; empty for a switch.
  std::string help;
  std::string key;  ///< The scenario key that it overrides, if any.
  bool required = false;
};

struct Arguments;

struct Command {
  std::string name;
  std::string help;
  std::string examples;
  bool needs_input = true;
  std::vector<Flag> flags;
  int (*run)(const Arguments&) = nullptr;  ///< Gives the exit status.
  std::string second_input = {};           ///< How the help shows it, if the command takes one.
};

struct Arguments {
  const Command* command = nullptr;
  std::string input;
  std::string second_input;
  std::map<std::string, std::string> values;  ///< By the name of each flag that was given.

  bool has(const std::string& flag) const { return values.contains(flag); }
};

/// Gives nothing if it has printed the help or the version. Throws `InputError` for wrong usage.
std::optional<Arguments> parse_command_line(int argc, const char* const* argv,
                                            const std::vector<Command>& commands);

}  // namespace boulevard::cli
