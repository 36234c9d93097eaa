#pragma once

#include <string>
#include <vector>

#include "io/scenario/scenario.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

/// The box of longitudes and latitudes round a map, with a margin, for telling whether places belong to it.
class MapExtent {
 public:
  explicit MapExtent(const StreetPlan& plan);

  bool holds(LonLat place) const;
  /// The place lies off the map, and would lie on it with its longitude and latitude exchanged.
  bool looks_swapped(LonLat place) const { return !holds(place) && holds({place.lat, place.lon}); }
  /// "longitudes 7.40 to 7.44 and latitudes 43.72 to 43.76"
  std::string describe() const;

 private:
  LonLat origin_;
  Vec2 least_;  ///< In degrees from the origin, so that the antimeridian is no special case.
  Vec2 most_;
};

/// Exchanges a swapped longitude and latitude and says so, naming the place as `what`. Throws `InputError` if
/// it is off the map either way.
LonLat unswapped(LonLat place, const MapExtent& extent, const std::string& what, const Warn& warn);

/// Does the same for each end of the trips where most are swapped. Warns of stray ones, and
/// if no trip touches the map.
void fit_trips_to_map(std::vector<Trip>& trips, const MapExtent& extent, const std::string& file_name,
                      const Warn& warn);

}  // namespace boulevard
