#include "io/results/segment_names.hpp"

#include <fmt/core.h>

#include <cmath>
#include <unordered_map>

#include "base/random.hpp"

namespace boulevard {

SegmentNames::SegmentNames(const StreetPlan& plan, const Network& network) : plan_(plan), network_(network) {
  std::unordered_map<std::string, uint32_t> uses;
  streets_.reserve(network.streets.size());
  for (const Street& street : network.streets) {
    const std::string name = fmt::format("w{}n{}", street.key_way, street.key_node);
    const uint32_t use = ++uses[name];  // A way may pass through a node twice.
    streets_.push_back(use == 1 ? name : fmt::format("{}.{}", name, use));
  }
}

std::string SegmentNames::of(WalkwayId id) const {
  const Walkway& walkway = network_.walkways[id];
  const auto line = network_.line(walkway.path);
  uint64_t digest = walkway.way ? static_cast<uint64_t>(plan_.ways[walkway.way].source_id) : 0;
  for (const PathPoint& point : {line.front(), line[line.size() / 2], line.back()}) {
    const LonLat place = plan_.projection.to_lon_lat(to_vec2(point.at));
    for (const double degrees : {place.lon, place.lat}) {
      digest = mix(digest + static_cast<uint64_t>(std::llround(degrees * 1e7)));
    }
  }
  return fmt::format("p{:012x}", digest >> 16U);
}

LonLat middle_of(const StreetPlan& plan, const Network& network, StreetId street) {
  const Path& centre = network.streets[street].centre;
  return plan.projection.to_lon_lat(to_vec2(sample(network.line(centre), centre.length_m / 2).at));
}

WayId way_of(const Network& network, const Walkway& walkway) {
  return walkway.street ? network.streets[walkway.street].way : walkway.way;
}

}  // namespace boulevard
