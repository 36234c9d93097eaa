#pragma once

#include <string>
#include <string_view>

#include "plan/street_plan.hpp"

namespace boulevard::osm {

/// What holds in a country where the map does not say. These are common values, not a statement of law.
struct Country {
  std::string code;  ///< ISO 3166-1 alpha-2.
  Side driving_side = Side::kRight;
  DefaultPriority priority = DefaultPriority::kFromTheRight;
  float urban_kmh = 50;
  float rural_kmh = 90;
  float expressway_kmh = 100;
  float motorway_kmh = 120;
  float living_street_kmh = 20;
  bool wide_lanes = false;
  bool walks_on_trunks = true;
  bool walks_on_cycleways = false;
  bool residential_sidewalks = true;  ///< Whether a side street usually has them.
};

/// The code may be in either case. An unknown one gives the defaults.
Country country_with_code(std::string_view code);

/// The country of the nearest listed town.
std::string country_code_at(LonLat place);

/// Whether a place is in a country or may be within a few tens of kilometres of it.
bool is_near_country(LonLat place, std::string_view code);

}  // namespace boulevard::osm
