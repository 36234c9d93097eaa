#pragma once

#include "io/osm/rules/access.hpp"
#include "io/osm/rules/setting.hpp"

namespace boulevard::osm {

/// The lanes of a way that some motor vehicle may use, with any centre turn lane and any cycle lanes between
/// them, in the order of a cross-section. There is at least one lane. A width that is not mapped is 0.
CrossSection read_lanes(const Tags& tags, const Access& access, const Setting& setting,
                        const Reporter& report);

}  // namespace boulevard::osm
