#include <algorithm>
#include <set>

#include "io/osm/plan/outlines.hpp"
#include "io/osm/plan/shores.hpp"
#include "io/osm/plan/stages.hpp"
#include "io/osm/rules/business.hpp"
#include "io/osm/rules/land_use.hpp"
#include "network/geometry/box_grid.hpp"
#include "network/geometry/cutting.hpp"
#include "network/geometry/polyline.hpp"
#include "network/places/floors.hpp"

namespace boulevard::osm {
namespace {

/// Ground with one use, such as a campus or an industrial estate.
struct Zone {
  Polygon shape;
  BuildingUse use;
  double area_m2;
};

class LandReader {
 public:
  explicit LandReader(Draft& draft) : draft_(draft), shores_(draft) {}

  void run() {
    for (const OsmGroup& relation : draft_.data.relations().all())
      if (draft_.data.tags_of(relation)["type"] == "multipolygon") read_relation(relation);
    for (const OsmGroup& way : draft_.data.ways().all())
      if (way.tags.count > 0) read(way, {MapObject::Type::kWay, way.id}, draft_.data.tags_of(way));
    read_sea();
    if (draft_.plan.buildings.empty()) return;
    std::vector<Box> boxes;
    boxes.reserve(draft_.plan.buildings.size());
    for (const Building& building : draft_.plan.buildings)
      boxes.push_back(box_of(building.parts.front().outer));
    const BoxGrid grid(std::move(boxes), 50);
    take_uses_from_tenants(grid);
    take_uses_from_zones(grid);
  }

 private:
  enum class Theme : uint8_t { kBuilding, kSquare, kPark, kWater };

  static std::optional<Theme> theme_of(const Tags& tags, bool multipolygon) {
    if (is_building(tags)) return Theme::kBuilding;
    const std::optional<AreaKind> kind = area_kind(tags, multipolygon);
    if (!kind) return std::nullopt;
    if (*kind == AreaKind::kSquare) return Theme::kSquare;
    return *kind == AreaKind::kPark ? Theme::kPark : Theme::kWater;
  }

  /// In old data the tags are on the outer way, or on both it and the relation. Either way it is one object.
  void read_relation(const OsmGroup& relation) {
    Tags tags = draft_.data.tags_of(relation);
    std::vector<const OsmGroup*> outers;
    for (const Member& member : draft_.data.members_of(relation))
      if (member.role == Role::kOuter && member.object.type == MapObject::Type::kWay)
        if (const OsmGroup* way = draft_.data.ways().find(member.object.id)) outers.push_back(way);
    const bool bare = relation.tags.count == (tags.has("name") ? 2U : 1U) && !outers.empty();
    if (bare) tags = draft_.data.tags_of(*outers.front());
    const std::optional<Theme> theme = theme_of(tags, !bare);
    if (!read(relation, {MapObject::Type::kRelation, relation.id}, tags, !bare)) return;
    for (const OsmGroup* way : outers)
      if (theme && theme_of(draft_.data.tags_of(*way), false) == theme) spoken_for_.insert(way->id);
  }

  /// Returns whether it had an outline.
  bool read(const OsmGroup& object, MapObject source, const Tags& tags, bool multipolygon = false) {
    if (source.type == MapObject::Type::kWay && spoken_for_.contains(source.id)) return false;
    const bool building = is_building(tags);
    const std::optional<AreaKind> kind = area_kind(tags, multipolygon);
    const BuildingUse use = building ? building_use(tags) : place_use(tags);
    if (!building && !kind && (use == BuildingUse::kUnknown || use == BuildingUse::kParking)) return false;
    std::vector<Polygon> parts = read_outline(draft_, object, source.type, !building);
    if (parts.empty() && kind == AreaKind::kWater && !building)
      parts = shores_.close(joined_lines(draft_, source.type == MapObject::Type::kWay
                                                     ? std::vector{source.id}
                                                     : outline_members(draft_, object)));
    if (parts.empty() && (building || kind) && !draft_.options.bbox)
      draft_.reporter(source.type, source.id)(kOutlineBroken);
    std::erase_if(parts, [&](const Polygon& part) { return !reaches_box(part); });
    if (parts.empty()) return false;
    if (building) {
      add_building(source, tags, use, std::move(parts));
      return true;
    }
    for (Polygon& part : parts) {
      if (kind) {
        draft_.plan.areas.push_back(
            {source, std::move(part), std::string(tags["name"]), *kind, read_level(tags)});
      } else {
        const double area_m2 = signed_area(part.outer);
        zones_.push_back({std::move(part), use, area_m2});
      }
    }
    return true;
  }

