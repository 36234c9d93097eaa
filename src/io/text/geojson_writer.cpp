#include "io/text/geojson_writer.hpp"

#include "io/formats.hpp"

namespace boulevard {

void write_lon_lat(JsonWriter& json, LonLat place) {
  json.array().decimal(place.lon, kDegreeDecimals).decimal(place.lat, kDegreeDecimals).end();
}

GeoJsonWriter::GeoJsonWriter(const std::filesystem::path& path, const Projection& projection)
    : file_(path), json_(file_.text(), 2), projection_(projection) {
  json_.object().key("type").text("FeatureCollection").key("format").integer(kResultFormat);
  json_.key("projection").text(projection.proj_string()).key("features").array();
}

JsonWriter& GeoJsonWriter::line(const Polyline& points) {
  start_feature("LineString");
  write_points(points, false);
  return start_properties();
}

JsonWriter& GeoJsonWriter::polygons(const std::vector<Polygon>& parts) {
  const bool many = parts.size() != 1;
  start_feature(many ? "MultiPolygon" : "Polygon");
  if (many) json_.array();
  for (const Polygon& part : parts) {
    json_.array();
    write_points(part.outer, true);
    for (const Polyline& hole : part.holes) write_points(hole, true);
    json_.end();
  }
  if (many) json_.end();
  return start_properties();
}

void GeoJsonWriter::commit() {
  end_feature();
  json_.end().end();
  file_.commit();
}

void GeoJsonWriter::start_feature(std::string_view type) {
  end_feature();
  in_feature_ = true;
  json_.object()
      .key("type")
      .text("Feature")
      .key("geometry")
      .object()
      .key("type")
      .text(type)
      .key("coordinates");
}

void GeoJsonWriter::end_feature() {
  if (in_feature_) json_.end().end();
  in_feature_ = false;
  file_.spill();
}

JsonWriter& GeoJsonWriter::start_properties() { return json_.end().key("properties").object(); }

void GeoJsonWriter::write_points(const Polyline& points, bool closed) {
  json_.array();
  for (const Vec2 point : points) write_lon_lat(json_, projection_.to_lon_lat(point));
  if (closed && !points.empty()) write_lon_lat(json_, projection_.to_lon_lat(points.front()));
  json_.end();
}

}  // namespace boulevard
