#pragma once

#include "io/osm/plan/draft.hpp"

namespace boulevard::osm {

/// Runs the stages below in order. Throws `InputError`, without the file's name.
StreetPlan build_plan(OsmData& data, const OsmOptions& options);

/// Centres the projection on the streets, and refuses a map that has none or is too large.
void choose_projection(Draft& draft);

/// Makes the nodes and lines, cut wherever a node is missing or the box is left.
void trace_lines(Draft& draft);

/// Finds the country and the driving side.
void choose_country(Draft& draft);

/// Turns lines into ways by their tags.
void read_ways(Draft& draft);

/// Makes one node of those that lie at one place, and drops the ways that this leaves without length.
void merge_nodes(Draft& draft);

/// Leaves one way where several run over the same nodes.
void remove_doubles(Draft& draft);

/// Gives streets their own sidewalks if the file has no footways at all, as a download of the roads alone has
/// not.
void restore_sidewalks(Draft& draft);

/// Revises what was guessed of a one-way street by the streets beside it: its width, and a sidewalk in a
/// median.
void fit_streets(Draft& draft);

/// Decides which dead ends are the map's edge, which barriers count and what kind each drawn crossing is.
void settle_nodes(Draft& draft);

/// Splits ways at via nodes and then resolves turn restrictions, after which the list of ways must stay as it
/// is.
void read_restrictions(Draft& draft);

/// Finds the ways into metro and railway stations.
void read_station_entrances(Draft& draft);

void read_buildings_and_areas(Draft& draft);

/// Points of interest, land use, entrances, car parks and rules for the kerb.
void read_land(Draft& draft);

}  // namespace boulevard::osm
