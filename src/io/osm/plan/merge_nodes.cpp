#include <algorithm>
#include <utility>

#include "io/osm/plan/stages.hpp"

namespace boulevard::osm {
namespace {

constexpr double kSamePlaceM = 0.1;

class NodeMerger {
 public:
  explicit NodeMerger(Draft& draft) : draft_(draft), merged_into_(draft.plan.nodes.size()) {}

  void run() {
    join_loose_ends();
    // A merge moves a node, which can bring it up to the next.
    while (join_neighbours()) {
    }
    for (NodeId& node : draft_.node_at)
      if (node) node = survivor(node);
    for (const DraftWay& way : draft_.ways)
      if (way.nodes.size() < 2) draft_.reporter(way)(kWayWithoutLength);
    std::erase_if(draft_.ways, [](const DraftWay& way) { return way.nodes.size() < 2; });
  }

 private:
  struct WayEnd {
    int64_t id = 0;  ///< Its location's key.
    NodeId node;
    const DraftWay* way = nullptr;
  };

  NodeId survivor(NodeId node) {
    NodeId root = node;
    while (merged_into_[root]) root = merged_into_[root];
    while (merged_into_[node]) node = std::exchange(merged_into_[node], root);
    return root;
  }

  void join(NodeId kept_id, NodeId lost_id) {
    kept_id = survivor(kept_id);
    lost_id = survivor(lost_id);
    if (kept_id == lost_id) return;
    merged_into_[lost_id] = kept_id;
    PlanNode& kept = draft_.plan.nodes[kept_id];
    const PlanNode& lost = draft_.plan.nodes[lost_id];
    if (kept.control == Control::kNone) {
      kept.control = lost.control;
      kept.faces = lost.faces;
    }
    kept.crossing = std::max(kept.crossing, lost.crossing);
    kept.barred |= lost.barred;
    kept.map_edge = kept.map_edge || lost.map_edge;
  }

  /// Ways are split into twin nodes at the antimeridian, and imports leave such twins anywhere.
  void join_loose_ends() {
    const Table<uint32_t> degrees = draft_.degrees(kMotor | kWalk | kTram | kTrain);
    ObjectTable<WayEnd> ends;
    for (const DraftWay& way : draft_.ways) {
      for (const NodeId node : {way.nodes.front(), way.nodes.back()}) {
        const int64_t source_id = draft_.plan.nodes[node].source_id;
        if (source_id == 0) continue;
        const Location at = draft_.data.location_of(source_id);
        WayEnd& twin = ends.find_or_add(static_cast<int64_t>(at.key()));
        if (twin.way == nullptr) twin = {twin.id, node, &way};
        if (survivor(twin.node) == survivor(node) ||
            twin.way->carries(kTram | kTrain) != way.carries(kTram | kTrain))
          continue;
        if (std::abs(at.lon) != Location::kHalfTurn) {
          if (twin.way->level != way.level || std::min(degrees[node], degrees[twin.node]) > 1) continue;
          draft_.reporter(way)(kEndsJoined);
        }
        join(twin.node, node);
      }
    }
  }

  /// Returns whether anything changed.
  bool join_neighbours() {
    bool changed = false;
    for (DraftWay& way : draft_.ways) {
      size_t kept = 0;
      for (const NodeId listed : way.nodes) {
        const NodeId node = survivor(listed);
        if (kept > 0 && distance(draft_.at(way.nodes[kept - 1]), draft_.at(node)) < kSamePlaceM) {
          join(way.nodes[kept - 1], node);
          changed = true;
        } else {
          way.nodes[kept++] = node;
        }
      }
      way.nodes.resize(kept);
    }
    return changed;
  }

  Draft& draft_;
  Table<NodeId> merged_into_;
};

}  // namespace

void merge_nodes(Draft& draft) { NodeMerger(draft).run(); }

}  // namespace boulevard::osm
