#pragma once

#include "io/osm/rules/access.hpp"
#include "io/osm/rules/setting.hpp"

namespace boulevard::osm {

inline constexpr float kNarrowestLaneM = 2.6F;  ///< A lorry is 2.5 m wide.

/// All that lies between the sidewalks, with widths: lanes, cycle lanes, parking and shoulders.
CrossSection read_carriageway(const Tags& tags, const Access& access, const Setting& setting,
                              const Reporter& report);

/// The value of `KEY:SIDE:DETAIL`, or else of the same for both sides. `detail` may be empty.
std::string_view side_value(const Tags& tags, std::string_view key, Side side, std::string_view detail = {});

/// A length from a tag, brought within bounds.
float width_or(std::string_view value, float default_m, float least_m, float most_m);

}  // namespace boulevard::osm
