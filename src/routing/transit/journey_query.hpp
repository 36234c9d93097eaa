#pragma once

#include <vector>

#include "plan/street_plan.hpp"
#include "routing/transit/raptor.hpp"

namespace boulevard {

/// A walk or a ride. The time between two legs is spent on stairs and waiting.
struct JourneyLeg {
  Ride ride;    ///< With no run for a walk.
  StopId from;  ///< None for the origin, as `to` is for the destination.
  StopId to;
  int32_t depart_s = 0;
  int32_t arrive_s = 0;
  float length_m = 0;
  std::vector<LonLat> geometry;  ///< At least two points.
};

struct DrawnJourney {
  int32_t depart_s = 0;
  std::vector<JourneyLeg> legs;  ///< The first and the last are walks; there may be only the one.
};

/// The journey that a rider would plan, by the plan's timetable. Throws `InputError` with the reason if there
/// is none.
DrawnJourney find_journey(const StreetPlan& plan, const Network& network, LonLat from, LonLat to,
                          int32_t depart_s, const Driver& driver);

}  // namespace boulevard
