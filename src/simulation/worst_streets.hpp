#pragma once

#include <vector>

#include "network/messages.hpp"
#include "network/network.hpp"
#include "simulation/summary.hpp"

namespace boulevard {

/// The few streets with the most vehicles standing on them or held at their kerbs. `held` names a road once
/// for each such vehicle.
std::vector<WorstStreet> worst_streets(const Network& network, Span<const RoadSample> samples,
                                       const std::vector<RoadId>& held);

}  // namespace boulevard
