#pragma once

#include <unordered_map>
#include <vector>

#include "io/osm/files/osm_data.hpp"
#include "io/osm/notices.hpp"
#include "io/osm/rules/country.hpp"
#include "io/osm/rules/ways.hpp"

namespace boulevard::osm {

/// The stretch of a street, path or track that lies on the map, before its tags are read.
struct Line {
  const OsmGroup* source = nullptr;
  WayClass way_class = WayClass::kResidential;
  std::vector<NodeId> nodes;
};

/// A plan in the making. `plan.ways` stays empty until the last stage, and `plan.nodes` may hold unused ones.
struct Draft {
  const OsmData& data;
  const OsmOptions& options;
  StreetPlan plan = {};
  Country country = {};
  std::vector<Line> lines = {};
  std::vector<DraftWay> ways = {};
  /// The plan's node for each of the file's, by its index there.
  std::vector<NodeId> node_at = {};
  /// For a way that doubled another, the source id of the one that was kept.
  std::unordered_map<int64_t, int64_t> replaced_by = {};

  Reporter reporter(MapObject::Type type, int64_t id) { return {plan.warnings, {type, id}}; }
  Reporter reporter(const PlanWay& way) { return reporter(MapObject::Type::kWay, way.source_id); }
  Vec2 at(NodeId node) const { return plan.nodes[node].at; }
  /// None for a node that is on no way.
  NodeId node_with_id(int64_t id) const;
  /// None for a place that is unknown or beyond the limit on a map's extent.
  std::optional<Vec2> project(Location place) const;
  /// For each node, how many ends of segments that carry any of these modes meet there.
  Table<uint32_t> degrees(Modes modes) const;
};

/// Of each coordinate on its own. There must be a point.
Vec2 median_of(std::vector<Vec2> points);

/// The part of a way between two positions in its list of nodes, both included.
DraftWay piece_of(const DraftWay& way, size_t first, size_t last);

}  // namespace boulevard::osm
