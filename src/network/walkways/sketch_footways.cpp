#include <algorithm>
#include <utility>

#include "network/geometry/cutting.hpp"
#include "network/walkways/keep_clear.hpp"
#include "network/walkways/squares.hpp"

namespace boulevard::walk {
namespace {

/// How far the end of a footway that meets nothing looks for a walkway that it was surely meant to meet.
constexpr float kNearMissM = 2.5F;
constexpr float kSidewalkEndM = 8;

/// What is known about a node of the plan.
struct NodeUse {
  SpotId spot;
  Levels street_levels = 0;  ///< Not 0 if a street or a junction stands for it.
  uint8_t pieces = 0;        ///< Of footways, that end at it.
  bool breaks = false;       ///< Footways are cut here.
};

class FootwaySketcher {
 public:
  explicit FootwaySketcher(Site& site)
      : site_(site), plan_(site.plan), uses_(plan_.nodes.size()), heights_m_(node_heights(plan_)) {}

  void run() {
    mark_streets();
    for_each_run([&](WayId, Span<const NodeId> nodes) { count_pieces(nodes); });
    sketch_squares();
    for_each_run([&](WayId way, Span<const NodeId> nodes) { sketch_run(way, nodes); });
  }

 private:
  void mark_streets() {
    const Network& network = site_.network;
    for (const Street& street : network.streets) {
      Levels levels = 0;
      for (const PathPoint& point : network.points[street.centre.points]) levels |= level_bit(point.level);
      for (const NodeId node : network.plan_nodes[street.nodes]) uses_[node].street_levels |= levels;
    }
    for (const Junction& junction : network.junctions)
      for (const NodeId node : network.plan_nodes[junction.nodes])
        uses_[node].street_levels |= level_bit(junction.level);
  }

  /// Calls `visit(way, nodes)` for each stretch of a walkable way that no street stands for.
  template <class Visit>
  void for_each_run(const Visit& visit) const {
    for (uint32_t k = 0; k < plan_.ways.count(); ++k) {
      const PlanWay& way = plan_.ways[k];
      const auto has = [&](auto test) { return std::any_of(way.section.begin(), way.section.end(), test); };
      if (!has([](const Strip& strip) {
            return (strip.modes & kWalk) != 0 || strip.kind == StripKind::kSidewalk ||
                   strip.kind == StripKind::kVerge;
          }))
        continue;
      const bool driven = has([](const Strip& strip) { return (strip.modes & kMotor) != 0; });
      const Span<const NodeId> nodes = way.nodes;
      uint32_t first = 0;
      for (uint32_t end = 1; end <= nodes.size(); ++end) {
        const bool stops = end == nodes.size() || (driven && uses_[nodes[end - 1]].street_levels != 0 &&
                                                   uses_[nodes[end]].street_levels != 0);
        if (stops && end - first > 1) visit(WayId(k), nodes[Range{first, end - first}]);
        if (stops) first = end;
      }
    }
  }

  void count_pieces(Span<const NodeId> nodes) {
    for (uint32_t k = 0; k < nodes.size(); ++k) {
      NodeUse& use = uses_[nodes[k]];
      const bool end = k == 0 || k + 1 == nodes.size();
      use.pieces = static_cast<uint8_t>(std::min(use.pieces + (end ? 1 : 2), 255));
      use.breaks =
          end || use.pieces > 2 || use.street_levels != 0 || (plan_.nodes[nodes[k]].barred & kWalk) != 0;
    }
  }

  SpotId spot_at(NodeId id) {
    NodeUse& use = uses_[id];
    const PlanNode& node = plan_.nodes[id];
    const bool barred = (node.barred & kWalk) != 0;
    if (use.spot && !barred) return use.spot;
    use.breaks = true;
    use.spot = site_.sketch.add({.at = node.at,
                                 .z_m = heights_m_[id],
                                 .street_levels = use.street_levels,
                                 .in_road = use.street_levels != 0,
                                 .no_crossing = node.crossing == CrossingKind::kForbidden,
                                 .barred = barred});
    return use.spot;
  }

  static float walked_width_m(const PlanWay& way) {
    float width_m = 0;
    for (const Strip& strip : way.section)
      if (strip.kind != StripKind::kSidewalk && strip.kind != StripKind::kVerge) width_m += strip.width_m;
    return std::max(width_m, static_cast<float>(kNarrowestM));
  }

