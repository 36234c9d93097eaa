#pragma once

#include <string_view>

#include "base/span.hpp"

namespace boulevard::osm {

/// Just enough towns that the nearest of them is in the right country: many along borders and few inland.
/// Each line is a country's code, then longitudes and latitudes in turn.
Span<const std::string_view> anchor_towns();

}  // namespace boulevard::osm
