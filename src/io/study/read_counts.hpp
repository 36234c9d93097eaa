#pragma once

#include <string>
#include <vector>

#include "io/scenario/scenario.hpp"
#include "simulation/study/count_check.hpp"

namespace boulevard {

inline constexpr size_t kLargestCountsFileMb = 64;

/// Reads a table of traffic counts; see docs/studies.md. Throws `InputError`, naming the file, line and
/// cause.
std::vector<TrafficCount> parse_counts(std::string bytes, const std::string& file_name, const Warn& warn);

/// Exchanges swapped longitudes and latitudes, and warns of counts that are off the map's streets. Throws
/// `InputError` if all are.
void fit_counts_to_map(std::vector<TrafficCount>& counts, const StreetPlan& plan, const Network& network,
                       const std::string& file_name, const Warn& warn);

}  // namespace boulevard
