#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/text/json_writer.hpp"
#include "routing/matching/matched_lines.hpp"

namespace boulevard {

/// A `MatchNote`, once for all the patterns of a line that share it.
struct LineFault {
  MatchFault fault = MatchFault::kNoRoadNear;
  std::string stop_id;
  std::string stop;
  float length_m = 0;
};

/// How one line was matched. Lengths are those of its longest pattern.
struct LineReport {
  TransitLine line;
  uint32_t patterns = 0;
  uint32_t stops = 0;
  uint32_t stops_served = 0;  ///< By at least one pattern.
  double length_km = 0;
  double with_cars_km = 0;  ///< On roads that cars use too.
  double laid_km = 0;       ///< On track that the map lacks.
  std::vector<LineFault> faults;
};

std::vector<LineReport> report_on_lines(const StreetPlan& plan, const Network& network,
                                        const MatchedLines& lines);

/// Writes an array.
void write_lines(JsonWriter& json, const std::vector<LineReport>& lines);
std::string to_text(const std::vector<LineReport>& lines);

/// A sentence for each of the first few lines that do not run as their feed says, and one for the rest.
std::vector<std::string> line_warnings(const std::vector<LineReport>& lines);

}  // namespace boulevard
