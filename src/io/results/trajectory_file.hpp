#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/text/csv_writer.hpp"
#include "simulation/simulation.hpp"

namespace boulevard {

/// Streams trajectories.csv, so that its size costs no memory.
class TrajectoryFile {
 public:
  explicit TrajectoryFile(const std::filesystem::path& path);

  /// Adds a row for everyone on the street now.
  void add_frame(const Simulation& simulation);
  /// `time` and `id` are ready to be cells. `pose.agent` is written as the lasting number.
  void add_row(std::string_view time, std::string_view id, const Pose& pose, const Projection& projection);
  void commit() { csv_.commit(); }

 private:
  const std::string& id_cell(const Simulation& simulation, AgentId agent);

  CsvWriter csv_;
  std::vector<std::string> id_cells_;  ///< By agent; kept for scheduled trips, whose ids are never lent.
};

}  // namespace boulevard
