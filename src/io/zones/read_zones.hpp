#pragma once

#include <string>
#include <vector>

#include "io/scenario/scenario.hpp"

namespace boulevard {

/// One property of a file's features, as text. It is empty for a feature that lacks it.
struct ZoneProperty {
  std::string name;
  std::vector<std::string> values;
  bool quoted = false;  ///< Some value is a string, and not a JSON number.
};

/// The features of a GeoJSON file that are areas or points.
struct ZoneFeatures {
  std::string file_name;
  std::vector<std::vector<std::vector<LonLat>>> rings;  ///< For each feature, as in `DemandZone`.
  std::vector<ZoneProperty> properties;                 ///< A feature's own "id" counts as one.
};

/// Throws `InputError` if it is not GeoJSON in degrees, or has no area or point.
ZoneFeatures parse_zone_features(std::string bytes, const std::string& file_name, const Warn& warn);

}  // namespace boulevard
