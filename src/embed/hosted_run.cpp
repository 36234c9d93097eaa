#include "embed/hosted_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/isa.hpp"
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
  return run;
}

}  // namespace

HostedRun::HostedRun(const Scenario& scenario, Warn warn)
    : warn_(std::move(warn)), run_(load_checked(scenario, warn_)), extent_(run_.simulation.plan()) {
  watch_map();
  if (!scenario.out.empty()) out_.emplace(scenario).add_frame(simulation());
}

HostedRun::HostedRun(const HostedRun& other, Warn warn)
    : warn_(std::move(warn)), run_(other.run_), extent_(other.extent_), map_changes_(other.map_changes_) {
  run_.scenario.out.clear();
  run_.scenario.trajectory_ticks = 0;
  watch_map();
}

void HostedRun::watch_map() {
  simulation().watch_edits([this](const Remap& /*unused*/) { ++map_changes_; });
}

uint64_t HostedRun::frames_in(double seconds) {
  if (!(seconds >= 0 && seconds <= kLatestTimeS))
    throw InputError(fmt::format("{} is not a number of seconds from 0 to {} days", seconds, kMostDays));
  return static_cast<uint64_t>(std::llround(seconds * physics::kFramesPerSecond));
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
}

void HostedRun::step(uint64_t frames) {
  if (time_s() + static_cast<double>(frames) * physics::kFrameS > 2 * kLatestTimeS)
    throw InputError(fmt::format("that would go past the limit of {} days", 2 * kMostDays));
  frames += simulation().frames_since_tick();
  for (uint64_t ticks = frames / Simulation::kFramesPerTick; ticks > 0; after_ticks()) {
    const uint32_t some = stride(ticks);
    simulation().tick(some);
    ticks -= some;
  }
  while (simulation().frames_since_tick() < frames % Simulation::kFramesPerTick) simulation().frame();
  if (out_ && simulation().finished()) write(std::nullopt);
}

void HostedRun::step_towards_end(uint32_t ticks) {
  if (!simulation().finished()) {
    simulation().advance(stride(ticks));
    after_ticks();
  }
  if (out_ && simulation().finished()) write(std::nullopt);
}

void HostedRun::write(const std::optional<std::filesystem::path>& folder) {
  if (!folder && run_.scenario.out.empty()) throw InputError("name the folder to write in");
  if (!folder && out_) {
    out_->write(report_on_run(run_));
    return out_.reset();
  }
  Scenario scenario = run_.scenario;
  scenario.out = folder.value_or(scenario.out);
  scenario.trajectory_ticks = 0;
  check_result_folder(scenario, warn_);
  ResultFolder(scenario).write(report_on_run(run_));
}

}  // namespace boulevard
