#include "life/demand.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "life/population/rates.hpp"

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

/// Gives the trips of the matrix, before scaling.
double check_zones_and_matrix(const Demand& demand) {
  for (const DemandZone& zone : demand.zones) {
    if (!zone.rings.empty() && within_range(zone.residents, 0, kMostAgents)) continue;
    throw InputError(fmt::format("zone {}: it needs an outline or a centre, and from 0 to {} residents",
                                 zone.name, kMostAgents));
  }
  double trips = 0;
  for (const MatrixCell& cell : demand.matrix) {
    if (cell.from >= demand.zones.size() || cell.to >= demand.zones.size() ||
        !within_range(cell.trips, 0, kMostAgents))
      throw InputError(
          fmt::format("each cell of a matrix needs two of its zones, and from 0 to {} trips", kMostAgents));
    if (!(cell.start_s >= 0 && within_range(cell.end_s, cell.start_s, kLatestTimeS)))
      throw InputError("each period of a matrix must start and end within a year of the first midnight");
    trips += cell.trips;
  }
  return trips;
}

void check_population(const Demand& demand) {
  const Rates rates = rates_of(demand.rates);
  const double residents = demand.population * demand.scale;
  const double visitors = residents * (rates.commuters + rates.callers + rates.through_traffic);
  if (residents <= kMostAgents && visitors <= kMostAgents) return;
  throw InputError(
      fmt::format("population: {:.0f} {} are more than the limit of {} in one run; ask for fewer",
                  residents > kMostAgents ? residents : visitors,
                  residents > kMostAgents ? "residents" : "visitors", kMostAgents));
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
  check_population(demand);
  const double scaled =
      static_cast<double>(demand.trips.size()) + demand.population + check_zones_and_matrix(demand);
  double agents = static_cast<double>(wanderers) + scaled * demand.scale;
  for (size_t k = 0; k < demand.events.size(); ++k) {
    check_event(demand.events[k], k + 1);
    agents += demand.events[k].people;
  }
  if (agents > kMostAgents) {
    throw InputError(
        fmt::format("the scaled trips, residents, events and wanderers make {:.0f} agents, more than the "
                    "limit of {} in one run",
                    agents, kMostAgents));
  }
  for (const Trip& trip : demand.trips) {
    if (within_range(trip.depart_s, 0, kLatestTimeS)) continue;
    throw InputError(fmt::format("trip {}: it must depart within a year of the first midnight", trip.id));
  }
}

}  // namespace boulevard
