#pragma once

#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "io/scenario/scenario.hpp"

namespace boulevard::cli {

Command run_command();
Command compare_command();
Command inspect_command();
Command route_command();
Command race_command();
Command view_command();
Command publish_command();

/// The command's own flags, followed by those that every command has.
std::vector<Flag> with_common_flags(std::vector<Flag> flags);
/// Likewise, and those that choose a timetable.
std::vector<Flag> with_city_flags(std::vector<Flag> flags);

/// What INPUT stands for, with the flags laid over it.
Scenario scenario_of(const Arguments& arguments);

void print_result(const std::string& text);
void print_warning(const std::string& text);

}  // namespace boulevard::cli
