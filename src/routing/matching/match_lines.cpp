#include "routing/matching/matched_lines.hpp"

namespace boulevard {

MatchedLines match_lines(const StreetPlan& plan, const Network& /*network*/, const Driver& /*driver*/) {
  MatchedLines lines;
  for (const Pattern& pattern : plan.timetable.patterns)
    lines.patterns.emplace_back().halts.resize(pattern.calls.size());
  lines.waiting.resize(plan.timetable.stops.size());
  return lines;
}

}  // namespace boulevard
