#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "life/demand.hpp"
#include "motion/settings.hpp"
#include "plan/edits/edit.hpp"
#include "simulation/incident.hpp"

namespace boulevard {

class Gpu;

/// All that a run depends on, but for the map.
struct RunDefinition {
  uint64_t seed = 1;
  /// Seconds since the first midnight. By default the first departure, rounded down to the minute, or 08:00
  /// if there is none. Trips that were due earlier are left out.
  std::optional<double> start_s;
  /// By default, until every trip has ended or three hours after the last departure; an hour if there is no
  /// trip.
  std::optional<double> duration_s;
  /// The first part of the run, which is left out of the means and of the streets' results.
  double warmup_s = 0;
  uint32_t threads = 0;  ///< 0 asks for every core. No result depends on it.
  /// Also measures emissions, waits at crossings and near misses, which takes time and changes nothing.
  bool in_detail = false;
  /// If given, Motion runs on the GPU that it opens, such as by `cuda::open_gpu`. No result depends on it.
  std::unique_ptr<Gpu> (*open_gpu)() = nullptr;
  Demand demand;
  float informed_share = MotionSettings().informed_share;
  bool fixed_time_signals = false;
  std::vector<StagedCrash> crashes;
  double clear_after_s = kUsualClearingS;  ///< How long a wreck stays.
  std::vector<Edit> edits;                 ///< Each applies to the map as those before it leave it.
};

/// Throws `InputError` if a figure is out of range. It needs no map, so it can run before one is read.
void check_definition(const RunDefinition& definition);

}  // namespace boulevard
