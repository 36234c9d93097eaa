#include <algorithm>
#include <tuple>

#include "network/geometry/box_grid.hpp"
#include "network/streets/sections.hpp"
#include "network/tracks/rail_graph.hpp"
#include "network/tracks/track_map.hpp"

namespace boulevard::tracks {
namespace {

constexpr double kReusedNodeM = 0.5;
/// A footway that meets a track at a smaller angle runs along it, and is moved aside instead.
constexpr double kLeastFootwaySine = 0.35;

struct WaySegment {
  WayId way;
  uint32_t position = 0;
};

struct NodeInsertion {
  WaySegment segment;
  double along_m = 0;
  NodeId node;
};

class GradeJoiner {
 public:
  GradeJoiner(WayId first_track, StreetPlan& plan) : plan_(plan) {
    constexpr double kCellM = 60;
    std::vector<Box> boxes;
    for (uint32_t index = first_track.index; index < plan.ways.count(); ++index) {
      for (uint32_t k = 0; k + 1 < plan.ways[index].nodes.size(); ++k) {
        tracks_.push_back({WayId(index), k});
        boxes.push_back(box_of(end(tracks_.back(), 0), end(tracks_.back(), 1)));
      }
    }
    grid_ = BoxGrid(std::move(boxes), kCellM);
    find_mapped_crossings();
  }

  void join() {
    for (uint32_t index = 0; index < plan_.ways.count(); ++index) {
      for (uint32_t k = 0; k + 1 < plan_.ways[index].nodes.size() && !is_mapped_track(plan_.ways[index]);
           ++k) {
        const WaySegment other = {WayId(index), k};
        grid_.near(box_of(end(other, 0), end(other, 1)), [&](uint32_t track) {
          if (other.way < tracks_[track].way) meet(tracks_[track], other);
        });
      }
    }
    insert_nodes();
  }

 private:
  NodeId node(const WaySegment& segment, uint32_t side) const {
    return plan_.ways[segment.way].nodes[segment.position + side];
  }
  Vec2 end(const WaySegment& segment, uint32_t side) const { return plan_.nodes[node(segment, side)].at; }

  /// The nodes that a mapped track shares with a street or footway, and those where tracks meet.
  void find_mapped_crossings() {
    Table<uint8_t> track_ends(plan_.nodes.size());
    for (const PlanWay& way : plan_.ways) {
      for (size_t k = 1; k < way.nodes.size() && is_mapped_track(way); ++k) {
        for (const NodeId id : {way.nodes[k - 1], way.nodes[k]}) {
          if (track_ends[id] < 3 && ++track_ends[id] == 3) diamonds_.add(plan_.nodes[id].at, id.index);
        }
      }
    }
    for (const PlanWay& way : plan_.ways) {
      for (const NodeId id : way.nodes) {
        if (track_ends[id] > 0 && way.way_class < WayClass::kTramway)
          crossings_.add(plan_.nodes[id].at, id.index);
      }
    }
  }

  bool has_near(const PlaceIndex& nodes, Vec2 place) const {
    bool found = false;
    nodes.near(place, [&](uint32_t id) {
      found = found || distance(plan_.nodes[id].at, place) < PlaceIndex::kReachM;
    });
    return found;
  }

  bool cross_at_grade(const PlanWay& track, const PlanWay& other, Vec2 place, double sine) const {
    if (other.way_class >= WayClass::kTramway) {
      const bool both_trams = track.way_class == WayClass::kTramway && other.way_class == WayClass::kTramway;
      return both_trams || has_near(diamonds_, place);
    }
    if (streets::lane_count(other.section) == 0 && sine < kLeastFootwaySine) return false;
    const bool open_track = track.way_class == WayClass::kTramway && track.rail <= RailKind::kLightRail;
    return (open_track && other.way_class > WayClass::kMotorway) || has_near(crossings_, place);
  }

  void meet(const WaySegment& track, const WaySegment& other) {
    if (plan_.ways[track.way].level != plan_.ways[other.way].level) return;
    const std::optional<Meet> met = pieces_meet(end(track, 0), end(track, 1), end(other, 0), end(other, 1));
    if (!met) return;
    const Vec2 heading = unit(end(track, 1) - end(track, 0));
    const Vec2 place = end(track, 0) + heading * met->along_a_m;
    const double sine = std::fabs(cross(heading, unit(end(other, 1) - end(other, 0))));
    if (!cross_at_grade(plan_.ways[track.way], plan_.ways[other.way], place, sine)) return;
    const auto node_near = [&](const WaySegment& segment) {
      const uint32_t side = distance(end(segment, 0), place) < distance(end(segment, 1), place) ? 0 : 1;
      return distance(end(segment, side), place) < kReusedNodeM ? node(segment, side) : NodeId();
    };
    const NodeId own = node_near(track);
    const NodeId theirs = node_near(other);
    if (own && own == theirs) return;
    const NodeId shared = theirs ? theirs : own ? own : add_laid_node(plan_, place);
    if (shared != own) insertions_.push_back({track, met->along_a_m, shared});
    if (shared != theirs) insertions_.push_back({other, met->along_b_m, shared});
  }

  void insert_nodes() {
    const auto order = [](const NodeInsertion& one) {
      return std::make_tuple(one.segment.way.index, one.segment.position, one.along_m, one.node.index);
    };
    // Backwards, so that the positions that are left stay true.
    std::sort(insertions_.begin(), insertions_.end(),
              [&](const auto& a, const auto& b) { return order(b) < order(a); });
    for (const NodeInsertion& one : insertions_) {
      std::vector<NodeId>& nodes = plan_.ways[one.segment.way].nodes;
      if (std::find(nodes.begin(), nodes.end(), one.node) == nodes.end())
        nodes.insert(nodes.begin() + one.segment.position + 1, one.node);
    }
  }

  StreetPlan& plan_;
  std::vector<WaySegment> tracks_;
  BoxGrid grid_;
  PlaceIndex crossings_;
  PlaceIndex diamonds_;
  std::vector<NodeInsertion> insertions_;
};

}  // namespace

void join_at_grade(WayId first_track, StreetPlan& plan) { GradeJoiner(first_track, plan).join(); }

}  // namespace boulevard::tracks
