#include "plan/split_ways.hpp"

#include <algorithm>

namespace boulevard {
namespace {

using WayPieces = Table<std::vector<WayId>>;

bool way_passes(const PlanWay& way, NodeId node) {
  return std::find(way.nodes.begin(), way.nodes.end(), node) != way.nodes.end();
}

/// Follows a restriction from piece to piece.
class RestrictionMender {
 public:
  RestrictionMender(const StreetPlan& plan, const WayPieces& pieces) : plan_(plan), pieces_(pieces) {}

  void mend(TurnRestriction& restriction) const {
    NodeId node = restriction.via_node;
    restriction.from = piece_with(restriction.from, node);
    std::vector<WayId> via;
    for (size_t k = 0; k < restriction.via_ways.size(); ++k) {
      const WayId next = k + 1 < restriction.via_ways.size() ? restriction.via_ways[k + 1] : restriction.to;
      node = add_pieces_towards(restriction.via_ways[k], node, next, via);
    }
    restriction.via_ways = std::move(via);
    restriction.to = piece_with(restriction.to, node);
  }

 private:
  std::vector<WayId> pieces_of(WayId way) const {
    return pieces_[way].empty() ? std::vector{way} : pieces_[way];
  }

  WayId piece_with(WayId way, NodeId node) const {
    for (const WayId piece : pieces_[way]) {
      if (way_passes(plan_.ways[piece], node)) return piece;
    }
    return way;
  }

  /// Appends the pieces of `way` that lead from `node` to `next`, and returns the node where they meet it.
  NodeId add_pieces_towards(WayId way, NodeId node, WayId next, std::vector<WayId>& via) const {
    const std::vector<WayId> own = pieces_of(way);
    const auto first =
        static_cast<int>(std::find(own.begin(), own.end(), piece_with(way, node)) - own.begin());
    int last = first;
    NodeId meeting;
    for (int k = 0; k < static_cast<int>(own.size()); ++k) {
      for (const NodeId other : plan_.ways[own[k]].nodes) {
        const bool nearer = !meeting || std::abs(k - first) < std::abs(last - first);
        if (!nearer || other == node || !way_passes(plan_.ways[piece_with(next, other)], other)) continue;
        meeting = other;
        last = k;
      }
    }
    for (int k = first; k != last; k += last > first ? 1 : -1) via.push_back(own[k]);
    via.push_back(own[last]);
    return meeting;
  }

  const StreetPlan& plan_;
  const WayPieces& pieces_;
};

}  // namespace

Table<std::vector<WayId>> split_ways(StreetPlan& plan, std::vector<WayCut> cuts) {
  // From each way's end backwards, so that the positions that are left stay true.
  std::sort(cuts.begin(), cuts.end(), [](const WayCut& a, const WayCut& b) {
    return a.way != b.way ? a.way < b.way : a.position > b.position;
  });
  WayPieces pieces(plan.ways.size());
  for (const auto& [way, position] : cuts) {
    if (position == 0 || position + 1 >= plan.ways[way].nodes.size()) continue;
    PlanWay rest = plan.ways[way];
    rest.nodes.erase(rest.nodes.begin(), rest.nodes.begin() + position);
    plan.ways[way].nodes.resize(position + 1);
    if (pieces[way].empty()) pieces[way].push_back(way);
    pieces[way].insert(pieces[way].begin() + 1, WayId(plan.ways.size()));
    plan.ways.push_back(std::move(rest));
  }
  const RestrictionMender mender(plan, pieces);
  for (TurnRestriction& restriction : plan.restrictions) mender.mend(restriction);
  return pieces;
}

void remove_ways(StreetPlan& plan, const std::vector<WayId>& ways) {
  Table<WayId> renumbered(plan.ways.size(), WayId(0));
  for (const WayId way : ways) renumbered[way] = {};
  Table<PlanWay> kept;
  for (uint32_t index = 0; index < renumbered.count(); ++index) {
    if (!renumbered[index]) continue;
    renumbered[index] = WayId(kept.size());
    kept.push_back(std::move(plan.ways[index]));
  }
  plan.ways = std::move(kept);
  for (TurnRestriction& restriction : plan.restrictions) {
    restriction.from = renumbered[restriction.from];
    restriction.to = renumbered[restriction.to];
    for (WayId& way : restriction.via_ways) way = renumbered[way];
  }
  std::erase_if(plan.restrictions, [](const TurnRestriction& restriction) {
    const std::vector<WayId>& via = restriction.via_ways;
    return !restriction.from || !restriction.to || std::find(via.begin(), via.end(), WayId()) != via.end();
  });
}

}  // namespace boulevard
