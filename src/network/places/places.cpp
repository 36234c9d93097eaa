#include "network/places/places.hpp"

#include <algorithm>

#include "network/places/shapes.hpp"
#include "network/places/stages.hpp"

namespace boulevard {
namespace {

PlaceSizes total_of_places(const Table<Premises>& all) {
  PlaceSizes total;
  for (const auto size : {&PlaceSizes::residents, &PlaceSizes::jobs, &PlaceSizes::pupils,
                          &PlaceSizes::students, &PlaceSizes::shop_m2, &PlaceSizes::leisure_m2}) {
    double sum = 0;
    for (const Premises& place : all) sum += place.sizes.*size;
    total.*size = static_cast<float>(sum);
  }
  return total;
}

}  // namespace

Places make_places(const StreetPlan& plan) {
  Places places;
  const Box extent = siting::extent_of(plan);
  siting::add_mapped_places(plan, extent, places);
  siting::add_parks(plan, places);
  siting::add_street_places(plan, extent, places);
  siting::fill_in_services(plan, extent, places);
  places.gateways = siting::find_gateways(plan);
  places.total = total_of_places(places.all);
  return places;
}

void fit_for_population(StreetPlan& plan) {
  if (plan.land.kerb_bays) return;
  plan.land.kerb_bays = true;
  Table<uint8_t> ends(plan.nodes.size());
  for (const PlanWay& way : plan.ways) {
    if (way.way_class > WayClass::kService) continue;
    for (size_t k = 0; k < way.nodes.size(); ++k) {
      uint8_t& count = ends[way.nodes[k]];
      count = count == 0 && (k == 0 || k + 1 == way.nodes.size()) ? 1 : 2;
    }
  }
  for (const Gateway& gateway : siting::find_gateways(plan))
    for (const NodeId node : {gateway.in, gateway.out})
      if (ends[node] == 1) plan.nodes[node].map_edge = true;
}

std::string_view name_of(const StreetPlan& plan, const Premises& place) {
  switch (place.kind) {
    case PlaceKind::kAmenity:
      return plan.land.amenities[place.source].name;
    case PlaceKind::kGrounds:
      return plan.land.zones[place.source].name;
    case PlaceKind::kPark:
      return plan.areas[place.source].name;
    case PlaceKind::kStreet:
      return place.source < plan.ways.count() ? std::string_view(plan.ways[place.source].name) : "";
    case PlaceKind::kBuilding:
      break;
  }
  const std::vector<BuildingName>& names = plan.land.names;
  const auto found = std::partition_point(
      names.begin(), names.end(), [&](const BuildingName& name) { return name.building < place.source; });
  return found != names.end() && found->building == place.source ? std::string_view(found->name) : "";
}

}  // namespace boulevard
