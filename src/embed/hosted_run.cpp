#include "embed/hosted_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/isa.hpp"
#include "io/scenario/input_paths.hpp"
#include "io/text/times.hpp"
#include "io/text/values.hpp"

/// Loading, stepping and writing.
namespace boulevard {
namespace {

LoadedRun load_checked(Scenario scenario, const Warn& warn) {
  chosen_isa();  // Refuses a mistyped BOULEVARD_ISA before any work is done.
  if (scenario.trajectory_ticks > 0 && scenario.out.empty())
    throw InputError("trajectories needs out, the folder to write them in");
  if (!scenario.out.empty()) check_result_folder(scenario, warn);
  scenario.run.in_detail |= !scenario.out.empty() || !scenario.counts_file.empty();
  LoadedRun run = load_run(std::move(scenario), warn);
  warn_of_early_trips(run.simulation, warn);
  // The host may change its working folder.
  for (std::filesystem::path* file : input_paths_of(run.scenario)) *file = absolute(*file);
  for (std::filesystem::path& file : run.scenario.files) file = absolute(file);
  if (!run.scenario.out.empty()) run.scenario.out = absolute(run.scenario.out);
  return run;
}

double exact_frames_in(double seconds) {
  if (!(seconds >= 0 && seconds <= kLatestTimeS))
    throw InputError(fmt::format("{} is not a number of seconds from 0 to {} days", seconds, kMostDays));
  return seconds * physics::kFramesPerSecond;
}

}  // namespace

HostedRun::HostedRun(const Scenario& scenario, Warn warn)
    : warn_(std::move(warn)), run_(load_checked(scenario, warn_)), extent_(run_.simulation.plan()) {
  watch_map();
  if (!scenario.out.empty()) out_.emplace(run_.scenario).add_frame(simulation());
}

HostedRun::HostedRun(const HostedRun& other, Warn warn)
    : warn_(std::move(warn)),
      run_(other.run_),
      extent_(other.extent_),
      map_changes_(other.map_changes_),
      frames_owed_(other.frames_owed_) {
  run_.scenario.out.clear();
  run_.scenario.trajectory_ticks = 0;
  watch_map();
}

void HostedRun::watch_map() {
  simulation().watch_edits([this](const Remap& /*unused*/) { ++map_changes_; });
}

uint64_t HostedRun::frames_in(double seconds) {
  return static_cast<uint64_t>(std::llround(exact_frames_in(seconds)));
}

uint64_t HostedRun::take_frames(double seconds) {
  const double due = frames_owed_ + exact_frames_in(seconds);
  const double frames = std::floor(due + 0.5);
  frames_owed_ = due - frames;
  return static_cast<uint64_t>(frames);
}

double HostedRun::time_s() const {
  return seconds_of(simulation().now()) + simulation().frames_since_tick() * physics::kFrameS;
}

uint32_t HostedRun::stride(uint64_t ticks) const {
  const Tick every = run_.scenario.trajectory_ticks;
  if (every > 0)
    ticks = std::min<uint64_t>(ticks, every - (simulation().now() - simulation().start()) % every);
  return static_cast<uint32_t>(ticks);
}

void HostedRun::after_ticks() {
  const Tick every = run_.scenario.trajectory_ticks;
  if (out_ && every > 0 && (simulation().now() - simulation().start()) % every == 0)
    out_->add_frame(simulation());
  write_if_just_finished();
}

void HostedRun::write_if_just_finished() {
  const bool finished = simulation().finished();
  if (out_ && finished && !end_is_written_) write(std::nullopt);
  end_is_written_ = finished;
}

void HostedRun::step(uint64_t frames) {
  if (time_s() + static_cast<double>(frames) * physics::kFrameS > 2 * kLatestTimeS)
    throw InputError(fmt::format("that would go past the limit of {} days", 2 * kMostDays));
  write_if_just_finished();
  frames += simulation().frames_since_tick();
  for (uint64_t ticks = frames / Simulation::kFramesPerTick; ticks > 0; after_ticks()) {
    const Tick before = simulation().now();
    if (simulation().finished()) {
      simulation().tick(stride(ticks));
    } else {
      simulation().advance(stride(ticks));
    }
    ticks -= simulation().now() - before;
  }
  while (simulation().frames_since_tick() < frames % Simulation::kFramesPerTick) simulation().frame();
}

void HostedRun::step_towards_end(uint32_t ticks) {
  write_if_just_finished();
  if (simulation().finished()) return;
  simulation().advance(stride(ticks));
  after_ticks();
}

void HostedRun::write(const std::optional<std::filesystem::path>& folder) {
  if (folder ? folder->empty() : !out_) throw InputError("name the folder to write in");
  std::error_code missing;
  if (!folder || (out_ && equivalent(*folder, run_.scenario.out, missing)))
    return out_->write(report_on_run(run_));
  Scenario scenario = run_.scenario;
  scenario.out = *folder;
  scenario.trajectory_ticks = 0;
  check_result_folder(scenario, warn_);
  ResultFolder(scenario).write(report_on_run(run_));
}

}  // namespace boulevard
