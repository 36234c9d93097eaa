#pragma once

#include "io/text/geojson_writer.hpp"
#include "routing/matching/matched_lines.hpp"

namespace boulevard {

/// Writes the way of each pattern, where its vehicles halt, and where people wait, all as polygons.
void write_line_features(GeoJsonWriter& out, const StreetPlan& plan, const Network& network,
                         const MatchedLines& lines);

}  // namespace boulevard
