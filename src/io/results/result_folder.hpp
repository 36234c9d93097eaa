#pragma once

#include <filesystem>
#include <optional>

#include "io/results/run_report.hpp"
#include "io/results/trajectory_file.hpp"

namespace boulevard {

/// Finds out now, not after a long run, whether results can be written in `scenario.out`. Throws `InputError`
/// if they cannot, or would replace one of the scenario's inputs or a race's results.
void check_result_folder(const Scenario& scenario, const Warn& warn);

/// The same for a race, which must not replace a run's results: the two have file names in common.
void check_race_folder(const Scenario& scenario, const Warn& warn);

/// Throws `InputError` if one of the files named would take the place of an input, or cannot be a file.
void refuse_to_replace_inputs(const Scenario& scenario, const std::filesystem::path& folder,
                              std::initializer_list<const char*> results);
/// Throws `InputError` if the folder has `last_file`, which the `other` kind of results ends with.
void refuse_results_of(std::string_view other, const char* last_file, const char* shared_file,
                       const std::filesystem::path& folder);

/// The files of one run, in a folder that has been checked.
class ResultFolder {
 public:
  explicit ResultFolder(const Scenario& scenario);

  /// Adds to trajectories.csv, if the scenario asks for it.
  void add_frame(const Simulation& simulation);

  /// summary.json is removed first and written last, so a folder that has one holds the files of a single
  /// run. Only a run in detail gets a report.
  void write(const RunReport& report);

 private:
  std::filesystem::path folder_;
  std::optional<TrajectoryFile> trajectories_;
};

}  // namespace boulevard
