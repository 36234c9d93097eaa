#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "life/demand.hpp"
#include "network/network.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

/// One agent's trip, whether from a file, a matrix or an event.
struct ScheduledTrip {
  std::string name;
  uint64_t traits = 0;  ///< The lasting id, which depends on the name alone.
  Vec2 from;
  Vec2 to;
  Tick depart = 0;
  /// 0 for someone alone, 1 for the first of a group, 2 for the second and so on. A group's trips are
  /// consecutive, and differ only in who makes them.
  uint8_t place_in_group = 0;
  TravelMode mode = TravelMode::kCar;
  AgentKind kind = AgentKind::kCar;
};

/// Every trip of a run. An agent's id is its index here, and wanderers take the ids that follow.
struct Schedule {
  Table<ScheduledTrip> list;  ///< In order of departure.
  uint32_t before_start = 0;
  std::string wanderer_prefix;
};

uint64_t lasting_id(std::string_view name);

ScheduledTrip scheduled_trip(const Trip& trip, const Projection& projection);

/// Of the trips, matrix and events as given.
std::optional<double> first_departure_s(const Demand& demand);

/// Scales the trips, adds those of the matrix and the people at events, and leaves out those due before
/// `start`. Throws `InputError` for an event with no walkway near it.
Schedule make_schedule(const Demand& demand, const Network& network, const StreetPlan& plan, uint64_t seed,
                       Tick start);

}  // namespace boulevard