  void read_sea() {
    std::vector<int64_t> coast;
    for (const OsmGroup& way : draft_.data.ways().all())
      if (draft_.data.tags_of(way)["natural"] == "coastline") coast.push_back(way.id);
    if (coast.empty()) return;
    const MapObject source = {MapObject::Type::kWay, coast.front()};
    std::vector<Polygon> parts = shores_.close(joined_lines(draft_, std::move(coast)));
    if (parts.empty()) draft_.reporter(source.type, source.id)(kOutlineBroken);
    for (Polygon& part : parts)
      draft_.plan.areas.push_back({source, std::move(part), "", AreaKind::kWater, 0});
  }

  bool reaches_box(const Polygon& part) const {
    const std::optional<BoundingBox>& box = draft_.options.bbox;
    return !box || ring_contains(part.outer, {}) ||
           std::any_of(part.outer.begin(), part.outer.end(),
                       [&](Vec2 point) { return contains(*box, draft_.plan.projection.to_lon_lat(point)); });
  }

  void add_building(MapObject source, const Tags& tags, BuildingUse use, std::vector<Polygon> parts) {
    const std::optional<float> mapped_m = mapped_height_m(tags);
    if (!mapped_m) draft_.reporter(source.type, source.id)(kHeightGuessed);
    const float height_m = mapped_m ? *mapped_m : default_height_m(tags, signed_area(parts.front().outer));
    // A shop in a block of flats leaves it a home, and becomes one of the land's amenities.
    const Business built = built_business(tags);
    const Business tenant = siting::is_home(built) ? Business::kUnknown : tenant_business(tags);
    if (const std::string_view name = tags["name"]; !name.empty())
      draft_.plan.land.names.push_back(
          {static_cast<uint32_t>(draft_.plan.buildings.size()), std::string(name)});
    draft_.plan.buildings.push_back({source, std::move(parts), use,
                                     tenant != Business::kUnknown ? tenant : built,
                                     mapped_m ? mapped_storeys(tags) : uint8_t{0}, height_m});
  }

  /// Of several tenants, the first in the order of `BuildingUse` decides.
  void take_uses_from_tenants(const BoxGrid& grid) {
    std::vector<BuildingUse> tenants(draft_.plan.buildings.size(), BuildingUse::kOther);
    for (const OsmNode& node : draft_.data.nodes().all()) {
      const BuildingUse use =
          node.tags.count > 0 ? place_use(draft_.data.tags_of(node)) : BuildingUse::kUnknown;
      const std::optional<Vec2> point = use == BuildingUse::kUnknown ? std::nullopt : draft_.project(node.at);
      if (!point) continue;
      grid.near(box_of(*point, *point), [&](uint32_t index) {
        if (polygon_contains(draft_.plan.buildings[index].parts.front(), *point))
          tenants[index] = std::min(tenants[index], use);
      });
    }
    for (size_t index = 0; index < tenants.size(); ++index)
      if (BuildingUse& use = draft_.plan.buildings[index].use;
          use == BuildingUse::kUnknown && tenants[index] != BuildingUse::kOther)
        use = tenants[index];
  }

  /// The smallest zone that a building stands in decides.
  void take_uses_from_zones(const BoxGrid& grid) {
    std::stable_sort(zones_.begin(), zones_.end(),
                     [](const Zone& a, const Zone& b) { return a.area_m2 < b.area_m2; });
    for (const Zone& zone : zones_) {
      grid.near(box_of(zone.shape.outer), [&](uint32_t index) {
        BuildingUse& use = draft_.plan.buildings[index].use;
        if (use == BuildingUse::kUnknown &&
            polygon_contains(zone.shape, (grid.box(index).low + grid.box(index).high) / 2.0))
          use = zone.use;
      });
    }
  }

  Draft& draft_;
  ShoreCloser shores_;
  std::set<int64_t> spoken_for_;  ///< Ways that a relation with the same meaning has used.
  std::vector<Zone> zones_;
};

}  // namespace

void read_buildings_and_areas(Draft& draft) { LandReader(draft).run(); }

}  // namespace boulevard::osm
