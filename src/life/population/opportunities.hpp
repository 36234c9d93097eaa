#pragma once

#include <array>
#include <optional>

#include "life/population/day_plan.hpp"
#include "life/population/place_chooser.hpp"
#include "life/population/rates.hpp"
#include "routing/transit/service_level.hpp"

namespace boulevard {

/// What a place is sought for.
enum class Attraction : uint8_t { kHomes, kJobs, kSchools, kColleges, kShops, kServices, kLeisure };
inline constexpr size_t kAttractions = 7;

/// What people know when they make plans: where things are, and roughly how long it takes to get there.
struct Opportunities {
  Opportunities(const Places& places, const Timetable* timetable, const Rates& its_rates, uint64_t its_seed,
                const Driver& driver);

  /// Sets the traffic across the map's edge. `motorists` are the residents, each counted by `car_keeping_of`,
  /// and `peopled` is the share of its usual traffic that the land beyond is to have.
  void reckon_outside(double motorists, double peopled);

  const PlaceChooser& chooser(Attraction attraction) const {
    return choosers[static_cast<size_t>(attraction)];
  }
  Vec2 position(Location location) const {
    return location.outside() ? gateways[location.gateway()].at : positions[location.place()];
  }
  double distance_m(Location from, Location to) const { return distance(position(from), position(to)); }

  /// From door to door. A ride must have service at both ends.
  double usual_travel_s(TravelMode mode, Location from, Location to) const;
  /// The same, for a trip made around `time_s`. None if it is too far to walk, or has no service then.
  std::optional<double> travel_s(TravelMode mode, Location from, Location to, double time_s) const;

  /// By size and distance, for someone who has a car.
  Location choose_freely(Attraction attraction, Location from, double median_km, Random& random) const;
  /// Within a walk. Where the map shows none of the kind so near, another place stands in for it.
  Location choose_on_foot(Attraction attraction, Location from, double median_km, Random& random) const;
  /// One that transit serves, if a few free choices bring up any, or else one within a walk.
  Location choose_without_car(Attraction attraction, Location from, double median_km, double time_s,
                              Random& random) const;
  /// By its traffic and its nearness. There must be one.
  Location choose_gateway(Location from, Random& random) const;

  Rates rates;
  uint64_t seed;
  Table<Vec2> positions;  ///< By `PlaceId`.
  Table<Gateway> gateways;
  std::array<PlaceChooser, kAttractions> choosers;
  Table<NearbyService> service;  ///< By `PlaceId`; empty without a timetable.
  uint32_t hours_served = 0;     ///< A bit for each hour of the day in which people count on transit.
  /// Multiplies every rate of travel across the map's edge, so that the gateways can carry it. 0 with none.
  double outside_scale = 0;
  uint32_t commuters = 0;  ///< In all, like the two below.
  uint32_t callers = 0;
  uint32_t through_vehicles = 0;
};

}  // namespace boulevard
