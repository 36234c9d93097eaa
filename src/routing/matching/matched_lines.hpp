#pragma once

#include <cstdint>
#include <vector>

#include "base/driver.hpp"
#include "network/network.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

/// Where a pattern's vehicles stand for one of its calls.
struct MatchedHalt {
  uint32_t part = kNoIndex;  ///< In `MatchedPattern::parts`; none if the call is not served.
  uint32_t step = 0;         ///< In that part's route.
  float front_m = 0;         ///< Where the vehicle's front stands, along that step's road.
  float route_m = 0;         ///< The same from the part's start, turns included. It rises from halt to halt.

  bool served() const { return part != kNoIndex; }
};

/// A stretch of a pattern that can be driven without a break. Nobody rides from one part to the next.
struct PatternPart {
  /// Each road leads to the next by a movement that is open to the line's mode. `start_m` and `end_m` are
  /// places of the vehicle's front: at the first and last halts, unless it comes from or goes on to the edge
  /// of the map.
  Route route;
  uint32_t first_call = 0;  ///< The first and last that it serves. They may be the same.
  uint32_t last_call = 0;
};

struct MatchedPattern {
  std::vector<PatternPart> parts;  ///< In order. Usually one; none if nothing matched.
  std::vector<MatchedHalt> halts;  ///< One for each call.
};

/// Where people wait for a stop: beside the vehicle, or at a station's entrance.
struct WaitingPlace {
  WalkwayId walkway;  ///< None if no vehicle halts there, or no walkway is near. Never a crossing.
  float along_m = 0;
  Point at;
  float access_s = 0;  ///< From there to the vehicle's doors, by stairs and passages.
};

enum class MatchFault : uint8_t {
  kNoRoadNear,  ///< The call is skipped: nothing that the line may use comes near its stop.
  kOutOfReach,  ///< The call is skipped: the way to its stop is closed, or far too long.
  kGap,         ///< No way leads here from the call before, so a new part starts.
  kOffShape,    ///< The way here from the call before leaves the feed's shape, for `length_m`.
  kShortKerb,   ///< The vehicle is `length_m` longer than the road that it halts on.
  kNoWalkway,   ///< Vehicles halt, but nobody can reach them.
  kClosed,      ///< The call is skipped: an edit has closed the street by its stop.
};

struct MatchNote {
  PatternId pattern;
  uint32_t call = 0;
  MatchFault fault = MatchFault::kNoRoadNear;
  float length_m = 0;
};

/// A timetable, tied to one network.
struct MatchedLines {
  Table<MatchedPattern> patterns;  ///< By `PatternId`.
  Table<WaitingPlace> waiting;     ///< By `StopId`.
  std::vector<MatchNote> notes;    ///< In order of pattern and call.
};

constexpr Modes mode_of(LineKind kind) {
  return kind == LineKind::kBus ? kBus : kind == LineKind::kTram ? kTram : kTrain;
}

/// Matches `plan.timetable` to the network that was compiled from that plan, after `lay_tracks`. It may be
/// run again after any edit: buses then divert, and the notes say which stops they skip. The result does not
/// depend on the driver.
MatchedLines match_lines(const StreetPlan& plan, const Network& network, const Driver& driver = Driver());

}  // namespace boulevard
