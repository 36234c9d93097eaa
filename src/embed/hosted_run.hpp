#pragma once

#include <memory>
#include <optional>

#include "embed/given_settings.hpp"
#include "io/results/result_folder.hpp"
#include "io/scenario/map_extent.hpp"
#include "physics/body.hpp"

namespace boulevard {

/// A run that another program steps and steers. People and vehicles go by their lasting numbers, and
/// everything that is given is checked: a function that throws `InputError` has changed nothing.
class HostedRun {
 public:
  HostedRun(const Scenario& scenario, Warn warn);
  /// The copy writes no files.
  HostedRun(const HostedRun& other, Warn warn);
  HostedRun(const HostedRun&) = delete;
  HostedRun& operator=(const HostedRun&) = delete;
  ~HostedRun() = default;

  Simulation& simulation() { return run_.simulation; }
  const Simulation& simulation() const { return run_.simulation; }
  const LoadedRun& loaded() const { return run_; }

  /// The nearest whole number of frames.
  static uint64_t frames_in(double seconds);
  /// The same, but what is rounded off counts towards the next call, so that many short times add up.
  uint64_t take_frames(double seconds);
  /// Steps even past the end. A scenario with an `out` writes its files on each tick that finishes it.
  void step(uint64_t frames);
  /// Steps by at most so many ticks, and not past the end.
  void step_towards_end(uint32_t ticks);
  double time_s() const;
  /// How often the network has been replaced.
  uint32_t map_changes() const { return map_changes_; }

  /// `table` is the text of a trips file, and `name` stands for it in messages.
  std::vector<uint32_t> add_trips(std::string table, const std::string& name);
  uint32_t add_edit(const GivenSettings& settings);
  void remove_edit(uint32_t id);
  /// With no phase, the signal runs itself again.
  void hold_signal(int64_t signal, std::optional<int64_t> phase);
  /// False for a person, a wreck, or a vehicle that is not on the street.
  bool drive(uint32_t vehicle, const physics::Controls& controls);
  void hand_back(uint32_t vehicle);

  std::vector<RoadId> roads_at(const GivenSettings& place) const;
  SignalId signal_at(const std::string& place) const;
  /// As `route --json` gives it, on the map as it is now.
  std::string route(const std::string& mode, const std::string& from, const std::string& to) const;

  /// The files of `run --out`, as the run stands. With no folder, they go to the scenario's `out`.
  void write(const std::optional<std::filesystem::path>& folder);

 private:
  void watch_map();
  AgentId agent_of(uint32_t number) const;
  LonLat place_of(const std::string& text, const char* what) const;
  /// Gives how many of the ticks may run before the next frame of trajectories.
  uint32_t stride(uint64_t ticks) const;
  void after_ticks();
  void write_if_just_finished();

  Warn warn_;
  LoadedRun run_;
  MapExtent extent_;
  std::optional<ResultFolder> out_;
  bool end_is_written_ = false;
  uint32_t map_changes_ = 0;
  double frames_owed_ = 0;  ///< From -0.5 to 0.5.
};

}  // namespace boulevard
