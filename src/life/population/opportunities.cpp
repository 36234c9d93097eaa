#include "life/population/opportunities.hpp"

#include <algorithm>
#include <cmath>

#include "life/population/draws.hpp"

namespace boulevard {
namespace {

// How people judge a trip. Streets are about a third longer than a straight line.
constexpr double kJudgedDetour = 1.33;
constexpr double kJudgedWalkMS = 1.3;
constexpr double kJudgedDoorsS = 45;
constexpr double kJudgedParkingS = 240;  ///< Walking to the car, parking it and walking on.
constexpr double kJudgedTownDriveMS = from_kmh(22);
constexpr double kJudgedTownDriveM = 4000;  ///< Any more is driven on faster roads.
constexpr double kJudgedOpenDriveMS = from_kmh(40);

constexpr double kGatewayMedianM = 10'000;
constexpr uint32_t kWishesByTransit = 3;
constexpr double kServiceM2PerJob = 4;  ///< Of a shop's floor: the pull that any workplace has for errands.

double size_for(Attraction attraction, const PlaceSizes& sizes) {
  const std::array<double, kAttractions> all = {
      sizes.residents, sizes.jobs,    sizes.pupils,
      sizes.students,  sizes.shop_m2, sizes.shop_m2 + sizes.jobs * kServiceM2PerJob,
      sizes.leisure_m2};
  return all.at(static_cast<size_t>(attraction));
}

PlaceChooser chooser_for(Attraction attraction, const Places& places) {
  Table<SizedPlace> sized;
  for (const PlaceId id : IdRange<PlaceId>{0, places.all.count()}) {
    const double size = size_for(attraction, places.all[id].sizes);
    if (size > 0) sized.push_back({id, places.all[id].at, size});
  }
  return PlaceChooser(std::move(sized));
}

/// Those with a fifth of the busiest hour's vehicles or more.
uint32_t hours_with_service(const Timetable& timetable) {
  std::array<uint32_t, 24> runs = {};
  for (const auto& run : timetable.runs) {
    if (run.start_s >= 0) ++runs.at(static_cast<size_t>(run.start_s / 3600 % 24));
  }
  const uint32_t busiest = *std::max_element(runs.begin(), runs.end());
  uint32_t hours = 0;
  for (uint32_t hour = 0; hour < 24; ++hour)
    hours |= runs[hour] > 0 && runs[hour] * 5 >= busiest ? 1U << hour : 0;
  return hours;
}

Location location_or_none(PlaceId place) { return place ? Location::of(place) : Location(); }

}  // namespace

Opportunities::Opportunities(const Places& places, const Timetable* timetable, const Rates& its_rates,
                             uint64_t its_seed, const Driver& driver)
    : rates(its_rates), seed(its_seed), gateways(places.gateways) {
  positions.reserve(places.all.size());
  for (const Premises& place : places.all) positions.push_back(place.at);
  driver.blocks(kAttractions, 1, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) choosers.at(k) = chooser_for(static_cast<Attraction>(k), places);
  });
  if (timetable == nullptr || timetable->empty()) return;
  hours_served = hours_with_service(*timetable);
  const ServiceLevel level(*timetable);
  service.resize(positions.size());
  driver.blocks(positions.count(), Driver::kGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) service[k] = level.near(positions[k]);
  });
}

void Opportunities::reckon_outside(double motorists, double peopled) {
  // Roughly, for each resident: the workers with a car, and the outings with one at hand.
  constexpr double kWorkersWithCar = 0.28;
  constexpr double kOutingsWithCar = 0.5;
  double weight = 0;
  for (const Gateway& gateway : gateways) weight += gateway.weight;
  const double through = rates.through_traffic * maths::max(motorists, rates.hinterland * weight * peopled);
  const double entering =
      through + motorists * (rates.commuters + rates.callers + rates.work_outside_share * kWorkersWithCar +
                             rates.outing_outside_share * kOutingsWithCar);
  outside_scale = entering > 0 ? maths::min(1.0, weight * rates.gateway_cars / entering) : 0;
  const auto carried = [&](double wanted) {
    return static_cast<uint32_t>(std::floor(wanted * outside_scale + 0.5));
  };
  commuters = carried(motorists * rates.commuters);
  callers = carried(motorists * rates.callers);
  through_vehicles = carried(through);
}

