#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/scenario/scenario.hpp"

namespace boulevard {

/// The scenario that a command's INPUT stands for: a scenario file, a map, "town:KM", or if empty the town.
Scenario scenario_of_input(std::string_view input);

Scenario read_scenario(const std::filesystem::path& path);

/// The scenario as a file to be kept in `folder`. It holds all that the result depends on, and nothing else.
/// With no folder, it names other files by their bare names.
std::string to_toml(const Scenario& scenario, const std::filesystem::path& folder);

/// Whether the file came from `to_toml`, so that nobody's work is lost if it is replaced.
bool was_written_by_a_run(const std::filesystem::path& path);

}  // namespace boulevard
