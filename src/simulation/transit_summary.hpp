#pragma once

#include "base/units.hpp"
#include "simulation/summary.hpp"

namespace boulevard {

class Service;

TransitSummary summarise_transit(const Service& service, Tick now);

}  // namespace boulevard
