#pragma once

#include "network/streets/draft.hpp"

namespace boulevard::streets {

/// The way in by `arm` and out by the next arm anticlockwise, keeping right: the legs whose right-hand kerbs
/// make that stretch of the junction's outline.
std::vector<End> rim_after(const Draft& draft, End arm);

Vec2 centre_of(const Draft& draft, const Cluster& cluster);

/// The junction's surface, anticlockwise, through both ends of each arm's stop line. It is widened to take in
/// `wide_turns`: those that may swing outside the kerbs of its links.
Polyline junction_outline(const Draft& draft, const Cluster& cluster,
                          const std::vector<Polyline>& wide_turns);

}  // namespace boulevard::streets
