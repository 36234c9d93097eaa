#include "io/zones/read_zones.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "io/text/encoding.hpp"
#include "io/text/values.hpp"
#include "io/text/words.hpp"

namespace boulevard {
namespace {

using GeoJson = nlohmann::json;
using ZoneRings = std::vector<std::vector<LonLat>>;

constexpr size_t kMostZoneFeatures = 200'000;
constexpr size_t kMostZoneProperties = 500;

/// Null if there is none.
const GeoJson& member_of(const GeoJson& object, const char* name) {
  static const GeoJson none;
  const auto found = object.find(name);
  return found == object.end() ? none : *found;
}

std::string geojson_type_of(const GeoJson& object) {
  const GeoJson& type = member_of(object, "type");
  return type.is_string() ? ascii_lower(type.get_ref<const std::string&>()) : "";
}

const GeoJson::array_t& coordinate_list(const GeoJson& value) {
  if (value.is_array()) return value.get_ref<const GeoJson::array_t&>();
  throw InputError("has coordinates that are not nested as its type needs");
}

LonLat read_position(const GeoJson& position) {
  const auto degrees = [&](size_t k) {
    const GeoJson& value = position[k];
    const auto number = value.is_number()   ? value.get<double>()
                        : value.is_string() ? try_number(value.get_ref<const std::string&>())
                                            : std::nullopt;
    if (!number) throw InputError("has a position that is not two numbers");
    if (std::abs(*number) <= 180) return *number;
    throw InputError(fmt::format(
        "has the coordinate {}, which is not in degrees; save the zones in WGS 84 (EPSG:4326)", *number));
  };
  if (coordinate_list(position).size() < 2) throw InputError("has a position that is not two numbers");
  return {degrees(0), degrees(1)};
}

void add_polygon_rings(const GeoJson& polygon, ZoneRings& rings) {
  for (const GeoJson& ring : coordinate_list(polygon)) {
    std::vector<LonLat> points;
    for (const GeoJson& position : coordinate_list(ring)) points.push_back(read_position(position));
    if (points.size() > 1 && points.front().lon == points.back().lon &&
        points.front().lat == points.back().lat)
      points.pop_back();
    if (points.size() >= 3) rings.push_back(std::move(points));
  }
}

void add_area_rings(const GeoJson& geometry, ZoneRings& rings) {
  const GeoJson& coordinates = member_of(geometry, "coordinates");
  if (geojson_type_of(geometry) == "polygon") add_polygon_rings(coordinates, rings);
  if (geojson_type_of(geometry) != "multipolygon") return;
  for (const GeoJson& polygon : coordinate_list(coordinates)) add_polygon_rings(polygon, rings);
}

ZoneRings read_zone_geometry(const GeoJson& geometry) {
  const GeoJson& coordinates = member_of(geometry, "coordinates");
  if (geojson_type_of(geometry) == "point") return {{read_position(coordinates)}};
  if (geojson_type_of(geometry) == "multipoint" && coordinate_list(coordinates).size() == 1)
    return {{read_position(coordinates[0])}};
  ZoneRings rings;
  add_area_rings(geometry, rings);
  for (const GeoJson& part : member_of(geometry, "geometries")) add_area_rings(part, rings);
  return rings;
}

GeoJson parse_geojson(const std::string& text, const std::string& file_name) {
  if (trim_spaces(text).empty()) throw InputError(file_name + ": is empty; it needs zones as GeoJSON");
  try {
    return GeoJson::parse(text, nullptr, true, true);
  } catch (const GeoJson::parse_error& error) {
    const std::string_view before = std::string_view(text).substr(0, error.byte > 0 ? error.byte - 1 : 0);
    const std::string_view what = error.what();
    throw InputError(fmt::format("{}:{}: is not valid JSON ({}); zones are read from GeoJSON", file_name,
                                 1 + std::count(before.begin(), before.end(), '\n'),
                                 printable(what.substr(what.find(": ") + 2, 120))));
  } catch (const GeoJson::out_of_range&) {
    throw InputError(file_name + ": has a number that is too large to read");
  }
}

class ZonePropertyReader {
 public:
  explicit ZonePropertyReader(ZoneFeatures& zones) : zones_(zones) {}

  /// For the last feature, unless it has that property already.
  void add(const std::string& name, const GeoJson& value) {
    if (!value.is_string() && !value.is_number()) return;
    if (!positions_.contains(name) && positions_.size() == kMostZoneProperties) return;
    const auto [entry, is_new] = positions_.try_emplace(name, zones_.properties.size());
    if (is_new) zones_.properties.push_back({name, {}});
    ZoneProperty& property = zones_.properties[entry->second];
    if (property.values.size() == zones_.rings.size()) return;
    property.values.resize(zones_.rings.size());
    property.quoted = property.quoted || value.is_string();
    property.values.back() = value.is_string()         ? std::string(trim_spaces(value.get<std::string>()))
                             : value.is_number_float() ? fmt::format("{}", value.get<double>())
                                                       : value.dump();
  }

 private:
  ZoneFeatures& zones_;
  std::map<std::string, size_t> positions_;
};

}  // namespace

ZoneFeatures parse_zone_features(std::string bytes, const std::string& file_name, const Warn& warn) {
  const GeoJson file = parse_geojson(decode_text(std::move(bytes), file_name), file_name);
  const GeoJson& features = file.is_array() ? file : member_of(file, "features");
  const bool lone_feature = geojson_type_of(file) == "feature";
  if (!features.is_array() && !lone_feature)
    throw InputError(file_name + ": is not a GeoJSON FeatureCollection: it has no list of \"features\"");
  const size_t count = lone_feature ? 1 : features.size();
  if (count > kMostZoneFeatures)
    throw InputError(fmt::format("{}: has more features than the limit of {}", file_name, kMostZoneFeatures));

  ZoneFeatures zones = {file_name, {}, {}};
  ZonePropertyReader properties(zones);
  size_t first_skipped = 0;
  for (size_t k = 0; k < count; ++k) {
    const GeoJson& feature = lone_feature ? file : features[k];
    ZoneRings rings = in_context([&] { return fmt::format("{}: feature {}", file_name, k + 1); },
                                 [&] { return read_zone_geometry(member_of(feature, "geometry")); });
    if (rings.empty() && first_skipped == 0) first_skipped = k + 1;
    if (rings.empty()) continue;
    zones.rings.push_back(std::move(rings));
    if (const GeoJson& all = member_of(feature, "properties"); all.is_object()) {
      for (const auto& property : all.items()) properties.add(property.key(), property.value());
    }
    properties.add("id", member_of(feature, "id"));
  }
  if (zones.rings.empty()) throw InputError(file_name + ": has no feature that is a polygon or a point");
  if (first_skipped != 0) {
    warn(fmt::format(
        "{}: {} of the features are neither a polygon nor a point, and are left out; the first is "
        "number {}",
        file_name, count - zones.rings.size(), first_skipped));
  }
  for (ZoneProperty& property : zones.properties) property.values.resize(zones.rings.size());
  return zones;
}

}  // namespace boulevard
