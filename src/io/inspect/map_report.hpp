#pragma once

#include <cstdint>
#include <string>

#include "io/inspect/line_report.hpp"
#include "io/inspect/places_report.hpp"
#include "io/inspect/reach.hpp"

namespace boulevard {

/// What `inspect` says of a whole map.
struct MapReport {
  uint32_t junctions = 0;  ///< Where three or more streets meet.
  uint32_t signal_junctions = 0;
  uint32_t crossings = 0;
  uint32_t buildings = 0;
  double lane_km = 0;
  double sidewalk_km = 0;
  double footway_km = 0;
  Unreachable unreachable;
  Side driving_side = Side::kRight;
  std::string country;
  std::string projection;
  Warnings warnings;
  std::vector<LineReport> lines;         ///< Of a timetable, if there is one.
  const PlacesSurvey* survey = nullptr;  ///< Borrowed, if there is one.
};

MapReport report_on_map(const StreetPlan& plan, const Network& network, const PlacesSurvey* survey = nullptr);

/// With `links`, examples are addresses on openstreetmap.org; without, they are such as "way/12".
std::string to_json(const MapReport& report, bool links);
std::string to_text(const MapReport& report, bool links);

}  // namespace boulevard
