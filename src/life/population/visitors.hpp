#pragma once

#include "life/population/opportunities.hpp"

namespace boulevard {

/// The commuters, callers and through vehicles that may come on one day, numbered in that order.
uint32_t count_visitors(const Opportunities& world);

/// Appends the visitor and its activities, unless it stays away that day.
void plan_visitor(const Opportunities& world, uint32_t number, int32_t day, DayPlan& into);

}  // namespace boulevard
