#include <algorithm>
#include <optional>

#include "network/streets/sections.hpp"
#include "network/streets/stages.hpp"

namespace boulevard::streets {
namespace {

constexpr double kSignReachM = 40;            ///< How far before its junction a signal or a sign may stand.
constexpr double kCrossingSignalReachM = 18;  ///< The same for a signal that is tagged as a crossing too.
constexpr double kOwnSignalReachM = 20;       ///< How far before a mid-block crossing its signal may stand.

/// What footways, steps and the plan's own tags say about crossing the street at a node.
struct FootNode {
  CrossingKind drawn = CrossingKind::kNone;
  uint8_t pieces = 0;
  Vec2 towards;  ///< Where one of the footways leads.
};

Table<FootNode> find_foot_nodes(const StreetPlan& plan) {
  Table<FootNode> found(plan.nodes.size());
  for (const PlanWay& way : plan.ways) {
    const auto walkable = [](const Strip& strip) { return (strip.modes & kWalk) != 0; };
    if (lane_count(way.section) > 0 || std::none_of(way.section.begin(), way.section.end(), walkable))
      continue;
    for (size_t k = 0; k < way.nodes.size(); ++k) {
      FootNode& node = found[way.nodes[k]];
      node.drawn = std::max(node.drawn, way.crossing);
      node.pieces =
          static_cast<uint8_t>(std::min(node.pieces + (k > 0 && k + 1 < way.nodes.size() ? 2 : 1), 9));
      node.towards = plan.nodes[way.nodes[k > 0 ? k - 1 : 1]].at;
    }
  }
  return found;
}

/// A footway that only touches a street needs a crossing if it has no sidewalk to join on its own side.
bool must_cross(const Link& link, const LinkNode& node, const FootNode& foot) {
  if (foot.pieces != 1) return foot.pieces > 1;
  const Place place = place_along(link.line, node.along_m);
  const Side side = cross(place.direction, foot.towards - place.at) > 0 ? Side::kLeft : Side::kRight;
  return !has_walkway(link.section, side);
}

CrossingKind crossing_at(const Link& link, const LinkNode& node, const PlanNode& tags, const FootNode& foot) {
  if (tags.crossing == CrossingKind::kForbidden) return tags.crossing;
  if (tags.crossing == CrossingKind::kNone && !must_cross(link, node, foot)) return tags.crossing;
  if (tags.control == Control::kSignal) return CrossingKind::kSignal;
  return std::max({tags.crossing, foot.drawn, CrossingKind::kUnmarked});
}

Mark crossing_mark(double along_m, CrossingKind kind) {
  return {along_m, kind == CrossingKind::kUnmarked ? 2.5F : 3.5F, kind, kind == CrossingKind::kSignal, false};
}

/// The nodes that a link answers for: its inner ones, and its share of those where only two links meet.
bool owns(const Draft& draft, LinkId id, size_t k) {
  const End start = End::start_of(id);
  if (k > 0 && k + 1 < draft.links[id].nodes.size()) return true;
  const End end = k == 0 ? start : start.other();
  return draft.vertex(end).ends.size() == 2 && draft.vertex(end).ends[0] == end;
}

/// An arm of a junction of three or more, and how far away it is.
struct Ahead {
  End arm;
  double distance_m = 0;
};

std::optional<Ahead> junction_ahead(const Draft& draft, End leg, double along_m, double reach_m) {
  if (draft.leaving(leg) == 0) return std::nullopt;
  Ahead ahead = {leg.other(), draft.along_m(leg.other(), along_m)};
  for (int hops = 0; ahead.distance_m <= reach_m && hops < 8; ++hops) {
    const size_t degree = draft.vertex(ahead.arm).ends.size();
    if (degree != 2) return degree > 2 ? std::optional<Ahead>(ahead) : std::nullopt;
    ahead.arm = draft.next_round(ahead.arm).other();
    ahead.distance_m += draft.link(ahead.arm).length_m;
  }
  return std::nullopt;
}

/// Whether the way through a node of a link runs against the link. Only a node with `faces` needs to know.
bool runs_against(const Draft& draft, const Link& link, size_t k, const Table<NodeId>& next_in_way) {
  const NodeId next = next_in_way[link.nodes[k].id];
  if (next) return k > 0 ? link.nodes[k - 1].id == next : link.nodes[1].id != next;
  return draft.plan.ways[link.way].nodes.front() == link.nodes[k].id && k > 0;
}

Table<NodeId> find_next_in_way(const StreetPlan& plan) {
  Table<NodeId> next(plan.nodes.size());
  for (const PlanWay& way : plan.ways) {
    if (lane_count(way.section) == 0) continue;
    for (size_t k = 1; k < way.nodes.size(); ++k) next[way.nodes[k - 1]] = way.nodes[k];
  }
  return next;
}

/// The junction that a signal or sign at a link's k-th node stands before: the nearer, if it may be either.
std::optional<Ahead> junction_faced(const Draft& draft, LinkId id, size_t k,
                                    const Table<NodeId>& next_in_way) {
  const Link& link = draft.links[id];
  const PlanNode& tags = draft.plan.nodes[link.nodes[k].id];
  const bool is_crossing = tags.control == Control::kSignal && tags.crossing > CrossingKind::kForbidden;
  const bool forward = (tags.faces == Direction::kForward) != runs_against(draft, link, k, next_in_way);
  std::optional<Ahead> best;
  for (const End leg : {End::start_of(id), End::start_of(id).other()}) {
    if (tags.faces != Direction::kBoth && !link.one_way() && leg.at_start() != forward) continue;
    const auto ahead =
        junction_ahead(draft, leg, link.nodes[k].along_m, is_crossing ? kCrossingSignalReachM : kSignReachM);
    if (ahead && (!best || ahead->distance_m < best->distance_m)) best = ahead;
  }
  return best;
}

/// The crossing nearest to a place on a link, if there is one near enough for a signal there to guard.
Mark* guarded_crossing(Link& link, double along_m) {
  Mark* best = nullptr;
  double best_m = kOwnSignalReachM;
  for (Mark& mark : link.marks) {
    if (mark.crossing == CrossingKind::kForbidden || std::fabs(mark.along_m - along_m) >= best_m) continue;
    best = &mark;
    best_m = std::fabs(mark.along_m - along_m);
  }
  return best;
}

void place_signal(Draft& draft, Link& link, double along_m, const std::optional<Ahead>& ahead) {
  Mark* crossing = guarded_crossing(link, along_m);
  // A signal beside a crossing well before the junction is the crossing's own.
  const bool crossings_own = crossing != nullptr && crossing->signal && ahead &&
                             ahead->arm.link() == LinkId(&link - draft.links.data()) &&
                             draft.along_m(ahead->arm, crossing->along_m) > kCrossingSignalReachM + 7;
  if (ahead && !crossings_own) {
    draft.vertices[draft.at(ahead->arm).vertex].signal = true;
  } else if (crossing != nullptr) {
    *crossing = crossing_mark(crossing->along_m, CrossingKind::kSignal);
  } else {
    Mark mark = crossing_mark(along_m, CrossingKind::kSignal);
    if (!has_walkway(link.section, Side::kLeft) || !has_walkway(link.section, Side::kRight)) {
      mark.crossing = CrossingKind::kNone;
    }
    const auto after = [along_m](const Mark& other) { return other.along_m > along_m; };
    link.marks.insert(std::find_if(link.marks.begin(), link.marks.end(), after), mark);
  }
}

void place_control(Draft& draft, LinkId id, size_t k, const Table<NodeId>& next_in_way) {
  Link& link = draft.links[id];
  const PlanNode& tags = draft.plan.nodes[link.nodes[k].id];
  const std::optional<Ahead> ahead = junction_faced(draft, id, k, next_in_way);
  if (tags.control == Control::kSignal) {
    place_signal(draft, link, link.nodes[k].along_m, ahead);
  } else if (ahead) {
    draft.at(ahead->arm).sign = tags.control;
  } else {
    draft.warnings.add("sign_without_junction",
                       "A stop or give-way sign stands before no junction, and was left out.",
                       {MapObject::Type::kNode, tags.source_id});
  }
}

/// A sign on a junction's own node faces the lesser streets; a stop sign among equals faces them all.
void place_own_control(Draft& draft, Vertex& vertex) {
  const Control control = draft.plan.nodes[vertex.node].control;
  if (vertex.ends.size() < 3 || control == Control::kNone || control == Control::kMiniRoundabout) return;
  vertex.signal = vertex.signal || control == Control::kSignal;
  if (control == Control::kSignal) return;
  const auto importance = [&](End end) {
    return draft.way(end).roundabout ? -1 : static_cast<int>(draft.way(end).way_class);
  };
  const auto [best, worst] = std::minmax_element(vertex.ends.begin(), vertex.ends.end(),
                                                 [&](End a, End b) { return importance(a) < importance(b); });
  const bool equals = importance(*best) == importance(*worst);
  for (const End end : vertex.ends) {
    const bool faced = equals ? control == Control::kStop : importance(end) > importance(*best);
    if (faced || control == Control::kAllWayStop) draft.at(end).sign = control;
  }
}

}  // namespace

void find_marks(Draft& draft) {
  const Table<FootNode> foot_nodes = find_foot_nodes(draft.plan);
  const Table<NodeId> next_in_way = find_next_in_way(draft.plan);
  for (uint32_t index = 0; index < draft.links.count(); ++index) {
    Link& link = draft.links[index];
    for (size_t k = 0; k < link.nodes.size(); ++k) {
      const LinkNode& node = link.nodes[k];
      if (!owns(draft, LinkId(index), k)) continue;
      const CrossingKind kind = crossing_at(link, node, draft.plan.nodes[node.id], foot_nodes[node.id]);
      if (kind != CrossingKind::kNone) link.marks.push_back(crossing_mark(node.along_m, kind));
    }
    for (size_t k = 0; k < link.nodes.size(); ++k) {
      const Control control = draft.plan.nodes[link.nodes[k].id].control;
      if (control == Control::kNone || control == Control::kMiniRoundabout) continue;
      if (owns(draft, LinkId(index), k)) place_control(draft, LinkId(index), k, next_in_way);
    }
  }
  for (Vertex& vertex : draft.vertices) place_own_control(draft, vertex);
}

}  // namespace boulevard::streets
