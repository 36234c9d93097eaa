#pragma once

#include <string>
#include <vector>

#include "io/report/html.hpp"
#include "io/study/observed_run.hpp"

/// The parts that the report of a run and that of a study have in common.
namespace boulevard::report {

inline constexpr std::array<const char*, kTravelModes> kModeLabels = {"By car", "On foot",
                                                                      "By bus, tram or train"};

Html findings_section(const std::vector<std::string>& findings, const std::vector<std::string>& cautions);
Html edits_table(const std::vector<EditRecord>& edits);
Html counts_section(const ScenarioFacts& facts);
Html inputs_table(const ScenarioFacts& facts);
/// `own` are the limits of this kind of report, which come first.
Html limits_section(const ScenarioFacts& facts, std::vector<std::string> own);
/// For the caption of a map.
std::string map_credit(const ScenarioFacts& facts);

}  // namespace boulevard::report