double Opportunities::usual_travel_s(TravelMode mode, Location from, Location to) const {
  const double crow_m = distance_m(from, to);
  const double street_m = crow_m * kJudgedDetour;
  if (mode == TravelMode::kWalk) return kJudgedDoorsS + street_m / kJudgedWalkMS;
  if (mode == TravelMode::kTransit)
    return *guess_transit_s(service[from.place()], service[to.place()], static_cast<float>(crow_m));
  const double town_m = maths::min(street_m, kJudgedTownDriveM);
  return kJudgedParkingS * (from.outside() || to.outside() ? 0.5 : 1) + town_m / kJudgedTownDriveMS +
         (street_m - town_m) / kJudgedOpenDriveMS;
}

std::optional<double> Opportunities::travel_s(TravelMode mode, Location from, Location to,
                                              double time_s) const {
  if (mode == TravelMode::kCar) return usual_travel_s(mode, from, to);
  if (from.outside() || to.outside()) return std::nullopt;
  const double walk_s = usual_travel_s(TravelMode::kWalk, from, to);
  if (mode == TravelMode::kWalk)
    return distance_m(from, to) <= rates.longest_walk_km * 1000 ? std::optional(walk_s) : std::nullopt;

  const auto hour = static_cast<uint32_t>(maths::max(time_s, 0.0) / 3600) % 24;
  const bool runs = (hours_served >> hour & 1U) != 0 && rates.transit_appeal > 0;
  if (!runs || !service[from.place()] || !service[to.place()]) return std::nullopt;
  // Whoever would be there sooner on foot does not wait for a vehicle.
  const double ride_s = usual_travel_s(mode, from, to);
  return ride_s < walk_s ? std::optional(ride_s) : std::nullopt;
}

Location Opportunities::choose_freely(Attraction attraction, Location from, double median_km,
                                      Random& random) const {
  const PlaceId place = chooser(attraction).near(position(from), {median_km * 1000}, from.place(), random);
  return place ? Location::of(place) : choose_on_foot(attraction, from, median_km, random);
}

Location Opportunities::choose_on_foot(Attraction attraction, Location from, double median_km,
                                       Random& random) const {
  const Willingness walk = {maths::min(median_km, rates.walk_km) * 1000, rates.longest_walk_km * 1000};
  PlaceId place;
  for (const Attraction kind : {attraction, Attraction::kServices, Attraction::kHomes}) {
    if (!place) place = chooser(kind).near(position(from), walk, from.place(), random);
  }
  return location_or_none(place);
}

Location Opportunities::choose_without_car(Attraction attraction, Location from, double median_km,
                                           double time_s, Random& random) const {
  const bool near_a_stop = !service.empty() && service[from.place()];
  for (uint32_t wish = 0; near_a_stop && wish < kWishesByTransit; ++wish) {
    const Location wished = choose_freely(attraction, from, median_km, random);
    if (!wished || travel_s(TravelMode::kTransit, from, wished, time_s)) return wished;
    if (distance_m(from, wished) <= rates.walk_km * 1000 && travel_s(TravelMode::kWalk, from, wished, time_s))
      return wished;
  }
  return choose_on_foot(attraction, from, median_km, random);
}

Location Opportunities::choose_gateway(Location from, Random& random) const {
  const Vec2 at = position(from);
  return Location::beyond(draw_weighted(random, gateways.count(), [&](uint32_t k) {
    return gateways[k].weight * pull_at(distance(at, gateways[k].at), kGatewayMedianM);
  }));
}

}  // namespace boulevard
