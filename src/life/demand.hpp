#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/projection.hpp"
#include "network/agents.hpp"
#include "routing/travel_mode.hpp"

namespace boulevard {

/// The most agents in one run: trips and residents after scaling, people at events and wanderers together.
inline constexpr uint32_t kMostAgents = 20'000'000;
/// No departure or run goes past this many seconds from the first midnight: a year and a day.
inline constexpr double kLatestTimeS = 366 * 86'400.0;

struct Trip {
  std::string id;       ///< Unique. With the seed, it fixes the traveller's body, temper and pace.
  double depart_s = 0;  ///< Since the first midnight.
  TravelMode mode = TravelMode::kCar;
  AgentKind vehicle = AgentKind::kCar;  ///< Only for `TravelMode::kCar`.
  LonLat from;
  LonLat to;
};

/// People who leave one place, or make for it, as at a stadium. Each becomes a walking trip.
struct CrowdEvent {
  std::string name;  ///< Its trips are called NAME-1, NAME-2 and so on; "event1" and so on if empty.
  LonLat place;
  uint32_t people = 0;
  bool leaving = true;  ///< Otherwise they make for the place.
  double start_s = 0;   ///< Everybody sets off from this time on, within `within_s`.
  double within_s = 600;
  double radius_m = 1000;    ///< Their other ends are spread over the walkways within this distance.
  double group_share = 0.4;  ///< Of the people: those who walk as a couple or a family.
};

/// A district that a matrix or a census counts by.
struct DemandZone {
  std::string name;
  /// Outlines and holes alike: a place is in the zone if an odd number of rings hold it. A zone that is known
  /// only by its centre has one ring of one point.
  std::vector<std::vector<LonLat>> rings;
  double residents = 0;  ///< If any zone has some, they say how `Demand::population` is spread.
};

/// One cell of an origin-destination matrix.
struct MatrixCell {
  uint32_t from = 0;  ///< Indexes `Demand::zones`, like `to`.
  uint32_t to = 0;
  double trips = 0;    ///< Need not be whole.
  double start_s = 0;  ///< The trips set off from this time on, until `end_s`.
  double end_s = 0;
  TravelMode mode = TravelMode::kCar;
  AgentKind vehicle = AgentKind::kCar;  ///< Only for `TravelMode::kCar`.
};

/// A rate of daily life that is not left at its usual value. `life/population/rates.hpp` has the names.
struct RateChoice {
  std::string name;
  double value = 0;
};

/// Who goes where. The kinds combine.
struct Demand {
  std::vector<Trip> trips;  ///< In any order; the result does not depend on it.
  /// Multiplies `trips`, `population` and `matrix`. Below 1 it keeps a random share of the trips. Above 1 it
  /// adds copies, called ID#2, ID#3 and so on, that leave up to five minutes after their original.
  double scale = 1;
  std::vector<CrowdEvent> events;
  uint32_t wandering_cars = 0;
  uint32_t wandering_people = 0;
  uint32_t population = 0;  ///< Residents. Visitors from outside come on top, in proportion.
  std::vector<RateChoice> rates;
  std::vector<DemandZone> zones;
  std::vector<MatrixCell> matrix;
};

/// Throws `InputError` if there are more than `kMostAgents`, or a figure is out of range. It needs no map.
void check_demand(const Demand& demand);

}  // namespace boulevard
