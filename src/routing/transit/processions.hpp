#pragma once

#include <vector>

#include "routing/matching/matched_lines.hpp"

namespace boulevard {

/// Runs that make the same halts, none overtaking another: what RAPTOR calls a route. So the first that can
/// be caught is also the first to arrive anywhere.
struct Procession {
  struct Halt {
    StopId stop;
    uint32_t call = 0;  ///< Of the pattern.
    bool boards = true;
    bool alights = true;
  };
  struct Member {
    RunId run;
    int32_t start_s = 0;  ///< These two are the run's, kept at hand.
    uint32_t first_time = 0;
  };

  LineId line;
  std::vector<Halt> halts;  ///< Those of one part of the pattern that people can reach.
  std::vector<Member> members;
};

struct Processions {
  struct Boarding {
    uint32_t procession = 0;
    uint32_t halt = 0;
  };

  Table<Procession> all;
  Table<std::vector<Boarding>> boardings;  ///< By stop.
};

Processions form_processions(const Timetable& timetable, const MatchedLines& lines);

}  // namespace boulevard
