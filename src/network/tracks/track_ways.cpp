#include <algorithm>

#include "network/tracks/rail_graph.hpp"

namespace boulevard::tracks {
namespace {

constexpr float kTramwayLaneM = 3.0F;
constexpr float kRailwayLaneM = 3.5F;

constexpr double kShortestSingleTrackM = 50;
/// Single track is taken for a gap in the map if the timetable would keep it busy for longer in one hour.
constexpr double kMostSingleBusyS = 3000;
constexpr double kClearingS = 30;  ///< From one vehicle's leaving it to the next one's entering.

constexpr int64_t kLaidIdsFrom = -(int64_t{1} << 48);

std::vector<uint32_t> single_stretch_from(const RailGraph& graph, uint32_t first, std::vector<bool>& seen) {
  std::vector<uint32_t> stretch = {first};
  seen[first] = true;
  for (size_t k = 0; k < stretch.size(); ++k) {
    for (const uint32_t joint : graph.pieces[stretch[k]].joints) {
      for (const uint32_t next : graph.joints[joint].pieces) {
        if (seen[next] || !graph.pieces[next].single) continue;
        seen[next] = true;
        stretch.push_back(next);
      }
    }
  }
  return stretch;
}

/// The piece that goes on from a joint that is no more than a point of a track; `kNoIndex` at any other.
uint32_t piece_on_from(const RailGraph& graph, uint32_t joint) {
  const std::vector<uint32_t>& pieces = graph.joints[joint].pieces;
  if (graph.joints[joint].in_street || pieces.size() != 2) return kNoIndex;
  const bool first_leaves = graph.pieces[pieces[0]].joints[0] == joint;
  const bool second_leaves = graph.pieces[pieces[1]].joints[0] == joint;
  return first_leaves == second_leaves ? kNoIndex : pieces[first_leaves ? 0 : 1];
}

/// Moves a pair of tracks' joints to the middle between the two, easing in and out.
void centre_pairs(RailGraph& graph) {
  constexpr int kPasses = 4;
  for (int pass = 0; pass < kPasses; ++pass) {
    for (Joint& joint : graph.joints) {
      Vec2 sum = joint.shift;
      for (const uint32_t piece : joint.pieces) {
        const auto [from, to] = graph.pieces[piece].joints;
        sum = sum + (graph.joints[from].shift + graph.joints[to].shift - joint.shift);
      }
      joint.shift = joint.in_street ? Vec2() : sum / static_cast<double>(joint.pieces.size() + 1);
    }
  }
  for (Joint& joint : graph.joints) joint.at = joint.at + joint.shift;
}

CrossSection track_section(const Piece& piece, bool tram, Side driving_side) {
  const Strip lane = {StripKind::kLane, Direction::kForward, tram ? kTram : kTrain, 0,
                      tram ? kTramwayLaneM : kRailwayLaneM};
  CrossSection section = {lane};
  if (piece.single) section[0].direction = Direction::kBoth;
  if (piece.single || !piece.used[1]) return section;
  section.push_back(lane);
  section[driving_side == Side::kRight ? 0 : 1].direction = Direction::kBackward;
  return section;
}

/// Writes the pieces from one switch to the next. They share a name and a speed, so that no change of either
/// makes a junction in a platform.
class ChainWriter {
 public:
  ChainWriter(RailGraph& graph, StreetPlan& plan) : graph_(graph), plan_(plan) {}

  void write(const std::vector<uint32_t>& chain) {
    PlanWay model;
    model.way_class = graph_.tram ? WayClass::kTramway : WayClass::kRailway;
    double length_m = 0;
    double time_s = 0;
    for (const uint32_t index : chain) {
      const Piece& piece = graph_.pieces[index];
      length_m += graph_.length_m(piece);
      time_s += graph_.length_m(piece) / std::max(piece.traits.speed_m_s, 2.0F);
      if (model.name.empty() && piece.traits.source) model.name = plan_.ways[piece.traits.source].name;
    }
    model.speed_forward_m_s = model.speed_backward_m_s =
        static_cast<float>(length_m / std::max(time_s, 1e-3));
    for (size_t first = 0, end = 1; end <= chain.size(); ++end) {
      if (end < chain.size() && alike(graph_.pieces[chain[first]], graph_.pieces[chain[end]])) continue;
      add_way(model, {&chain[first], static_cast<uint32_t>(end - first)});
      first = end;
    }
  }

