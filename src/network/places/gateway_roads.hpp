#pragma once

#include "network/places/doors.hpp"

namespace boulevard::siting {

Table<GatewayRoads> tie_gateways(const Network& network, const Table<Gateway>& gateways);

}  // namespace boulevard::siting
