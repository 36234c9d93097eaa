#include "routing/transit/processions.hpp"

#include <algorithm>

namespace boulevard {
namespace {

std::vector<Procession::Halt> halts_of_part(const Pattern& pattern, const MatchedPattern& matched,
                                            uint32_t part, const MatchedLines& lines) {
  std::vector<Procession::Halt> halts;
  for (uint32_t k = 0; k < pattern.calls.size(); ++k) {
    const Call& call = pattern.calls[k];
    if (matched.halts[k].part == part && lines.waiting[call.stop].walkway)
      halts.push_back({call.stop, k, call.boards, call.alights});
  }
  return halts;
}

bool can_follow(const Timetable& timetable, const Procession& procession, RunId run) {
  const RunId last = procession.members.back().run;
  return std::all_of(procession.halts.begin(), procession.halts.end(), [&](const Procession::Halt& halt) {
    return timetable.arrive_s(run, halt.call) >= timetable.arrive_s(last, halt.call) &&
           timetable.depart_s(run, halt.call) >= timetable.depart_s(last, halt.call);
  });
}

}  // namespace

Processions form_processions(const Timetable& timetable, const MatchedLines& lines) {
  Table<std::vector<RunId>> runs(timetable.patterns.size());
  for (const RunId run : IdRange<RunId>{0, timetable.runs.count()})
    runs[timetable.runs[run].pattern].push_back(run);
  Processions formed;
  Table<Procession>& all = formed.all;
  for (const PatternId id : IdRange<PatternId>{0, timetable.patterns.count()}) {
    for (uint32_t part = 0; part < lines.patterns[id].parts.size(); ++part) {
      const std::vector<Procession::Halt> halts =
          halts_of_part(timetable.patterns[id], lines.patterns[id], part, lines);
      if (halts.size() < 2) continue;
      const uint32_t first = all.count();
      for (const RunId run : runs[id]) {
        uint32_t joined = first;
        while (joined < all.count() && !can_follow(timetable, all[joined], run)) ++joined;
        if (joined == all.count()) all.push_back({timetable.patterns[id].line, halts, {}});
        all[joined].members.push_back({run, timetable.runs[run].start_s, timetable.runs[run].first_time});
      }
    }
  }
  formed.boardings.resize(timetable.stops.size());
  for (uint32_t k = 0; k < all.count(); ++k) {
    for (uint32_t halt = 0; halt + 1 < all[k].halts.size(); ++halt) {
      if (all[k].halts[halt].boards) formed.boardings[all[k].halts[halt].stop].push_back({k, halt});
    }
  }
  return formed;
}

}  // namespace boulevard
