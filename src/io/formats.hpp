#pragma once

#include <string_view>

namespace boulevard {

/// The version of what users store and script against. It rises only when an old reader would go wrong; new
/// keys, columns and values leave it alone. The CSV files of a run are covered by that of its summary.
inline constexpr int kScenarioFormat = 1;
inline constexpr int kResultFormat = 1;
inline constexpr int kStudyFormat = 1;  ///< compare.json, and the CSV files beside it.

std::string_view program_version();

}  // namespace boulevard