  void fit_between_walls(Stroke& stroke) const {
    constexpr float kAlleyM = 2;
    if (stroke.level != 0 || stroke.width_m <= kAlleyM) return;
    stroke.width_m =
        std::max(kAlleyM, 2 * static_cast<float>(site_.walls.room_m(stroke.line, {}, stroke.width_m / 2)));
  }

  void sketch_run(WayId id, Span<const NodeId> nodes) {
    const PlanWay& way = plan_.ways[id];
    const Stroke model = {
        .line = {},
        .from = {},
        .to = {},
        .width_m = walked_width_m(way),
        .kind = way.way_class == WayClass::kSteps ? WalkwayKind::kSteps : WalkwayKind::kFootway,
        .level = way.level,
        .way = id};

    for (uint32_t first = 0, last = 1; last < nodes.size(); first = last++) {
      while (last + 1 < nodes.size() && !uses_[nodes[last]].breaks) ++last;
      Polyline line;
      line.reserve(last - first + 1);
      for (uint32_t k = first; k < last; ++k) extend(line, plan_.nodes[nodes[k]].at);
      line.push_back(plan_.nodes[nodes[last]].at);
      const SpotId from = spot_at(nodes[first]);
      site_.sketch.add_like(model, std::move(line), from, spot_at(nodes[last]));
      fit_between_walls(site_.sketch.strokes.back());
    }
    for (const NodeId end : {nodes.front(), nodes.back()}) {
      if (uses_[end].pieces == 1 && !plan_.nodes[end].map_edge)
        site_.sketch.loosen(uses_[end].spot, way.drawn_sidewalk ? kSidewalkEndM : kNearMissM);
    }
  }

  /// Lists a node as an entrance of the squares that it touches. Only on the edge is its level no matter.
  void enter_squares(NodeId id, Levels levels, const BoxGrid& grid, const std::vector<const Area*>& squares,
                     std::vector<std::vector<Entrance>>& entrances) {
    constexpr double kOnEdgeM = 0.05;
    const Vec2 at = plan_.nodes[id].at;
    const NodeUse& use = uses_[id];
    grid.near(box_of(at, at).grown(kOnEdgeM), [&](uint32_t k) {
      const Polygon& shape = squares[k]->shape;
      const bool within =
          use.breaks && (levels & level_bit(squares[k]->level)) != 0 && polygon_contains(shape, at);
      if (!within && distance_to_edge_m(shape, at) > kOnEdgeM) return;
      // A way that runs along the edge needs no entrance at each of its nodes.
      const double apart_m = use.street_levels != 0 ? 10 : use.breaks ? 1e-3 : 5;
      for (const Entrance& other : entrances[k])
        if (distance(other.at, at) < apart_m) return;
      entrances[k].push_back({at, use.street_levels != 0 ? SpotId() : spot_at(id)});
    });
  }

  void sketch_squares() {
    std::vector<const Area*> squares;
    std::vector<Box> boxes;
    for (const Area& area : plan_.areas) {
      if (area.kind != AreaKind::kSquare || area.shape.outer.size() < 3) continue;
      squares.push_back(&area);
      boxes.push_back(box_of(area.shape.outer));
    }
    if (squares.empty()) return;
    const BoxGrid grid(std::move(boxes), 64);
    std::vector<std::vector<Entrance>> entrances(squares.size());
    for_each_run([&](WayId way, Span<const NodeId> nodes) {
      for (const NodeId node : nodes)
        enter_squares(node, level_bit(plan_.ways[way].level), grid, squares, entrances);
    });
    for (const Junction& junction : site_.network.junctions)
      for (const NodeId node : site_.network.plan_nodes[junction.nodes])
        enter_squares(node, 0, grid, squares, entrances);
    for (uint32_t k = 0; k < squares.size(); ++k) {
      std::vector<const Area*> neighbours;
      grid.near(grid.box(k).grown(1), [&](uint32_t other) {
        if (other != k && squares[other]->level == squares[k]->level) neighbours.push_back(squares[other]);
      });
      sketch_square(site_, *squares[k], std::move(entrances[k]), neighbours);
    }
  }

  Site& site_;
  const StreetPlan& plan_;
  Table<NodeUse> uses_;
  Table<float> heights_m_;
};

}  // namespace

void sketch_footways(Site& site) { FootwaySketcher(site).run(); }

}  // namespace boulevard::walk
