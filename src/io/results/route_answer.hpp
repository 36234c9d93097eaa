#pragma once

#include <string>

#include "base/driver.hpp"
#include "routing/route_query.hpp"

namespace boulevard {

struct RouteQuestion {
  TravelMode mode = TravelMode::kCar;
  LonLat from;
  LonLat to;
  double depart_s = 0;  ///< For a journey by transit.
};

/// The best route or journey, for a program or for a person. Throws `InputError` if there is none.
std::string answer_route(const StreetPlan& plan, const Network& network, const RouteQuestion& question,
                         const Driver& driver, bool json);

}  // namespace boulevard
