#include "io/scenario/map_extent.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "io/text/words.hpp"

namespace boulevard {
namespace {

constexpr double kExtentMarginM = 500;  ///< More than the distance over which an end snaps to a street.

Vec2 degrees_from(LonLat origin, LonLat place) {
  return {std::remainder(place.lon - origin.lon, 360), place.lat - origin.lat};
}

void widen_box(Vec2& least, Vec2& most, Vec2 point) {
  least = {std::min(least.x, point.x), std::min(least.y, point.y)};
  most = {std::max(most.x, point.x), std::max(most.y, point.y)};
}

/// Gives whether it swapped them.
bool unswap_if_most_are(std::vector<Trip>& trips, LonLat Trip::*end, const MapExtent& extent) {
  const auto on_map =
      std::count_if(trips.begin(), trips.end(), [&](const Trip& trip) { return extent.holds(trip.*end); });
  const auto swapped = std::count_if(trips.begin(), trips.end(),
                                     [&](const Trip& trip) { return extent.looks_swapped(trip.*end); });
  if (swapped <= on_map) return false;
  for (Trip& trip : trips) std::swap((trip.*end).lon, (trip.*end).lat);
  return true;
}

}  // namespace

MapExtent::MapExtent(const StreetPlan& plan) : origin_(plan.projection.origin) {
  Vec2 least_m = plan.nodes.empty() ? Vec2{} : plan.nodes.front().at;
  Vec2 most_m = least_m;
  for (const PlanNode& node : plan.nodes) widen_box(least_m, most_m, node.at);
  least_ = most_ = degrees_from(origin_, plan.projection.to_lon_lat(least_m));
  // Parallels curve in the plane, so a side's middle can lie farther out than its ends.
  for (const double x : {least_m.x - kExtentMarginM, (least_m.x + most_m.x) / 2, most_m.x + kExtentMarginM}) {
    for (const double y : {least_m.y - kExtentMarginM, most_m.y + kExtentMarginM}) {
      widen_box(least_, most_, degrees_from(origin_, plan.projection.to_lon_lat({x, y})));
    }
  }
}

bool MapExtent::holds(LonLat place) const {
  const Vec2 at = degrees_from(origin_, place);
  return at.x >= least_.x && at.x <= most_.x && at.y >= least_.y && at.y <= most_.y;
}

std::string MapExtent::describe() const {
  return fmt::format("longitudes {:.3f} to {:.3f} and latitudes {:.3f} to {:.3f}",
                     std::remainder(origin_.lon + least_.x, 360), std::remainder(origin_.lon + most_.x, 360),
                     origin_.lat + least_.y, origin_.lat + most_.y);
}

LonLat unswapped(LonLat place, const MapExtent& extent, const std::string& what, const Warn& warn) {
  if (extent.holds(place)) return place;
  if (!extent.looks_swapped(place)) {
    throw InputError(fmt::format("{} {},{} is off the map, which covers {}", what, place.lon, place.lat,
                                 extent.describe()));
  }
  warn(fmt::format("{} has its latitude and longitude swapped, and was read as {},{}", what, place.lat,
                   place.lon));
  return {place.lat, place.lon};
}

void fit_trips_to_map(std::vector<Trip>& trips, const MapExtent& extent, const std::string& file_name,
                      const Warn& warn) {
  Words swapped;
  if (unswap_if_most_are(trips, &Trip::from, extent)) swapped.emplace_back("from_lon and from_lat");
  if (unswap_if_most_are(trips, &Trip::to, extent)) swapped.emplace_back("to_lon and to_lat");
  if (!swapped.empty()) {
    warn(fmt::format("{}: latitude and longitude are swapped ({}), and were read the other way round",
                     file_name, join_words(swapped)));
  }
  const auto is_stray = [&](const Trip& trip) {
    return extent.looks_swapped(trip.from) || extent.looks_swapped(trip.to);
  };
  if (const auto stray = std::find_if(trips.begin(), trips.end(), is_stray); stray != trips.end()) {
    warn(
        fmt::format("{}: latitude and longitude look swapped in {} of the trips, which will have no route; "
                    "the first is {}",
                    file_name, std::count_if(stray, trips.end(), is_stray), in_quotes(stray->id)));
  }
  const auto touches_map = [&](const Trip& trip) { return extent.holds(trip.from) || extent.holds(trip.to); };
  if (!trips.empty() && std::none_of(trips.begin(), trips.end(), touches_map)) {
    warn(fmt::format("{}: no trip lies on the map, which covers {}; the first starts at {},{}", file_name,
                     extent.describe(), trips.front().from.lon, trips.front().from.lat));
  }
}

}  // namespace boulevard
