#pragma once

#include <memory>
#include <vector>

#include "network/compile.hpp"
#include "plan/town.hpp"
#include "routing/transit/journey_planner.hpp"

namespace boulevard {

/// Lines that exist on paper alone, with their stops on the walkways of a town 3 km across. No vehicle drives
/// them, so they can have any times.
class PaperLines {
 public:
  static const Network& network() {
    static const Network compiled = compile(generate_town(3));
    return compiled;
  }
  static Router& router() {
    static Router walking(network(), TravelMode::kWalk);
    return walking;
  }
  static RouteEnd spot(Vec2 at) { return router().snap(at, at, AgentKind::kPerson).from; }

  StopId add_stop(Vec2 at, float stairs_s = 0, uint32_t station = kNoIndex) {
    const RouteSpot place = *spot(at).begin();
    timetable->stops.push_back({"", "", at, station});
    lines->waiting.push_back({place.step.walkway(), place.along_m, to_point(at), stairs_s});
    return StopId(timetable->stops.size() - 1);
  }

  /// A line of its own, with no runs yet.
  PatternId add_pattern(const std::vector<StopId>& stops) {
    Pattern& pattern = timetable->patterns.emplace_back();
    pattern.line = LineId(timetable->lines.size());
    timetable->lines.emplace_back();
    MatchedPattern& matched = lines->patterns.emplace_back();
    matched.parts.resize(1);
    for (const StopId stop : stops) {
      matched.halts.push_back({0, 0, 0, 1000.0F * static_cast<float>(pattern.calls.size())});
      pattern.calls.push_back({stop});
    }
    return PatternId(timetable->patterns.size() - 1);
  }

  /// To be called in order of `start_s`.
  RunId add_run(PatternId pattern, int32_t start_s, int32_t between_s) {
    const auto calls = static_cast<int32_t>(timetable->patterns[pattern].calls.size());
    timetable->runs.push_back(
        {"", pattern, start_s, start_s + (calls - 1) * between_s, timetable->times.count()});
    for (int32_t k = 0; k < calls; ++k) timetable->times.push_back({k * between_s, k * between_s});
    return RunId(timetable->runs.size() - 1);
  }

  JourneyPlanner planner() const { return {network(), *timetable, lines, Driver()}; }
  PlannedJourney plan(Vec2 from, Vec2 to, int32_t depart_s) const {
    const JourneyRequest request = {spot(from), spot(to), depart_s};
    return planner().plan({&request, 1}, router(), Driver()).front();
  }

  std::shared_ptr<Timetable> timetable = std::make_shared<Timetable>();
  std::shared_ptr<MatchedLines> lines = std::make_shared<MatchedLines>();
};

inline constexpr Vec2 kSouthWest = {-1300, -1300};
inline constexpr Vec2 kSouthEast = {1300, -1300};
inline constexpr Vec2 kNorthEast = {1300, 1300};

}  // namespace boulevard
