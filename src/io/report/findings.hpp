#pragma once

#include <string>
#include <vector>

#include "io/study/study.hpp"

/// Results as plain sentences, for the report and the terminal alike.
namespace boulevard {

/// The first is the headline.
std::vector<std::string> findings_of(const Study& study);
std::vector<std::string> findings_of(const Outcome& outcome, const std::vector<Reading>& readings);

/// Reasons to doubt the findings.
std::vector<std::string> cautions_of(const Study& study);
std::vector<std::string> cautions_of(const Outcome& outcome, const ScenarioFacts& facts);

std::string count_finding(const std::vector<CountCheck>& checks);

/// A street's name, or "Way 123".
std::string label_of(const std::string& name, int64_t way);

/// Of each street, the segment whose cars changed most, where that is clear. The largest rise comes first.
std::vector<const ComparedSegment*> streets_by_change(const Comparison& comparison);

/// Of each street, the segment that scores highest, if above zero. The highest comes first.
std::vector<const SegmentOutcome*> top_streets(const Outcome& outcome, double (*score)(const StreetResult&),
                                               size_t most);

}  // namespace boulevard
