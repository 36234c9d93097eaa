#include <algorithm>

#include "base/random.hpp"
#include "network/geometry/polyline.hpp"
#include "network/places/bare_streets.hpp"
#include "network/places/floors.hpp"
#include "network/places/stages.hpp"

namespace boulevard::siting {
namespace {

/// The least that a town has of something, and how it is housed.
struct Provision {
  float PlaceSizes::*size;
  double per_resident;
  Business business;
  double unit_m2;
  double main_road_pull;  ///< How much likelier it is beside a main road.
};

double sum_of(const Places& places, float PlaceSizes::*size) {
  double sum = 0;
  for (const Premises& place : places.all) sum += place.sizes.*size;
  return sum;
}

CellSums main_roads_of(const StreetPlan& plan, const Box& extent) {
  constexpr double kCellM = 50;
  CellSums cells(extent, kCellM);
  for (const PlanWay& way : plan.ways) {
    if (!has_frontage(way) || (way.way_class > WayClass::kTertiary && way.way_class != WayClass::kPedestrian))
      continue;
    for (size_t k = 1; k < way.nodes.size(); ++k) {
      const Vec2 from = plan.nodes[way.nodes[k - 1]].at;
      const Vec2 to = plan.nodes[way.nodes[k]].at;
      const int steps = 1 + static_cast<int>(2 * distance(from, to) / kCellM);
      for (int step = 0; step < steps; ++step) cells.add(lerp(from, to, (step + 0.5) / steps), 1);
    }
  }
  return cells;
}

/// A map of offices or sheds alone must still house someone.
void ensure_residents(Places& places) {
  constexpr float kResidentsPerJob = 0.05F;
  if (sum_of(places, &PlaceSizes::residents) > 0) return;
  for (Premises& place : places.all)
    place.sizes.residents = maths::max(place.sizes.jobs * kResidentsPerJob, 1.0F);
}

/// Deals out what is lacking in equal units, at even steps through the places' weights.
void provide(const Provision& provision, double residents, const CellSums& main_roads, Places& places) {
  const double lack = provision.per_resident * residents - sum_of(places, provision.size);
  const double per_unit = sizes_of(provision.business, provision.unit_m2).*provision.size;
  if (lack <= 0 || (lack < per_unit / 2 && sum_of(places, provision.size) > 0)) return;
  const double units = maths::max(1.0, std::floor(lack / per_unit + 0.5));
  const PlaceSizes unit = sizes_of(provision.business, provision.unit_m2 * lack / (units * per_unit));
  std::vector<double> weights;
  weights.reserve(places.all.size());
  double total = 0;
  for (const Premises& place : places.all) {
    const double people = place.sizes.residents + (provision.main_road_pull > 1 ? place.sizes.jobs / 2 : 0);
    // Larger buildings are likelier still to have room for it.
    weights.push_back(people * std::sqrt(maths::min(people, 25.0)) *
                      (main_roads.at(place.at) > 0 ? provision.main_road_pull : 1));
    total += weights.back();
  }
  const double step = total / units;
  double passed =
      step * Random(0, static_cast<uint64_t>(provision.business), purpose("service")).between(0.1F, 0.9F);
  for (uint32_t k = 0; k < places.all.count(); ++k) {
    for (passed += weights[k]; passed >= step; passed -= step) add_to(places.all[k].sizes, unit);
  }
}

}  // namespace

void fill_in_services(const StreetPlan& plan, const Box& extent, Places& places) {
  if (places.all.empty()) return;
  ensure_residents(places);
  const double residents = sum_of(places, &PlaceSizes::residents);
  const CellSums main_roads = main_roads_of(plan, extent);
  for (const Provision& provision : {Provision{&PlaceSizes::pupils, 0.12, Business::kSchool, 4000, 1},
                                     Provision{&PlaceSizes::shop_m2, 1.2, Business::kShop, 200, 8},
                                     Provision{&PlaceSizes::leisure_m2, 0.6, Business::kEatery, 200, 5},
                                     Provision{&PlaceSizes::jobs, 0.3, Business::kOffice, 400, 4}})
    provide(provision, residents, main_roads, places);
}

}  // namespace boulevard::siting
