#include <algorithm>

#include "io/osm/plan/stages.hpp"

namespace boulevard::osm {
namespace {

/// A dead end this close to the file's bounds, or beyond them, was probably cut there.
constexpr double kEdgeBandM = 20;

bool is_at_bounds(const Draft& draft, NodeId node, const std::vector<BoundingBox>& cores) {
  const LonLat place = draft.plan.projection.to_lon_lat(draft.at(node));
  return !cores.empty() && std::none_of(cores.begin(), cores.end(),
                                        [&](const BoundingBox& core) { return contains(core, place); });
}

bool goes_on_beyond(const Draft& draft, const DraftWay& way, NodeId end,
                    const std::vector<BoundingBox>& cores) {
  if (draft.plan.nodes[end].map_edge) return true;
  if (const OsmNode* source = draft.data.nodes().find(draft.plan.nodes[end].source_id)) {
    const Tags tags = draft.data.tags_of(*source);
    if (is_yes(tags["noexit"]) || tags["highway"].starts_with("turning_") || tags.has("amenity") ||
        tags["railway"] == "buffer_stop")
      return false;
  }
  // A main road that is one-way cannot really end.
  const bool one_way = way.carries(kMotor, Direction::kForward) != way.carries(kMotor, Direction::kBackward);
  return (one_way && way.way_class <= WayClass::kTertiary) || is_at_bounds(draft, end, cores);
}

/// Only a dead end can be an edge: where a way is cut at a junction, traffic goes on by the other arms.
void settle_edges(Draft& draft, const Table<uint32_t>& street_degrees) {
  const Table<uint32_t> all_degrees = draft.degrees(kMotor | kWalk | kTram | kTrain);
  std::vector<BoundingBox> cores;
  for (const BoundingBox& box : draft.data.bounds()) cores.push_back(grown(box, -kEdgeBandM));
  std::vector<NodeId> edges;
  for (const DraftWay& way : draft.ways) {
    const Table<uint32_t>& degrees = way.carries(kMotor) ? street_degrees : all_degrees;
    for (const NodeId end : {way.nodes.front(), way.nodes.back()})
      if (degrees[end] == 1 && goes_on_beyond(draft, way, end, cores)) edges.push_back(end);
  }
  for (PlanNode& node : draft.plan.nodes) node.map_edge = false;
  for (const NodeId edge : edges) draft.plan.nodes[edge].map_edge = true;
}

/// The gate of a drive is often put on the node where it meets the street, which it does not close.
void settle_barriers(Draft& draft, const Table<uint32_t>& street_degrees) {
  for (const DraftWay& way : draft.ways) {
    if (!way.carries(kMotor) || !(way.local_access || !way.carries(kCar))) continue;
    for (const NodeId end : {way.nodes.front(), way.nodes.back()}) {
      PlanNode& node = draft.plan.nodes[end];
      if (node.barred == 0 || street_degrees[end] < 3) continue;
      node.barred = 0;
      draft.reporter(MapObject::Type::kNode, node.source_id)(kBarrierAtJunction);
    }
  }
}

/// A crossing's kind may be mapped on its footway, on the node that it shares with the street, or on both.
void settle_crossings(Draft& draft, const Table<uint32_t>& street_degrees) {
  for (DraftWay& way : draft.ways) {
    if (way.crossing == CrossingKind::kNone) continue;
    const CrossingKind own = way.crossing;
    for (const NodeId id : way.nodes) {
      if (street_degrees[id] == 0) continue;
      PlanNode& node = draft.plan.nodes[id];
      node.crossing = std::max(node.crossing, own);
      way.crossing = std::max(way.crossing, node.crossing);
    }
  }
}

}  // namespace

void settle_nodes(Draft& draft) {
  const Table<uint32_t> street_degrees = draft.degrees(kMotor);
  settle_edges(draft, street_degrees);
  settle_barriers(draft, street_degrees);
  settle_crossings(draft, street_degrees);
}

}  // namespace boulevard::osm
