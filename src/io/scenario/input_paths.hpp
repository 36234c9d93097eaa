#pragma once

#include <filesystem>
#include <vector>

#include "io/scenario/scenario.hpp"

namespace boulevard {

/// Points to the map, timetable, demand and counts that a scenario has files for. They are const if it is.
template <class AnyScenario>
auto input_paths_of(AnyScenario& scenario) {
  std::vector paths = {&scenario.map.file,
                       &scenario.feed.file,
                       &scenario.trips_file,
                       &scenario.counts_file,
                       &scenario.zoned.zones_file,
                       &scenario.zoned.matrix_file,
                       &scenario.zoned.residents_file};
  std::erase_if(paths, [](const std::filesystem::path* path) { return path->empty(); });
  return paths;
}

}  // namespace boulevard
