#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "io/scenario/scenario.hpp"
#include "network/network.hpp"
#include "race/replay.hpp"

namespace boulevard {

/// Where a race is run.
struct Venue {
  race::Circuit circuit;
  std::shared_ptr<const StreetPlan> plan =
      std::make_shared<const StreetPlan>();  ///< These two are empty for a course.
  std::shared_ptr<const Network> network = std::make_shared<const Network>();
};

/// Whether a command's INPUT is a course file, "course:NAME", or empty for the default course.
bool names_a_course(std::string_view input);
Venue load_course(std::string_view input);
/// The map alone, with no circuit yet.
Venue load_streets(const MapSource& map, uint32_t threads);
/// Throws `InputError`, naming the map, if it has no circuit.
void find_circuit(Venue& venue, const MapSource& map);

race::Replay read_replay(const std::filesystem::path& path);

}  // namespace boulevard
