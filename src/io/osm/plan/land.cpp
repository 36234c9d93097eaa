#include <algorithm>

#include "io/osm/plan/outlines.hpp"
#include "io/osm/plan/stages.hpp"
#include "io/osm/rules/business.hpp"
#include "io/osm/rules/land_use.hpp"
#include "network/places/floors.hpp"
#include "network/places/shapes.hpp"

namespace boulevard::osm {
namespace {

bool lies_in_box(const Draft& draft, Vec2 point) {
  return !draft.options.bbox || contains(*draft.options.bbox, draft.plan.projection.to_lon_lat(point));
}

void read_land_node(Draft& draft, const OsmNode& node) {
  const Tags tags = draft.data.tags_of(node);
  const std::optional<bool> main_entrance = read_entrance(tags);
  std::optional<CarPark> park = read_car_park(tags);
  const Business business = tenant_business(tags);
  const bool amenity = business != Business::kUnknown && business != Business::kParking;
  if (!main_entrance && !park && !amenity) return;
  const std::optional<Vec2> at = draft.project(node.at);
  if (!at) return;
  Land& land = draft.plan.land;
  if (main_entrance) land.entrances.push_back({*at, *main_entrance});
  if (!lies_in_box(draft, *at)) return;
  if (amenity) land.amenities.push_back({*at, business, std::string(tags["name"])});
  if (!park) return;
  park->at = *at;
  land.car_parks.push_back(std::move(*park));
}

/// A mapped capacity is that of the whole, so it goes to the largest part.
void add_car_park(Draft& draft, CarPark park, std::vector<Polygon>& parts) {
  if (park.capacity > 0) parts.resize(1);
  for (Polygon& part : parts) {
    park.at = siting::inner_point(part);
    park.shape = std::move(part);
    if (lies_in_box(draft, park.at)) draft.plan.land.car_parks.push_back(park);
  }
}

void read_land_outline(Draft& draft, const OsmGroup& object, MapObject::Type type, const Tags& tags) {
  std::optional<CarPark> park = read_car_park(tags);
  const Business tenant = park ? Business::kParking : tenant_business(tags);
  const bool building = is_building(tags);
  const Business district = building ? Business::kUnknown : district_business(tags);
  // A building stands for its own tenant, unless it is a home with a shop in it.
  const bool own = tenant != Business::kUnknown && tenant != Business::kParking &&
                   (!building || (siting::is_home(built_business(tags)) && !siting::is_home(tenant)));
  if (!park && !own && district == Business::kUnknown) return;
  std::vector<Polygon> parts = read_outline(draft, object, type, !building);
  if (parts.empty()) return;
  if (park) return add_car_park(draft, std::move(*park), parts);
  Land& land = draft.plan.land;
  const std::string name(tags["name"]);
  if (own && (building || siting::is_shopfront(tenant))) {
    const Vec2 at = siting::inner_point(parts.front());
    if (lies_in_box(draft, at)) land.amenities.push_back({at, tenant, name});
    if (building || tenant != Business::kNursery) return;
  }
  for (Polygon& part : parts)
    if (!own || lies_in_box(draft, part.outer.front()))
      land.zones.push_back({std::move(part), own ? tenant : district, own, own ? name : ""});
}

}  // namespace

void read_land(Draft& draft) {
  for (const OsmNode& node : draft.data.nodes().all())
    if (node.tags.count > 0) read_land_node(draft, node);
  std::vector<KerbRule>& rules = draft.plan.land.kerb_rules;
  for (const OsmGroup& way : draft.data.ways().all()) {
    const Tags tags = draft.data.tags_of(way);
    if (tags.has("highway")) {
      const std::array<KerbParking, 2> sides = read_kerb_parking(tags);
      if (sides != std::array<KerbParking, 2>{}) rules.push_back({way.id, sides});
    } else if (way.tags.count > 0) {
      read_land_outline(draft, way, MapObject::Type::kWay, tags);
    }
  }
  std::sort(rules.begin(), rules.end(), [](const KerbRule& a, const KerbRule& b) { return a.way < b.way; });
  for (const OsmGroup& relation : draft.data.relations().all())
    if (const Tags tags = draft.data.tags_of(relation); tags["type"] == "multipolygon")
      read_land_outline(draft, relation, MapObject::Type::kRelation, tags);
}

}  // namespace boulevard::osm
