#pragma once

#include <vector>

#include "plan/edits/edit.hpp"
#include "routing/matching/matched_lines.hpp"

namespace boulevard {

/// Adds each call that is served in `unedited` and not in `edited` to the record of the nearest edit that can
/// have caused it, unless some record has it already. The records are those of the edits in force.
void note_skipped_stops(const Timetable& timetable, const MatchedLines& unedited, const MatchedLines& edited,
                        const std::vector<EditRecord*>& records);

}  // namespace boulevard
