#pragma once

#include "io/osm/tags.hpp"
#include "plan/cross_section.hpp"

namespace boulevard::osm {

/// The lanes that `turn:lanes`, `bus:lanes`, `width:lanes` and their like describe, from left to right as a
/// driver sees them. `direction` is "forward", "backward", or empty for the keys that name none. Such lists
/// may hold cycle lanes, which the `lanes` count leaves out. A width that is not mapped is 0.
std::vector<Strip> read_lane_lists(const Tags& tags, std::string_view direction);

}  // namespace boulevard::osm
