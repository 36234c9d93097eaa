#include "life/demand.hpp"

#include <fmt/core.h>

#include "base/error.hpp"

namespace boulevard {
namespace {

/// Written so that NaN fails it.
bool within_range(double value, double low, double high) { return value >= low && value <= high; }

void check_event(const CrowdEvent& event, size_t number) {
  constexpr double kWidestRadiusM = 50'000;
  const auto require = [&](bool holds, const char* rule) {
    if (holds) return;
    throw InputError(
        fmt::format("event {}: {}", event.name.empty() ? std::to_string(number) : event.name, rule));
  };
  require(event.people > 0, "it needs at least one person");
  require(event.start_s >= 0 && within_range(event.within_s, 0, kLatestTimeS - event.start_s),
          "it must start and end within a year of the first midnight");
  require(within_range(event.radius_m, 1, kWidestRadiusM), "its radius must be from 1 m to 50 km");
  require(within_range(event.group_share, 0, 1), "the share who walk in groups must be from 0 to 1");
}

}  // namespace

void check_demand(const Demand& demand) {
  const uint64_t wanderers = uint64_t{demand.wandering_cars} + demand.wandering_people;
  if (wanderers > kMostAgents) {
    throw InputError(fmt::format("wander: {} agents are more than the limit of {} in one run; ask for fewer",
                                 wanderers, kMostAgents));
  }
  if (!within_range(demand.scale, 0, kMostAgents)) {
    throw InputError(
        fmt::format("the demand's scale is {}; it must be from 0 to {}", demand.scale, kMostAgents));
  }
  double agents = static_cast<double>(wanderers) + static_cast<double>(demand.trips.size()) * demand.scale;
  for (size_t k = 0; k < demand.events.size(); ++k) {
    check_event(demand.events[k], k + 1);
    agents += demand.events[k].people;
  }
  if (agents > kMostAgents) {
    throw InputError(fmt::format(
        "the scaled trips, events and wanderers make {:.0f} agents, more than the limit of {} in one run",
        agents, kMostAgents));
  }
  for (const Trip& trip : demand.trips) {
    if (within_range(trip.depart_s, 0, kLatestTimeS)) continue;
    throw InputError(fmt::format("trip {}: it must depart within a year of the first midnight", trip.id));
  }
}

}  // namespace boulevard
