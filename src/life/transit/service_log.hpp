#pragma once

#include <cstdint>
#include <vector>

#include "base/units.hpp"
#include "plan/timetable.hpp"

namespace boulevard {

/// What happened at one call of one run.
struct HaltRecord {
  RunId run;
  uint32_t call = 0;
  Tick arrived = 0;   ///< When the doors opened.
  Tick departed = 0;  ///< When they shut.
  float delay_s = 0;  ///< Of the departure; of the arrival where the vehicle goes no farther.
  uint32_t boarded = 0;
  uint32_t alighted = 0;
  uint32_t left_behind = 0;
  uint32_t load = 0;  ///< As it left.
  uint32_t capacity = 0;
  bool skipped = false;  ///< It was diverted past the stop, and only `run`, `call` and `departed` are set.
};

struct LineTally {
  uint32_t runs = 0;  ///< That have been on the map.
  uint32_t completed = 0;
  uint32_t unmatched = 0;  ///< That fell due, and had nothing to run on.
  uint32_t diversions = 0;
};

/// A call that a run should have left by now, and has not.
struct Overdue {
  RunId run;
  uint32_t call = 0;
  float delay_s = 0;
};

/// The figures of a line, or of one of its stops.
struct HaltFigures {
  uint32_t halts = 0;
  uint32_t skipped = 0;
  uint64_t boardings = 0;
  uint64_t alightings = 0;
  uint64_t left_behind = 0;
  double mean_load = 0;
  uint32_t peak_load = 0;
  double peak_load_share = 0;  ///< Of the capacity.
  double mean_dwell_s = 0;
  /// How many delays the next three are of: the halts, and the calls that are overdue.
  uint32_t delays = 0;
  double median_delay_s = 0;
  double p90_delay_s = 0;
  double on_time_share = 0;  ///< No more than `kOnTimeS` late.
};

inline constexpr float kOnTimeS = 180;

struct LineResult {
  LineId line;
  LineTally tally;
  HaltFigures figures;
};

/// One line's calls at one stop, towards one destination.
struct StopResult {
  PatternId pattern;  ///< The first that calls there.
  StopId stop;
  HaltFigures figures;
  /// Between departures; 0 with fewer than two. The deviation nears the mean as vehicles bunch.
  double mean_headway_s = 0;
  double headway_deviation_s = 0;
};

struct ServiceResults {
  HaltFigures all;
  std::vector<LineResult> lines;  ///< Every line, in the timetable's order.
  std::vector<StopResult> stops;  ///< By line, and along each of its patterns; only those with a figure.
};

/// `halts` are in order of departure.
HaltFigures figures_of(const std::vector<HaltRecord>& halts, const std::vector<Overdue>& overdue);
ServiceResults results_of(const Timetable& timetable, const Table<LineTally>& tallies,
                          const std::vector<HaltRecord>& halts, const std::vector<Overdue>& overdue);

}  // namespace boulevard
