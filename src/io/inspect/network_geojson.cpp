#include "io/inspect/network_geojson.hpp"

#include "base/units.hpp"
#include "io/inspect/line_geojson.hpp"
#include "io/results/segment_names.hpp"
#include "io/text/geojson_writer.hpp"
#include "io/text/names.hpp"
#include "network/footprints.hpp"
#include "network/geometry/profile.hpp"

namespace boulevard {
namespace {

/// Turns overlap one another, so each is drawn as a thin band along its middle.
constexpr double kTurnBandM = 0.2;
constexpr double kGaugeM = 1.435;

Polygon band_along(const Polyline& line, double left_m, double width_m) {
  Polyline ring = offset(line, left_m - width_m / 2);
  for (const Vec2 point : reversed(offset(line, left_m + width_m / 2))) extend(ring, point);
  return {ring, {}};
}

class SurfaceWriter {
 public:
  SurfaceWriter(const std::filesystem::path& path, const StreetPlan& plan, const Network& network)
      : out_(path, plan.projection), plan_(plan), network_(network) {}

  void write(const PlacesSurvey& survey, const MatchedLines* lines) {
    for (uint32_t k = 0; k < plan_.areas.size(); ++k) area(k);
    const std::vector<Building> buildings = set_back_buildings(plan_, network_);
    for (uint32_t k = 0; k < buildings.size(); ++k) building(k, buildings[k]);
    for (uint32_t k = 0; k < plan_.ways.size(); ++k) track(k);
    for (uint32_t k = 0; k < network_.streets.size(); ++k) street(k);
    for (uint32_t k = 0; k < network_.junctions.size(); ++k) junction(k);
    for (uint32_t k = 0; k < network_.lanes.size(); ++k) lane(k);
    for (uint32_t k = 0; k < network_.walkways.size(); ++k) walkway(k);
    for (uint32_t k = 0; k < network_.turns.size(); ++k) turn(k);
    write_features(out_, plan_, network_, survey);
    if (lines != nullptr) write_line_features(out_, plan_, network_, *lines);
    out_.commit();
  }

 private:
  JsonWriter& surface(const std::vector<Polygon>& parts, std::string_view kind, uint32_t index, int level) {
    return out_.polygons(parts).key("kind").text(kind).key("index").integer(index).key("level").integer(
        level);
  }

  /// A feature for each level that the path runs on, whose other properties `describe(json)` adds.
  template <class Describe>
  void band(const Path& path, double left_m, double width_m, std::string_view kind, uint32_t index,
            const Describe& describe) {
    const Span<const PathPoint> line = network_.line(path);
    for (uint32_t first = 0, last = 1; last < line.size(); first = last++) {
      while (last + 1 < line.size() && line[last].level == line[first].level) ++last;
      const Polyline stretch = polyline_of(line[Range{first, last - first + 1}]);
      describe(surface({band_along(stretch, left_m, width_m)}, kind, index, line[first].level));
    }
  }

  void name_way(JsonWriter& json, WayId way) const {
    if (way) json.key("way").integer(plan_.ways[way].source_id).key("name").text(plan_.ways[way].name);
  }

  void area(uint32_t index) {
    const Area& area = plan_.areas[index];
    surface({area.shape}, name_of(area.kind), index, area.level).key("name").text(area.name);
  }

  void building(uint32_t index, const Building& building) {
    if (building.parts.empty()) return;
    JsonWriter& json = surface(building.parts, "building", index, 0);
    json.key("use").text(name_of(building.use)).key("height_m").decimal(building.height_m, 1);
  }

  void track(uint32_t index) {
    const PlanWay& way = plan_.ways[index];
    if (way.section.size() != 1 || way.section.front().kind != StripKind::kTrack) return;
    Polyline line;
    for (const NodeId node : way.nodes) extend(line, plan_.nodes[node].at);
    if (line.size() < 2) return;
    name_way(surface({band_along(line, 0, way.section.front().width_m)}, "track", index, way.level),
             WayId(index));
  }

  void street(uint32_t index) {
    const Street& street = network_.streets[index];
    band(street.centre, 0, street.centre.width_m, "carriageway", index, [&](JsonWriter& json) {
      name_way(json, street.way);
      json.key("class").text(name_of(plan_.ways[street.way].way_class));
    });
  }

  void junction(uint32_t index) {
    const Junction& junction = network_.junctions[index];
    Polygon outline;
    for (const Point point : network_.outlines[junction.outline]) outline.outer.push_back(to_vec2(point));
    if (outline.outer.size() < 3) return;
    JsonWriter& json = surface({outline}, "junction", index, junction.level);
    json.key("control").text(name_of(junction.kind)).key("arms").integer(junction.arms.count);
    json.key("turns").integer(junction.turns.count).key("nodes").array();
    for (const NodeId node : network_.plan_nodes[junction.nodes]) json.integer(plan_.nodes[node].source_id);
    json.end();
  }

  void lane(uint32_t index) {
    const Lane& lane = network_.lanes[index];
    const Road& road = network_.roads[lane.road];
    band(road.path, lane.left_m, lane.width_m, "lane", index, [&](JsonWriter& json) {
      name_way(json, network_.streets[road.street].way);
      json.key("road").integer(lane.road.index).key("cars").boolean((lane.modes & kCar) != 0);
      json.key("speed_kmh").decimal(to_kmh(road.speed_m_s), 1);
    });
    if ((lane.modes & kRail) == 0) return;
    band(road.path, lane.left_m, kGaugeM, "rails", index, [&](JsonWriter& json) {
      name_way(json, network_.streets[road.street].way);
      json.key("vehicle").text((lane.modes & kTram) != 0 ? "tram" : "train");
      json.key("in_street")
          .boolean(road.way_class < WayClass::kTramway)
          .key("single")
          .boolean(road.single_track);
    });
  }

  void walkway(uint32_t index) {
    const Walkway& walkway = network_.walkways[index];
    const std::string_view kind =
        walkway.kind == WalkwayKind::kSquare ? "square_path" : name_of(walkway.kind);
    band(walkway.path, 0, walkway.path.width_m, kind, index, [&](JsonWriter& json) {
      name_way(json, way_of(network_, walkway));
      if (walkway.crossing) json.key("control").text(name_of(network_.crossings[walkway.crossing].kind));
    });
  }

  void turn(uint32_t index) {
    const Turn& turn = network_.turns[index];
    band(turn.path, 0, kTurnBandM, "turn", index, [&](JsonWriter& json) {
      json.key("junction").integer(turn.junction.index);
      json.key("from_lane").integer(turn.from.index).key("to_lane").integer(turn.to.index);
    });
  }

  GeoJsonWriter out_;
  const StreetPlan& plan_;
  const Network& network_;
};

}  // namespace

void write_network_geojson(const std::filesystem::path& path, const StreetPlan& plan, const Network& network,
                           const PlacesSurvey& survey, const MatchedLines* lines) {
  SurfaceWriter(path, plan, network).write(survey, lines);
}

}  // namespace boulevard