 private:
  static bool alike(const Piece& a, const Piece& b) {
    return a.used == b.used && a.single == b.single && a.traits.source == b.traits.source &&
           a.traits.level == b.traits.level;
  }

  NodeId node_at(uint32_t index) {
    Joint& joint = graph_.joints[index];
    if (joint.node) return joint.node;
    joint.node = add_laid_node(plan_, joint.at);
    plan_.nodes[joint.node].map_edge = joint.map_edge && joint.pieces.size() == 1;
    return joint.node;
  }

  void add_way(PlanWay way, Span<const uint32_t> pieces) {
    constexpr double kToleranceM = 0.12;
    const Piece& first = graph_.pieces[pieces.front()];
    const TrackTraits& traits = first.traits;
    way.source_id = traits.source ? plan_.ways[traits.source].source_id : kLaidIdsFrom - plan_.ways.count();
    way.rail = traits.source ? plan_.ways[traits.source].rail : RailKind::kNone;
    way.level = traits.level;
    way.bridge = traits.source && plan_.ways[traits.source].bridge;
    way.tunnel = traits.source ? plan_.ways[traits.source].tunnel : traits.own_level;
    way.section = track_section(first, graph_.tram, plan_.driving_side);
    Polyline line = {graph_.joints[first.joints[0]].at};
    for (const uint32_t index : pieces) line.push_back(graph_.joints[graph_.pieces[index].joints[1]].at);
    line = simplify(line, kToleranceM);
    way.nodes.push_back(node_at(first.joints[0]));
    for (size_t k = 1; k + 1 < line.size(); ++k) way.nodes.push_back(add_laid_node(plan_, line[k]));
    way.nodes.push_back(node_at(graph_.pieces[pieces.back()].joints[1]));
    plan_.ways.push_back(std::move(way));
  }

  RailGraph& graph_;
  StreetPlan& plan_;
};

}  // namespace

NodeId add_laid_node(StreetPlan& plan, Vec2 at) {
  plan.nodes.push_back({.at = at, .source_id = kLaidIdsFrom - plan.nodes.count()});
  return NodeId(plan.nodes.size() - 1);
}

void settle_single_track(StreetPlan& plan, RailGraph& graph) {
  std::vector<bool> seen(graph.pieces.size());
  for (uint32_t first = 0; first < graph.pieces.size(); ++first) {
    if (seen[first] || !graph.pieces[first].single) continue;
    const std::vector<uint32_t> stretch = single_stretch_from(graph, first, seen);
    double length_m = 0;
    double busy_s = 0;
    double runs = 0;
    for (const uint32_t index : stretch) {
      const Piece& piece = graph.pieces[index];
      length_m += graph.length_m(piece);
      busy_s += graph.length_m(piece) * piece.busy_s_per_m;
      runs = std::max(runs, piece.runs);
    }
    if (length_m >= kShortestSingleTrackM && busy_s + runs * kClearingS <= kMostSingleBusyS) continue;
    for (const uint32_t index : stretch) graph.pieces[index].single = false;
    if (length_m < kShortestSingleTrackM) continue;
    plan.warnings.add("single_track_doubled",
                      "A track is mapped as single where the timetable needs two, so a second was laid.",
                      {MapObject::Type::kWay, plan.ways[graph.pieces[first].traits.source].source_id});
  }
}

void add_track_ways(RailGraph& graph, StreetPlan& plan) {
  centre_pairs(graph);
  ChainWriter writer(graph, plan);
  std::vector<bool> written(graph.pieces.size());
  for (const bool rings : {false, true}) {
    for (uint32_t first = 0; first < graph.pieces.size(); ++first) {
      if (written[first] || graph.pieces[first].street) continue;
      if (!rings && piece_on_from(graph, graph.pieces[first].joints[0]) != kNoIndex) continue;
      std::vector<uint32_t> chain;
      for (uint32_t k = first; k != kNoIndex && !written[k];
           k = piece_on_from(graph, graph.pieces[k].joints[1])) {
        written[k] = true;
        chain.push_back(k);
      }
      writer.write(chain);
    }
  }
}

}  // namespace boulevard::tracks
