#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/span.hpp"
#include "base/vec2.hpp"

namespace boulevard {

using StopId = Id<struct StopTag>;
using LineId = Id<struct LineTag>;
using PatternId = Id<struct PatternTag>;
using RunId = Id<struct RunTag>;

inline constexpr int32_t kSecondsPerDay = 86'400;

enum class LineKind : uint8_t { kBus, kTram, kMetro, kTrain };

/// As files spell it.
constexpr const char* name_of(LineKind kind) {
  if (kind == LineKind::kBus) return "bus";
  if (kind == LineKind::kTram) return "tram";
  return kind == LineKind::kMetro ? "metro" : "train";
}

/// A pole or a platform, on the map.
struct TransitStop {
  std::string id;
  std::string name;
  Vec2 at;
  uint32_t station = kNoIndex;  ///< Equal for the platforms of one station. It indexes nothing.
};

struct TransitLine {
  std::string id;
  std::string name;       ///< What is written on the vehicle, such as "27". Never empty.
  std::string long_name;  ///< May be empty.
  LineKind kind = LineKind::kBus;
  uint32_t colour = 0;  ///< 0xRRGGBB.
};

/// One of a pattern's halts.
struct Call {
  StopId stop;
  float shape_m = 0;    ///< Where the stop lies along the pattern's shape. It never falls from call to call.
  bool boards = true;   ///< People may get on.
  bool alights = true;  ///< People may get off.
};

/// The stops that some runs of a line share, in order. A stop may come twice, but not twice in a row. A trip
/// that leaves the map and comes back is two runs, of two patterns.
struct Pattern {
  LineId line;
  std::string destination;  ///< As the vehicle shows it; it may lie beyond the map.
  std::vector<Call> calls;  ///< At least two, or one if it enters or leaves the map.
  /// At least two points. It runs from the first stop to the last, and on to the side of the box round the
  /// map's nodes (or to the next stop, if that is nearer) at an end that enters or leaves.
  std::vector<Vec2> shape;
  bool drawn = false;   ///< The shape is the feed's own, and not straight lines from stop to stop.
  bool enters = false;  ///< It comes from a stop beyond the map.
  bool leaves = false;  ///< It goes on to one.
};

/// In seconds from a run's `start_s`. Neither time ever falls from call to call, but they may stay equal.
struct CallTime {
  int32_t arrive_s = 0;
  int32_t depart_s = 0;
};

/// One vehicle's journey through a pattern.
struct TransitRun {
  std::string name;  ///< Unique: the trip's id, and what tells its repeats apart.
  PatternId pattern;
  /// When it is due at the start of the shape, in seconds since the first midnight. It is negative for one of
  /// yesterday's that is still under way then.
  int32_t start_s = 0;
  int32_t end_s = 0;        ///< Likewise at the end of the shape.
  uint32_t first_time = 0;  ///< In `Timetable::times`, which has one for each call. Runs may share them.
};

/// A rule of the feed for changing vehicles, which may be at one stop.
struct Transfer {
  StopId from;
  StopId to;
  int32_t least_s = 0;
  bool forbidden = false;
};

/// The public transport of a map, over whole service days. Everything in it has a run.
struct Timetable {
  Table<TransitStop> stops;
  Table<TransitLine> lines;
  Table<Pattern> patterns;
  Table<TransitRun> runs;  ///< In order of `start_s`.
  Table<CallTime> times;
  Table<Transfer> transfers;  ///< In order of `from` and `to`, each pair once.
  std::string date;           ///< Of the first midnight, as YYYY-MM-DD; empty if it came from no feed.

  bool empty() const { return runs.empty(); }
  const Pattern& pattern_of(RunId run) const { return patterns[runs[run].pattern]; }
  const TransitLine& line_of(RunId run) const { return lines[pattern_of(run).line]; }
  /// In seconds since the first midnight.
  int32_t arrive_s(RunId run, uint32_t call) const {
    return runs[run].start_s + times[runs[run].first_time + call].arrive_s;
  }
  int32_t depart_s(RunId run, uint32_t call) const {
    return runs[run].start_s + times[runs[run].first_time + call].depart_s;
  }
};

}  // namespace boulevard
