#pragma once

#include <string>

#include "routing/route_query.hpp"

namespace boulevard {

/// Its `geometry` is a GeoJSON LineString.
std::string to_json(const DrawnRoute& route);
/// The length, the time and the named streets in order.
std::string to_text(const DrawnRoute& route, TravelMode mode, const StreetPlan& plan, const Network& network);

}  // namespace boulevard
