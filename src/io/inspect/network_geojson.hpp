#pragma once

#include <filesystem>

#include "io/inspect/places_report.hpp"
#include "plan/street_plan.hpp"
#include "routing/matching/matched_lines.hpp"

namespace boulevard {

/// Writes every surface of the city as a polygon, in an order that paints well on one level.
void write_network_geojson(const std::filesystem::path& path, const StreetPlan& plan, const Network& network,
                           const PlacesSurvey& survey = {}, const MatchedLines* lines = nullptr);

}  // namespace boulevard
