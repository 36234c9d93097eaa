#pragma once

#include <string>

#include "measure/statistics.hpp"
#include "simulation/study/readings.hpp"

/// Figures as a reader wants them: rounded, and with their units.
namespace boulevard {

/// About three significant figures, with thousands marked: "0.42", "12.4", "1,235".
std::string rounded(double value);
/// "6 min 52 s", "4.2 s", "1.3 km".
std::string amount(double value, Unit unit);
/// The same, with "+" or "−" in front unless it is zero.
std::string signed_amount(double value, Unit unit);
/// "+3.1 s to +9.4 s"
std::string interval_of(const Difference& found, Unit unit);
/// "higher", "lower" or "no clear difference".
std::string_view verdict_of(const Difference& found);
std::string percent(double share);
/// "08:30", or "08:30 on day 2".
std::string clock_time(double time_s);
/// "a, b and c"
std::string listed(const std::vector<std::string>& items);

}  // namespace boulevard
