#include "life/population/zones.hpp"

#include <algorithm>

#include "network/geometry/polyline.hpp"

namespace boulevard {
namespace {

constexpr double kZoneGridCellM = 200;
constexpr double kZoneMarginM = 100;  ///< A centre this near the outermost places is on the map.
constexpr uint32_t kZoneSamplesAcross = 12;

bool is_frequented(const PlaceSizes& sizes) {
  return sizes.residents + sizes.jobs + sizes.pupils + sizes.students + sizes.shop_m2 + sizes.leisure_m2 > 0;
}

/// The projection breaks down on the far side of the globe.
Vec2 finite_place(Vec2 point) {
  constexpr double kFarAwayM = 1e8;
  return length(point) < kFarAwayM ? point : Vec2{kFarAwayM, 0};
}

struct ZoneShape {
  ZoneShape(const DemandZone& zone, const Projection& projection) {
    for (const std::vector<LonLat>& ring : zone.rings) {
      Polyline& points = rings.emplace_back();
      for (const LonLat corner : ring) points.push_back(finite_place(projection.to_plane(corner)));
      for (const Vec2 point : points) box.add(point);
    }
  }

  bool is_point() const { return rings.size() == 1 && rings[0].size() == 1; }
  bool holds(Vec2 point) const {
    return std::count_if(rings.begin(), rings.end(),
                         [&](const Polyline& ring) { return ring_contains(ring, point); }) %
               2 !=
           0;
  }

  /// Judged by a lattice of points.
  bool lies_mostly_beyond(const Box& map) const {
    int32_t balance = 0;
    for (uint32_t row = 0; row < kZoneSamplesAcross; ++row) {
      for (uint32_t column = 0; column < kZoneSamplesAcross; ++column) {
        const Vec2 point = {box.low.x + (box.high.x - box.low.x) * (column + 0.5) / kZoneSamplesAcross,
                            box.low.y + (box.high.y - box.low.y) * (row + 0.5) / kZoneSamplesAcross};
        if (holds(point)) balance += map.meets(box_of(point, point)) ? -1 : 1;
      }
    }
    return balance > 0;
  }

  std::vector<Polyline> rings;
  Box box;
};

/// Of boxes that are points, of which there is at least one.
uint32_t nearest_point_in(const BoxGrid& grid, Vec2 to) {
  for (double radius_m = kZoneGridCellM;; radius_m *= 2) {
    uint32_t nearest = kNoIndex;
    double nearest_m = radius_m;
    grid.near(box_of(to, to).grown(radius_m), [&](uint32_t index) {
      const double distance_m = distance(to, grid.box(index).low);
      if (distance_m >= nearest_m) return;
      nearest = index;
      nearest_m = distance_m;
    });
    if (nearest != kNoIndex) return nearest;
  }
}

}  // namespace

PlacedZones place_zones(const std::vector<DemandZone>& zones, const Places& places,
                        const Projection& projection) {
  PlacedZones placed = {std::vector<PlacedZone>(zones.size()), {}};
  Table<PlaceId> frequented;
  std::vector<Box> points;
  for (const PlaceId id : IdRange<PlaceId>{0, places.all.count()}) {
    if (!is_frequented(places.all[id].sizes)) continue;
    frequented.push_back(id);
    points.push_back(box_of(places.all[id].at, places.all[id].at));
    placed.map.add(places.all[id].at);
  }
  if (frequented.empty()) return placed;
  const BoxGrid grid(std::move(points), kZoneGridCellM);
  const Box with_margin = placed.map.grown(kZoneMarginM);
  const auto on_map = [&](Vec2 point) { return with_margin.meets(box_of(point, point)); };

  Table<uint32_t> point_zones;
  std::vector<Box> centres;
  for (uint32_t k = 0; k < zones.size(); ++k) {
    const ZoneShape shape(zones[k], projection);
    PlacedZone& zone = placed.zones[k];
    zone.centre = (shape.box.low + shape.box.high) / 2.0;
    if (shape.is_point() && on_map(zone.centre)) {
      point_zones.push_back(k);
      centres.push_back(shape.box);
    }
    if (shape.is_point() || !shape.box.meets(placed.map)) continue;
    grid.near(shape.box, [&](uint32_t index) {
      if (shape.holds(grid.box(index).low)) zone.places.push_back(frequented[index]);
    });
    zone.mostly_off_map = shape.lies_mostly_beyond(with_margin);
  }
  if (!centres.empty()) {
    const BoxGrid centre_grid(std::move(centres), kZoneGridCellM);
    for (const PlaceId id : frequented)
      placed.zones[point_zones[nearest_point_in(centre_grid, places.all[id].at)]].places.push_back(id);
  }
  for (PlacedZone& zone : placed.zones) {
    if (!zone.places.empty()) continue;
    zone.nearest = frequented[nearest_point_in(
        grid, {maths::clamp(zone.centre.x, placed.map.low.x, placed.map.high.x),
               maths::clamp(zone.centre.y, placed.map.low.y, placed.map.high.y)})];
    // A ring of country round the map has its centre on it too.
    if (on_map(zone.centre) && !zone.mostly_off_map) zone.places = {zone.nearest};
    zone.mostly_off_map = false;
  }
  return placed;
}

}  // namespace boulevard
