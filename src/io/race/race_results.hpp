#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/results/trajectory_file.hpp"
#include "race/replay.hpp"

namespace boulevard {

std::string to_json(const race::Race& race);
std::string to_text(const race::Race& race);

/// The files of one race.
class RaceFolder {
 public:
  /// Throws `InputError` if the results cannot be written there. `trajectory_ticks` is 0 for none.
  RaceFolder(const std::filesystem::path& folder, Tick trajectory_ticks);

  /// After every frame.
  void add_frame(const race::Race& race);
  void write(const race::Recorder& recorder);

 private:
  std::filesystem::path folder_;
  uint32_t trajectory_frames_;
  std::optional<TrajectoryFile> trajectories_;
};

}  // namespace boulevard
