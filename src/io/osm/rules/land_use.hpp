#pragma once

#include <optional>

#include "io/osm/tags.hpp"
#include "plan/street_plan.hpp"

namespace boulevard::osm {

/// One that stands above the ground today.
bool is_building(const Tags& tags);

/// Whether a value of `building` names a shed or the like.
bool is_outbuilding(std::string_view kind);

/// From a building's own tags.
BuildingUse building_use(const Tags& tags);
/// What a shop, an office, a school's grounds or a zone suggests of the buildings that hold it or stand in
/// it.
BuildingUse place_use(const Tags& tags);

std::optional<float> mapped_height_m(const Tags& tags);
float default_height_m(const Tags& tags, double footprint_m2);

/// For a closed way, `area=yes` tells a square from a street that runs in a loop.
std::optional<AreaKind> area_kind(const Tags& tags, bool multipolygon);

}  // namespace boulevard::osm
