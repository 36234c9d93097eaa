#pragma once

#include <cstdint>

#include "plan/street_plan.hpp"

namespace boulevard {

/// A warped grid of streets of every width, with diagonals, bends, one-way streets, dead ends, signs and
/// crossings. A car can get from every street to every other.
StreetPlan random_plan(uint64_t seed);

/// Streets thrown down anyhow: crossing without nodes, overlapping, doubling back, a few centimetres long.
StreetPlan tangled_plan(uint64_t seed);

}  // namespace boulevard
