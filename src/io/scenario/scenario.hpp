#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/osm/read_osm.hpp"
#include "plan/town.hpp"
#include "simulation/run_definition.hpp"

namespace boulevard {

/// Receives one sentence about something that was guessed or passed over.
using Warn = std::function<void(const std::string&)>;

struct MapSource {
  std::filesystem::path file;  ///< Empty for a generated town.
  double town_km = kDefaultTownKm;
  std::optional<BoundingBox> bbox;
  std::optional<Side> driving_side;
};

/// All that flags and scenario files say, before any map or trips file is read.
struct Scenario {
  MapSource map;
  std::filesystem::path trips_file;
  bool wander_given = false;  ///< Even as 0,0.
  RunDefinition run;          ///< Without the trips.

  std::filesystem::path out;
  Tick trajectory_ticks = 0;                 ///< 0 for none.
  std::vector<std::filesystem::path> files;  ///< The scenario files that it was read from.
};

}  // namespace boulevard
