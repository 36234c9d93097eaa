#include "plan/town.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "plan/town/layout.hpp"
#include "plan/town/parts.hpp"

namespace boulevard {

StreetPlan generate_town(double km_across, Side driving_side) {
  const bool within_limits = km_across >= kSmallestTownKm && km_across <= kLargestTownKm;
  if (!within_limits) {
    throw InputError(fmt::format("town:{:g}: a town is from {:g} to {:g} km across; try town:{:g}", km_across,
                                 kSmallestTownKm, kLargestTownKm, kDefaultTownKm));
  }
  const town::Layout layout(km_across * 1000);
  PlanBuilder builder(driving_side);
  town::lay_streets(layout, builder);
  town::fill_blocks(layout, builder);
  return builder.take();
}

}  // namespace boulevard
