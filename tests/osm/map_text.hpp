#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "io/osm/read_osm.hpp"
#include "io/osm/tags.hpp"

namespace boulevard::osm {

inline constexpr LonLat kInAustria = {10.5, 47.25};
inline constexpr LonLat kInEngland = {-2.75, 53.9};

/// Writes a small map as XML. Places are metres from the origin, and tags are `key=value` with spaces between
/// them; a tilde stands for a space in a value.
class MapText {
 public:
  explicit MapText(LonLat origin = kInAustria) : projection_{origin} {}

  MapText& node(int64_t id, Vec2 at, std::string_view tags = {}) {
    const LonLat place = projection_.to_lon_lat(at);
    return raw(fmt::format("<node id='{}' lon='{:.7f}' lat='{:.7f}'>{}</node>", id, place.lon, place.lat,
                           tags_xml(tags)));
  }

  /// Nodes with consecutive ids.
  MapText& nodes(int64_t first_id, const std::vector<Vec2>& places) {
    for (const Vec2 at : places) node(first_id++, at);
    return *this;
  }

  MapText& way(int64_t id, const std::vector<int64_t>& refs, std::string_view tags = "highway=residential") {
    std::string body;
    for (const int64_t ref : refs) body += fmt::format("<nd ref='{}'/>", ref);
    return raw(fmt::format("<way id='{}'>{}{}</way>", id, body, tags_xml(tags)));
  }

  /// Members are written like `w101:from n2:via`.
  MapText& relation(int64_t id, std::string_view members, std::string_view tags) {
    std::string body;
    for (const std::string_view member : split(members, " ")) {
      const std::vector<std::string_view> parts = split(member.substr(1), ":");
      body += fmt::format("<member type='{}' ref='{}' role='{}'/>", member[0] == 'n' ? "node" : "way",
                          parts[0], parts[1]);
    }
    return raw(fmt::format("<relation id='{}'>{}{}</relation>", id, body, tags_xml(tags)));
  }

  MapText& raw(std::string_view xml) {
    body_ += std::string(xml) + "\n";
    return *this;
  }

  BoundingBox box(Vec2 low, Vec2 high) const {
    const LonLat south_west = projection_.to_lon_lat(low);
    const LonLat north_east = projection_.to_lon_lat(high);
    return {south_west.lon, south_west.lat, north_east.lon, north_east.lat};
  }

  std::string xml() const { return "<?xml version='1.0'?>\n<osm version='0.6'>\n" + body_ + "</osm>\n"; }
  StreetPlan read(const OsmOptions& options = {}) const { return read_osm_bytes(xml(), options); }

 private:
  static std::string tags_xml(std::string_view tags) {
    std::string xml;
    for (const std::string_view tag : split(tags, " ")) {
      xml += fmt::format("<tag k='{}' v='", tag.substr(0, tag.find('=')));
      for (const char c : tag.substr(tag.find('=') + 1))
        xml += c == '\'' ? "&apos;" : std::string(1, c == '~' ? ' ' : c);
      xml += "'/>";
    }
    return xml;
  }

  Projection projection_;
  std::string body_;
};

inline std::vector<PlanWay> pieces_of(const StreetPlan& plan, int64_t source_id) {
  std::vector<PlanWay> pieces;
  for (const PlanWay& way : plan.ways)
    if (way.source_id == source_id) pieces.push_back(way);
  return pieces;
}

inline PlanNode node_of(const StreetPlan& plan, int64_t source_id) {
  for (const PlanNode& node : plan.nodes)
    if (node.source_id == source_id) return node;
  ADD_FAILURE() << "no node " << source_id;
  return {};
}

inline uint32_t warning_count(const StreetPlan& plan, std::string_view kind) {
  for (const Warnings::Group& group : plan.warnings.groups())
    if (group.kind == kind) return group.count;
  return 0;
}

/// The way that these tags give, in a map that also has a footway. It has no nodes if it was dropped.
inline PlanWay way_tagged(std::string_view tags, LonLat place = kInAustria) {
  MapText map(place);
  map.nodes(1, {{0, 0}, {200, 0}, {0, 100}}).way(1, {1, 2}, tags).way(2, {1, 3}, "highway=footway");
  const std::vector<PlanWay> pieces = pieces_of(map.read(), 1);
  return pieces.empty() ? PlanWay() : pieces.front();
}

/// A character for each strip from left to right. Car lanes are ^, v, or x for both ways; bus lanes are B
/// forward and b backward. The rest follow `StripKind`: Turn, cycle, parking, hard shoulder, sidewalk, edge,
/// footway, rail.
inline std::string sketch_of(const PlanWay& way) {
  std::string sketch;
  for (const Strip& strip : way.section) {
    const auto direction = static_cast<size_t>(strip.direction);
    const std::string_view lanes = (strip.modes & kCar) != 0 ? "^vx" : "BbX";
    sketch += strip.kind == StripKind::kLane
                  ? lanes[direction]
                  : std::string_view(" Tcph|sefr")[static_cast<size_t>(strip.kind)];
  }
  return sketch;
}

inline std::filesystem::path shared_data(std::string_view name) {
  return std::filesystem::path(BOULEVARD_SOURCE_DIR) / "../shared/data" / name;
}

}  // namespace boulevard::osm
