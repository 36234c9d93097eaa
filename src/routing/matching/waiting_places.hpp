#pragma once

#include "routing/matching/matched_lines.hpp"

namespace boulevard {

/// Sets `lines.waiting` from the halts.
void find_waiting_places(const StreetPlan& plan, const Network& network, MatchedLines& lines);

}  // namespace boulevard
