#include "network/places/cell_sums.hpp"
#include "network/places/kerbs.hpp"
#include "network/road_finder.hpp"
#include "scene/map/draw.hpp"
#include "scene/map/traces.hpp"

namespace boulevard::map {
namespace {

bool is_visited(const Premises& place) {
  const PlaceSizes& sizes = place.sizes;
  return sizes.residents + sizes.jobs + sizes.leisure_m2 > 0;
}

void draw_doors(const Settlement& settlement, Drawing& drawing) {
  constexpr float kShortestPathM = 1.3F;  // Any shorter lies on the sidewalk.
  const Doors& doors = settlement.doors;
  for (uint32_t k = 0; k < settlement.places.buildings; ++k) {
    const Door& door = doors.of[k];
    const Premises& place = settlement.places.all[k];
    if (door.kind == DoorKind::kShared || !is_visited(place)) continue;
    Polyline line;
    for (const Point point : doors.points[door.path]) extend(line, to_vec2(point));
    if (door.length_m > kShortestPathM)
      drawing.bands.push_back({trace_of(line), {{Paint::kFootway, 0, 1.1F}}, line.size() > 2});
    if (door.outward == Vec2f{}) continue;
    const float width_m = place.sizes.jobs + place.sizes.residents > 25 ? 1.9F : 1.1F;
    drawing.props.push_back({PropKind::kDoor, {line.front()}, door.outward, width_m});
  }
}

/// The middle of a row at the kerb, from the rear of its first space to the front of its last.
Trace row_line(const Network& network, const Lot& row) {
  Trace line;
  const Span<const PathPoint> road = network.line(network.roads[row.road.road].path);
  for (uint32_t k = 0; k <= row.spaces.count; ++k) {
    const float along_m = row.road.along_m + row.pitch_m * (static_cast<float>(k) - 0.5F);
    line.push_back(spot_of(sample(road, along_m, row.road.left_m)));
  }
  return line;
}

/// Whether a row lies beyond its street's own asphalt.
bool is_bay(const Network& network, const Lot& row) {
  const Street& street = network.streets[network.roads[row.road.road].street];
  const float aside_m = place_beside(network.line(street.centre), row.at).left_m;
  return std::fabs(aside_m) + 0.8F > street.centre.width_m / 2;
}

/// A lamp at the old kerb would stand in a car.
void move_lamps_behind(const std::vector<Polyline>& bays, Drawing& drawing) {
  std::vector<Box> boxes;
  boxes.reserve(bays.size());
  for (const Polyline& bay : bays) boxes.push_back(box_of(bay).grown(siting::kBayDepthM));
  const BoxGrid grid(std::move(boxes), 40);
  for (Prop& lamp : drawing.props) {
    if (lamp.kind != PropKind::kStreetLamp) continue;
    bool in_bay = false;
    grid.near({lamp.spot.at, lamp.spot.at}, [&](uint32_t k) {
      in_bay = in_bay || nearest_on(bays[k], lamp.spot.at).distance_m < siting::kBayDepthM / 2;
    });
    if (in_bay)
      lamp.spot.at = lamp.spot.at - Vec2{lamp.direction.x, lamp.direction.y} * double{siting::kBayDepthM};
  }
}

void draw_bays(const Network& network, const Parking& parking, Drawing& drawing) {
  constexpr float kOverlapM = 0.1F;
  std::vector<Polyline> bays;
  for (const Lot& lot : parking.lots) {
    if (lot.kind != LotKind::kKerb || !is_bay(network, lot)) continue;
    const float depth_m = siting::kBayDepthM;
    drawing.bands.push_back({row_line(network, lot),
                             {{Paint::kKerb, 0, depth_m + 2 * kKerbM, -kKerbM, -kKerbM},
                              {Paint::kAsphalt, 0, depth_m + kOverlapM},
                              {Paint::kParking, 0, depth_m - kOverlapM}}});
    Polyline& bay = bays.emplace_back();
    for (const Spot& spot : drawing.bands.back().line) bay.push_back(spot.at);
  }
  move_lamps_behind(bays, drawing);
}

void draw_car_parks(const StreetPlan& plan, const Parking& parking, Drawing& drawing) {
  for (const Lot& lot : parking.lots) {
    if (lot.stalls.count > 0)
      drawing.surfaces.push_back({rings_of(plan.land.car_parks[lot.car_park].shape), Paint::kBallast, false});
  }
  for (const Stall& stall : parking.stalls) {
    const Vec2 half = Vec2{stall.heading.x, stall.heading.y} * 2.45;
    const Vec2 centre = to_vec2(stall.centre);
    drawing.bands.push_back({{{centre - half}, {centre + half}}, {{Paint::kAsphalt, 0, 2.35F}}});
  }
}

}  // namespace

void draw_places(const StreetPlan& plan, const Network& network, const Settlement& settlement,
                 Drawing& drawing) {
  draw_doors(settlement, drawing);
  draw_bays(network, settlement.parking, drawing);
  draw_car_parks(plan, settlement.parking, drawing);
}

std::function<double(Vec2)> liveliness_of(const Box& bulk, const Settlement& settlement) {
  siting::CellSums visits(bulk, 80);
  siting::CellSums stalls(bulk, 35);
  for (uint32_t k = 0; k < settlement.places.all.count(); ++k) {
    const PlaceSizes& sizes = settlement.places.all[k].sizes;
    // The root favours many doors over one tower.
    const double people =
        sizes.residents + sizes.jobs + sizes.pupils + (sizes.shop_m2 + sizes.leisure_m2) / 8;
    visits.add(settlement.places.all[k].at, std::sqrt(people));
  }
  for (const Lot& lot : settlement.parking.lots)
    stalls.add(to_vec2(lot.at), lot.kind == LotKind::kKerb ? lot.spaces.count : lot.stalls.count);
  return [visits = visits.widened(), stalls = stalls.widened()](Vec2 at) {
    return (1 + visits.at(at)) * (1 + maths::min(stalls.at(at), 40.0) / 20);
  };
}

}  // namespace boulevard::map
