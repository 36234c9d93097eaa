#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/report/html.hpp"

namespace boulevard::report {

// Okabe and Ito's colours, which people with any common colour blindness can tell apart.
inline constexpr const char* kMoreColour = "#d55e00";
inline constexpr const char* kLessColour = "#0072b2";
inline constexpr const char* kPlainColour = "#59636d";

struct KeyEntry {
  std::string colour;
  std::string label;
};
Html key_of_colours(const std::vector<KeyEntry>& entries);

struct ChartPoint {
  double time_s = 0;
  double value = 0;
  double margin = 0;  ///< Drawn as a band, if finite.
};

struct Series {
  KeyEntry key;
  std::vector<ChartPoint> points;  ///< In order of time.
};

/// Values by time of day, from zero. Nothing, if no series has a point above zero.
Html time_chart(std::string_view title, const std::vector<Series>& series);

struct ShareBar {
  std::string label;
  std::vector<double> amounts;  ///< One for each entry of the key.
};
Html share_bars(const std::vector<KeyEntry>& key, const std::vector<ShareBar>& bars);

/// 1, 2 or 5 times a power of ten, and no less than `least`.
double round_step(double least);

}  // namespace boulevard::report
