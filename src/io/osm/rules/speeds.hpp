#pragma once

#include <optional>

#include "io/osm/notices.hpp"
#include "io/osm/rules/setting.hpp"
#include "io/osm/tags.hpp"

namespace boulevard::osm {

/// Reads `50`, `30 mph`, `10 knots`, `walk`, `none`, `DE:rural` and `FR:zone30`, given in lower case. A list
/// of limits gives the lowest, and a list by lane the highest.
std::optional<float> parse_speed_kmh(std::string_view value, const Setting& setting);

/// The limit that is mapped for "forward" or "backward".
std::optional<float> tagged_speed_kmh(const Tags& tags, std::string_view direction, const Setting& setting);

float default_speed_kmh(const Tags& tags, const Setting& setting);

/// The value that names a legal default, such as `de:urban`, under whichever key holds one.
std::string_view speed_code(const Tags& tags);

}  // namespace boulevard::osm
