#include "life/days/habitat.hpp"

#include "life/population/opportunities.hpp"

namespace boulevard {
namespace {

ParkingNeed parking_need_of(const Places& places, const Population& population) {
  ParkingNeed need;
  need.home_cars.resize(places.all.size());
  for (const Household& household : population.households)
    need.home_cars[household.home.index] += household.cars.count;
  need.crowding = static_cast<float>(population.persons.count()) / maths::max(places.total.residents, 1.0F);
  need.private_share = population.opportunities->rates.private_parking;
  return need;
}

PlaceId place_nearest(const Places& places, Vec2 at) {
  PlaceId nearest;
  double least_m2 = 0;
  for (const PlaceId place : IdRange<PlaceId>{0, places.all.count()}) {
    const Vec2 offset = places.all[place].at - at;
    if (nearest && dot(offset, offset) >= least_m2) continue;
    nearest = place;
    least_m2 = dot(offset, offset);
  }
  return nearest;
}

}  // namespace

Vec2 Habitat::position(Location location) const {
  return location.outside() ? places->gateways[location.gateway()].at : places->all[location.place()].at;
}

Vec2 Habitat::doorstep(PlaceId place) const { return to_vec2(doors->points[doors->of[place].path].back()); }

Vec2 Habitat::position(const WalkSpot& spot) const {
  return to_vec2(sample(network->line(network->walkways[spot.walkway].path), spot.along_m).at);
}

Vec2 Habitat::position(const RoadSpot& spot) const {
  return to_vec2(sample(network->line(network->roads[spot.road].path), spot.along_m, spot.left_m).at);
}

WalkEnd Habitat::walk_end(Location location) const {
  const Door& door = doors->of[location.outside() ? (*gateway_places)[location.gateway()] : location.place()];
  WalkEnd end = {either_way(door.walk.walkway, door.walk.along_m)};
  if (location.outside()) return end;
  const Span<const Point> path = doors->points[door.path];
  Point last = path.back();
  for (uint32_t k = path.size() - 1; k-- > 0;) {
    if (length(path[k] - last) < kShortestApproachM) continue;
    end.approach.add(path[k]);
    last = path[k];
  }
  return end;
}

Berth Habitat::berth(const Space& space) const {
  const Lot& lot = parking->lots[space.lot];
  const BerthKind kind = lot.kind != LotKind::kKerb ? BerthKind::kDriveway
                         : lot.angle_deg == 0       ? BerthKind::kAlongside
                                                    : BerthKind::kBay;
  return {space.road.along_m, space.road.left_m, kind};
}

uint32_t Habitat::nearest_gateway(Vec2 at) const {
  uint32_t nearest = kNoIndex;
  for (uint32_t gateway = 0; gateway < doors->gateways.count(); ++gateway) {
    if (!doors->gateways[gateway].out.road) continue;
    if (nearest == kNoIndex ||
        distance(places->gateways[gateway].at, at) < distance(places->gateways[nearest].at, at)) {
      nearest = gateway;
    }
  }
  return nearest;
}

Habitat settle_habitat(const StreetPlan& unedited, const Demand& demand, uint64_t seed,
                       const Driver& driver) {
  Habitat habitat;
  habitat.places = std::make_shared<const Places>(make_places(unedited));
  habitat.population = std::make_shared<const Population>(
      make_population(*habitat.places, demand, unedited.projection, &unedited.timetable, seed, driver));
  Table<PlaceId> gateway_places;
  for (const Gateway& gateway : habitat.places->gateways)
    gateway_places.push_back(place_nearest(*habitat.places, gateway.at));
  habitat.gateway_places = std::make_shared<const Table<PlaceId>>(std::move(gateway_places));
  return habitat;
}

Habitat tie_habitat(Habitat habitat, const StreetPlan& plan, const Network& network, const Driver& driver) {
  const Places& places = *habitat.places;
  habitat.network = &network;
  habitat.doors = std::make_shared<const Doors>(make_doors(plan, network, places, driver));
  habitat.parking = std::make_shared<const Parking>(make_parking(
      plan, network, places, *habitat.doors, parking_need_of(places, *habitat.population), driver));
  return habitat;
}

}  // namespace boulevard
