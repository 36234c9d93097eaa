#include <algorithm>
#include <utility>

#include "network/walkways/stages.hpp"

namespace boulevard::walk {
namespace {

void publish_walkways(Site& site) {
  Table<WalkNodeId> node_of(site.sketch.spots.size());
  Network& network = site.network;
  Sketch& sketch = site.sketch;
  const auto node_for = [&](SpotId spot) {
    if (!node_of[spot]) {
      node_of[spot] = WalkNodeId(network.walk_nodes.size());
      network.walk_nodes.push_back({to_point(sketch.spots[spot].at), {}, 0});
    }
    return node_of[spot];
  };
  size_t points = network.points.size();
  for (const Stroke& stroke : sketch.strokes) points += stroke.line.size() + (stroke.level != 0 ? 2 : 0);
  network.points.reserve(points + points / 100);
  network.walkways.reserve(sketch.strokes.size());
  network.walk_nodes.reserve(sketch.spots.size());
  const Table<uint64_t> order = in_curve_order(sketch, site.driver);
  for (uint32_t k = 0; k < order.count(); ++k) {
    prefetch_after(sketch, order, k);
    const Stroke& stroke = sketch.strokes[index_of(order[k])];
    if (stroke.crossing != kNoIndex)
      sketch.crossings[stroke.crossing].walkway = WalkwayId(network.walkways.size());
    network.walkways.push_back({add_path(network.points, stroke.line, stroke.width_m, sketch.profile(stroke)),
                                node_for(stroke.from),
                                node_for(stroke.to),
                                stroke.street,
                                stroke.way,
                                {},
                                stroke.square,
                                stroke.kind,
                                stroke.side});
  }
}

void publish_exits(Network& network) {
  for (const Walkway& walkway : network.walkways) {
    ++network.walk_nodes[walkway.from].exits.count;
    ++network.walk_nodes[walkway.to].exits.count;
  }
  uint32_t first = 0;
  for (WalkNode& node : network.walk_nodes) {
    node.exits.first = first;
    first += std::exchange(node.exits.count, 0);
  }
  network.walk_exits.resize(first);
  for (uint32_t k = 0; k < network.walkways.count(); ++k) {
    for (const bool backward : {false, true}) {
      Range& exits = network.walk_nodes[backward ? network.walkways[k].to : network.walkways[k].from].exits;
      network.walk_exits[exits.first + exits.count++] = Traversal::of(WalkwayId(k), backward);
    }
  }
}

void publish_crossings(Table<Crossing> crossings, Network& network) {
  std::erase_if(crossings, [](const Crossing& crossing) { return !crossing.walkway; });
  std::stable_sort(crossings.begin(), crossings.end(),
                   [](const Crossing& a, const Crossing& b) { return a.junction < b.junction; });
  uint32_t next = 0;
  for (uint32_t k = 0; k < network.junctions.count(); ++k) {
    const uint32_t first = next;
    for (; next < crossings.count() && crossings[next].junction.index == k; ++next)
      network.walkways[crossings[next].walkway].crossing = CrossingId(next);
    network.junctions[k].crossings = {first, next - first};
  }
  network.crossings = std::move(crossings);
}

struct WalkPart {
  uint32_t number = 0;
  double length_m = 0;
  int64_t example = 0;  ///< The source id of one of its ways.
};

WalkPart flood_part(const StreetPlan& plan, WalkNodeId start, uint32_t number, Network& network) {
  WalkPart part = {number};
  std::vector<WalkNodeId> open = {start};
  network.walk_nodes[start].part = number;
  while (!open.empty()) {
    const Range exits = network.walk_nodes[open.back()].exits;
    open.pop_back();
    for (const Traversal exit : network.walk_exits[exits]) {
      const Walkway& walkway = network.walkways[exit.walkway()];
      part.length_m += walkway.path.length_m / 2;
      if (part.example == 0 && walkway.street) part.example = network.streets[walkway.street].key_way;
      if (part.example == 0 && walkway.way) part.example = plan.ways[walkway.way].source_id;
      const WalkNodeId next = exit.backward() ? walkway.from : walkway.to;
      if (std::exchange(network.walk_nodes[next].part, number) == kNoIndex) open.push_back(next);
    }
  }
  return part;
}

/// Numbers the connected parts from the longest down, and warns of the others.
void number_parts(const StreetPlan& plan, Network& network) {
  Table<WalkPart> parts;
  for (WalkNode& node : network.walk_nodes) node.part = kNoIndex;
  for (uint32_t k = 0; k < network.walk_nodes.count(); ++k) {
    if (network.walk_nodes[k].part == kNoIndex)
      parts.push_back(flood_part(plan, WalkNodeId(k), parts.count(), network));
  }
  std::stable_sort(parts.begin(), parts.end(),
                   [](const WalkPart& a, const WalkPart& b) { return a.length_m > b.length_m; });
  Table<uint32_t> rank(parts.size());
  for (uint32_t k = 0; k < parts.count(); ++k) {
    rank[parts[k].number] = k;
    if (k > 0)
      network.warnings.add("unreachable_on_foot",
                           "These walkways cannot be reached from the main walking network.",
                           {MapObject::Type::kWay, parts[k].example});
  }
  for (WalkNode& node : network.walk_nodes) node.part = rank[node.part];
}

}  // namespace

void publish(Site& site) {
  publish_walkways(site);
  publish_exits(site.network);
  publish_crossings(std::move(site.sketch.crossings), site.network);
  number_parts(site.plan, site.network);
}

}  // namespace boulevard::walk
