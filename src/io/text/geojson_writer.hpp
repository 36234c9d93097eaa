#pragma once

#include <filesystem>

#include "base/projection.hpp"
#include "io/files/output_file.hpp"
#include "io/text/json_writer.hpp"
#include "network/geometry/polyline.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

/// Seven decimals of a degree are about a centimetre.
inline constexpr int kDegreeDecimals = 7;

void write_lon_lat(JsonWriter& json, LonLat place);

/// Streams a feature collection to a file that appears on `commit`. Each of `line` and `polygons` starts a
/// feature and gives the writer for its properties.
class GeoJsonWriter {
 public:
  GeoJsonWriter(const std::filesystem::path& path, const Projection& projection);

  JsonWriter& line(const Polyline& points);
  JsonWriter& polygons(const std::vector<Polygon>& parts);
  void commit();

 private:
  void start_feature(std::string_view type);
  void end_feature();
  JsonWriter& start_properties();
  void write_points(const Polyline& points, bool closed);

  OutputFile file_;
  JsonWriter json_;
  Projection projection_;
  bool in_feature_ = false;
};

}  // namespace boulevard
