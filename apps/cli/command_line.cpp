#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/error.hpp"
#include "io/formats.hpp"
#include "io/text/words.hpp"

namespace boulevard::cli {
namespace {

constexpr const char* kAboutProgram =
    "Boulevard turns an OpenStreetMap file into a city of cars and people.\n";
constexpr const char* kAboutInput =
    "A map (.osm.pbf, .osm, .osm.gz, .osm.bz2), a scenario (.toml) or town:KM";
constexpr const char* kProgramExamples =
    "  boulevard view\n"
    "  boulevard run monaco.osm.pbf --trips rush.csv --out results\n"
    "  boulevard inspect monaco.osm.pbf\n"
    "  boulevard run --help\n\n"
    "Exit status: 0 done, 2 bad input or usage, 1 anything else.";

void declare(CLI::App& program, const Command& command, Arguments& arguments) {
  CLI::App* parser = program.add_subcommand(command.name, command.help);
  parser->group("Commands")->footer("Examples:\n" + command.examples)->allow_extras();
  parser->add_option("INPUT", arguments.input, kAboutInput)->type_name("");
  if (!command.second_input.empty())
    parser->add_option(command.second_input, arguments.second_input, "Another, to set against it")
        ->type_name("");
  for (const Flag& flag : command.flags) {
    if (flag.value.empty()) {
      parser->add_flag(flag.name)->description(flag.help);
    } else {
      parser->add_option(flag.name)->description(flag.help)->type_name(flag.value)->take_last();
    }
  }
}

/// CLI11 would name a mistyped word without suggesting the right one.
void refuse_unknown_command(const std::string& word, const std::vector<Command>& commands) {
  Words names;
  for (const Command& command : commands) names.emplace_back(command.name);
  if (word.starts_with('-') || std::find(names.begin(), names.end(), word) != names.end()) return;
  const bool is_input = word.find_first_of(".:/") != std::string::npos;
  throw InputError(in_quotes(word) + " is not one of the commands " + join_words(names) +
                   (is_input ? "; try boulevard run " + printable(word) : did_you_mean(word, names)));
}

void refuse_extras(const std::vector<std::string>& extras, const Command& command) {
  Words names;
  for (const Flag& flag : command.flags) names.emplace_back(flag.name);
  for (const std::string& extra : extras) {
    if (extra == "--") continue;
    if (!extra.starts_with('-')) {
      throw InputError(in_quotes(extra) + " is one word too many: " + command.name + " takes one INPUT" +
                       (command.second_input.empty() ? "" : " and one " + command.second_input) +
                       ", and a list is written without spaces, as in 100,200");
    }
    const std::string name = extra.substr(0, extra.find('='));
    const auto by_key = std::find_if(command.flags.begin(), command.flags.end(),
                                     [&](const Flag& flag) { return "--" + flag.key == name; });
    const std::string advice = did_you_mean(by_key == command.flags.end() ? name : by_key->name, names);
    throw InputError(in_quotes(name) + " is not a flag of " + command.name +
                     (advice.empty() ? "; see boulevard " + command.name + " --help" : advice));
  }
}

void collect_flags(const CLI::App& parser, Arguments& arguments) {
  const Command& command = *arguments.command;
  const std::string see_help = "; see boulevard " + command.name + " --help";
  if (command.needs_input && arguments.input.empty())
    throw InputError(command.name + " needs an INPUT" + see_help);
  if (!command.second_input.empty() && arguments.second_input.empty())
    throw InputError(command.name + " needs a " + command.second_input + " after its INPUT" + see_help);
  for (const Flag& flag : command.flags) {
    const std::vector<std::string>& given = parser.get_option(flag.name)->results();
    if (given.empty() && flag.required)
      throw InputError(command.name + " needs " + flag.name + " " + flag.value + see_help);
    if (given.empty()) continue;
    if (given.back().starts_with("--")) throw InputError(flag.name + " needs its " + flag.value + see_help);
    arguments.values[flag.name] = given.back();
  }
}

}  // namespace

std::optional<Arguments> parse_command_line(int argc, const char* const* argv,
                                            const std::vector<Command>& commands) {
  Arguments arguments;
  CLI::App program(kAboutProgram, "boulevard");
  program.set_help_flag("-h,--help", "Print this help");
  program.set_version_flag("--version", "boulevard " + std::string(program_version()), "Print the version");
  program.require_subcommand(0, 1);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  for (const Command& command : commands) declare(program, command, arguments);
  program.footer(std::string("Examples:\n") + kProgramExamples);
  if (argc > 1) refuse_unknown_command(argv[1], commands);
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    program.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(printable(error.what()) + "; see boulevard --help");
  }
  if (program.get_subcommands().empty()) throw InputError("give a command.\n\n" + program.help());
  const CLI::App& parser = *program.get_subcommands().front();
  arguments.command = &*std::find_if(commands.begin(), commands.end(), [&](const Command& command) {
    return command.name == parser.get_name();
  });
  refuse_extras(parser.remaining(), *arguments.command);
  collect_flags(parser, arguments);
  return arguments;
}

}  // namespace boulevard::cli
