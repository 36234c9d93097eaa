#pragma once

#include <filesystem>
#include <string>

#include "io/study/study.hpp"
#include "io/text/json_writer.hpp"

namespace boulevard {

/// Finds out before any run whether a study can be written in the folder. Throws `InputError` if not, or if
/// it would replace an input or the report of a run.
void check_study_folder(const std::filesystem::path& folder, const Scenario& base, const Scenario& change);

/// compare.json is removed first and written last.
void write_study(const std::filesystem::path& folder, const Study& study);

/// compare.json
std::string to_json(const Study& study);
std::string to_text(const Study& study);

// These are shared with the files of a single run.
inline constexpr const char* kReportFile = "report.html";
inline constexpr const char* kCountCheckFile = "count_check.csv";
inline constexpr const char* kCompareFile = "compare.json";
void write_count_checks(const std::filesystem::path& path, const std::vector<CountCheck>& checks);
void write_count_fit(JsonWriter& json, const std::vector<CountCheck>& checks);

}  // namespace boulevard
