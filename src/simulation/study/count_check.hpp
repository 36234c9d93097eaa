#pragma once

#include <optional>
#include <string>
#include <vector>

#include "measure/street_results.hpp"
#include "network/network.hpp"
#include "simulation/study/traffic_count.hpp"

/// Sets the traffic that was counted in the street beside the model's.
namespace boulevard {

struct CountCheck {
  TrafficCount count;
  StreetId street;  ///< None if the place is not on the map.
  std::string street_name;
  /// None unless the run measured at least half of the period.
  std::optional<double> modelled_per_hour;

  double observed_per_hour() const { return count.vehicles * 3600 / (count.end_s - count.start_s); }
};

/// The roads that a count is of: one, or the two of a street. Throws `InputError` if there is none.
std::vector<RoadId> counted_roads(const StreetPlan& plan, const Network& network, const Locator& place);

/// A period that cuts a quarter of an hour takes its share of that quarter. With `empty_after`, the streets
/// are known to stay empty after the run's end.
std::vector<CountCheck> check_counts(const std::vector<TrafficCount>& counts, const StreetPlan& plan,
                                     const Network& network, const StreetResults& results, bool empty_after);

/// Of the counts that were checked.
struct CountFit {
  uint32_t checked = 0;
  uint32_t under_5 = 0;  ///< By GEH.
  uint32_t over_10 = 0;
  double modelled_share = 0;  ///< All the modelled flow over all the observed.

  /// The usual test of a traffic model: GEH is under 5 for 85% of the counts.
  bool is_good() const { return checked > 0 && under_5 * 100 >= checked * 85; }
};
CountFit fit_of(const std::vector<CountCheck>& checks);

}  // namespace boulevard
