#pragma once

#include "life/population/opportunities.hpp"

namespace boulevard {

/// By household: what its chances of a car are multiplied by, from 1 in open country towards 0 where people
/// live crowded. `scale` is `Demand::scale`, which adds people like those there are and so crowds nobody.
Table<float> car_keeping_of(const Table<Household>& households, const Opportunities& world, double scale);

}  // namespace boulevard
