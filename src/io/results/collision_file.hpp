#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "base/projection.hpp"
#include "physics/collision_log.hpp"
#include "simulation/simulation.hpp"

namespace boulevard {

/// Writes collisions.csv. `name_of_body` gives the id that the other result files use.
void write_collisions(const std::filesystem::path& path, const std::vector<physics::Collision>& collisions,
                      const Projection& projection, const std::function<std::string(uint32_t)>& name_of_body);

/// Writes incidents.csv.
void write_incidents(const std::filesystem::path& path, const Simulation& simulation);

}  // namespace boulevard
