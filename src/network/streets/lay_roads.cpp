#include <algorithm>

#include "network/streets/rim.hpp"
#include "network/streets/sections.hpp"
#include "network/streets/speeds.hpp"
#include "network/streets/stages.hpp"

namespace boulevard::streets {
namespace {

/// With those of turns and walkways. Room that is never used takes no memory, and growing would.
constexpr size_t kUsualPointsPerArm = 40;

JunctionId junction_at(const Draft& draft, End end) { return JunctionId(draft.cluster(end).index); }

void add_street(Draft& draft, LinkId id, Network& network) {
  Link& link = draft.links[id];
  const double from_m = link.ends[0].trim_m;
  const double to_m = link.length_m - link.ends[1].trim_m;
  Street street;
  street.centre = add_path(network.points, cut(link.line, from_m, to_m), 2 * link.half_width_m,
                           cut(link.profile, from_m, to_m, to_m - from_m));
  street.from = junction_at(draft, End::start_of(id));
  street.to = junction_at(draft, End::start_of(id).other());
  street.forward = link.ends[0].leaving;
  street.backward = link.ends[1].leaving;
  street.strips = {network.strips.count(), static_cast<uint32_t>(link.section.size())};
  network.strips.insert(network.strips.end(), link.section.begin(), link.section.end());
  street.nodes = {network.plan_nodes.count(), static_cast<uint32_t>(link.nodes.size())};
  for (const LinkNode& node : link.nodes) network.plan_nodes.push_back(node.id);
  street.way = link.way;
  street.key_way = draft.plan.ways[link.way].source_id;
  street.key_node = link.key_node;
  link.street = StreetId(network.streets.size());
  network.streets.push_back(street);
}

bool is_map_edge(const Draft& draft, End end) {
  const Cluster& cluster = draft.clusters[draft.cluster(end)];
  return std::any_of(cluster.vertices.begin(), cluster.vertices.end(), [&](VertexId id) {
    return draft.vertices[id].node && draft.plan.nodes[draft.vertices[id].node].map_edge;
  });
}

/// The line `left_m` beside a link's centre, from stop line to stop line, for traffic that leaves from `leg`.
Polyline road_line(const Draft& draft, End leg, double left_m) {
  const Link& link = draft.link(leg);
  Polyline centre = cut(link.line, link.ends[0].trim_m, link.length_m - link.ends[1].trim_m);
  if (!leg.at_start()) std::reverse(centre.begin(), centre.end());
  Polyline line = offset(centre, left_m);
  // The inside of a curve is shorter than the centre line that was measured.
  const double length_m = length_of(line);
  const double lack_m = kShortestRoadM + 0.02 - length_m;
  return lack_m > 0 ? cut(line, -lack_m / 2, length_m + lack_m / 2) : line;
}

void add_road(const Draft& draft, End leg, Network& network) {
  const Link& link = draft.link(leg);
  const PlanWay& way = draft.way(leg);
  const LaneLayout layout = lane_layout(link.section, leg.at_start(), draft.plan.driving_side);
  const LaneSlot& inner = layout.lanes[0];
  const LaneSlot& outer = layout.lanes[layout.count - 1];
  const double middle_m = (inner.left_m + outer.left_m) / 2;
  const Polyline line = road_line(draft, leg, middle_m);
  Road road;
  road.path = add_path(network.points, line,
                       std::fabs(inner.left_m - outer.left_m) + (inner.width_m + outer.width_m) / 2,
                       cut(link.profile, draft.along_m(leg, draft.at(leg).trim_m),
                           draft.along_m(leg.other(), draft.at(leg.other()).trim_m), length_of(line)));
  road.lanes = {network.lanes.count(), layout.count};
  for (uint32_t k = 0; k < layout.count; ++k) {
    const LaneSlot& slot = layout.lanes[k];
    network.lanes.push_back({{},
                             RoadId(network.roads.size()),
                             static_cast<float>(slot.left_m - middle_m),
                             slot.width_m,
                             slot.modes,
                             slot.arrows});
  }
  road.speed_m_s = draft.speed_m_s(leg);
  road.slow = add_slow_stretches(line, road.speed_m_s, network.slow_stretches);
  road.from = junction_at(draft, leg);
  road.to = junction_at(draft, leg.other());
  road.street = link.street;
  road.kerb_left_m = static_cast<float>(layout.standing_left_m - middle_m);
  road.way_class = way.way_class;
  road.modes = draft.leaving(leg);
  road.roundabout = way.roundabout;
  road.local_access = way.local_access;
  road.enters_map = is_map_edge(draft, leg);
  road.leaves_map = is_map_edge(draft, leg.other());
  road.single_track = is_single_track(link.section);
  network.roads.push_back(road);
}

/// An arm's own sign, or that of an inner link that it runs straight into.
Control sign_facing(const Draft& draft, End arm) {
  for (End end = arm;; end = draft.next_round(end).other()) {
    if (draft.at(end).sign != Control::kNone) return draft.at(end).sign;
    if (draft.vertex(end).ends.size() != 2 || !draft.link(draft.next_round(end)).inner) return Control::kNone;
  }
}

JunctionKind kind_of(const Draft& draft, const Cluster& cluster) {
  if (cluster.arms.size() == 1) return JunctionKind::kDeadEnd;
  if (cluster.kind != JunctionKind::kPriority) return cluster.kind;
  int entries = 0;
  int stops = 0;
  for (const End arm : cluster.arms) {
    if (draft.arriving(arm) == 0) continue;
    if (sign_facing(draft, arm) == Control::kAllWayStop) return JunctionKind::kAllWayStop;
    ++entries;
    stops += sign_facing(draft, arm) == Control::kStop ? 1 : 0;
  }
  return entries > 1 && stops == entries ? JunctionKind::kAllWayStop : JunctionKind::kPriority;
}

Arm arm_of(const Draft& draft, End end, JunctionKind kind) {
  const LinkEnd& own = draft.at(end);
  Arm arm = {draft.link(end).street, draft.at(end.other()).leaving, own.leaving,
             end.at_start(),         sign_facing(draft, end),       own.crossing,
             own.crossing_width_m,   draft.way(end).priority_road};
  if (kind == JunctionKind::kAllWayStop) arm.sign = Control::kStop;
  if (!arm.in || arm.sign == Control::kAllWayStop) arm.sign = Control::kNone;
  if (kind == JunctionKind::kSignal && arm.crossing > CrossingKind::kForbidden)
    arm.crossing = CrossingKind::kSignal;
  if (kind != JunctionKind::kSignal && arm.crossing == CrossingKind::kSignal)
    arm.crossing = CrossingKind::kZebra;
  return arm;
}

Range add_junction_nodes(const Draft& draft, const Cluster& cluster, Table<NodeId>& nodes) {
  const auto first = static_cast<std::ptrdiff_t>(nodes.size());
  for (const VertexId vertex : cluster.vertices) {
    for (const End end : draft.vertices[vertex].ends) {
      const Link& link = draft.link(end);
      const double reach_m = link.inner ? link.length_m : draft.at(end).trim_m;
      for (const LinkNode& node : link.nodes) {
        const double from_end_m = draft.along_m(end, node.along_m);
        if (from_end_m > -0.1 && from_end_m < reach_m + 0.1) nodes.push_back(node.id);
      }
    }
  }
  std::sort(nodes.begin() + first, nodes.end());
  nodes.erase(std::unique(nodes.begin() + first, nodes.end()), nodes.end());
  return {static_cast<uint32_t>(first), nodes.count() - static_cast<uint32_t>(first)};
}

/// The level nearest the ground among those of the arms.
int8_t level_of(const Draft& draft, const Cluster& cluster) {
  int8_t best = INT8_MAX;
  for (const End arm : cluster.arms) {
    const int8_t level = profile_at(draft.link(arm).profile, draft.along_m(arm, 0.01)).level;
    if (std::abs(level) < std::abs(best)) best = level;
  }
  return best;
}

void add_junction(const Draft& draft, const Cluster& cluster, Network& network) {
  Junction junction;
  junction.centre = to_point(centre_of(draft, cluster));
  junction.kind = kind_of(draft, cluster);
  junction.level = level_of(draft, cluster);
  junction.nodes = add_junction_nodes(draft, cluster, network.plan_nodes);
  junction.arms = {network.arms.count(), static_cast<uint32_t>(cluster.arms.size())};
  for (const End arm : cluster.arms) network.arms.push_back(arm_of(draft, arm, junction.kind));
  network.junctions.push_back(junction);
}

}  // namespace

void lay_roads(Draft& draft, Network& network) {
  uint32_t roads = 0;
  uint32_t arms = 0;
  for (const Cluster& cluster : draft.clusters) {
    for (const End arm : cluster.arms) {
      if (draft.arriving(arm) != 0) draft.at(arm.other()).leaving = RoadId(roads++);
      ++arms;
    }
  }
  network.points.reserve(size_t{arms} * kUsualPointsPerArm);
  network.roads.reserve(roads);
  network.arms.reserve(arms);
  network.streets.reserve(arms / 2);
  network.junctions.reserve(draft.clusters.size());
  for (uint32_t k = 0; k < draft.clusters.count(); ++k) {
    const Cluster& cluster = draft.clusters[k];
    draft.prefetch_after(k, draft.clusters.count(), [](uint32_t later) { return later; });
    for (const End arm : cluster.arms) {
      if (!draft.link(arm).street) add_street(draft, arm.link(), network);
    }
    for (const End arm : cluster.arms) {
      if (draft.arriving(arm) != 0) add_road(draft, arm.other(), network);
    }
    add_junction(draft, cluster, network);
  }
}

}  // namespace boulevard::streets
