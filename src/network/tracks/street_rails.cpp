#include <algorithm>

#include "network/geometry/box_grid.hpp"
#include "network/streets/sections.hpp"
#include "network/tracks/rail_graph.hpp"
#include "plan/split_ways.hpp"

namespace boulevard::tracks {
namespace {

constexpr double kStreetPieceM = 6;
constexpr float kStreetTramLaneM = 3.0F;
/// Rails keep to the lane by the middle of the street unless they are this much nearer to another.
constexpr double kInnerLaneBiasM = 1.5;

void add_street_pieces(const StreetPlan& plan, WayId id, Table<uint32_t>& joint_of, RailGraph& graph) {
  const PlanWay& way = plan.ways[id];
  const auto joint_at = [&](NodeId node) {
    if (joint_of[node] == kNoIndex)
      graph.joints[joint_of[node] = graph.add_joint(plan.nodes[node].at)].node = node;
    return joint_of[node];
  };
  const auto first = static_cast<uint32_t>(graph.pieces.size());
  for (size_t k = 1; k < way.nodes.size(); ++k) {
    const Vec2 from = plan.nodes[way.nodes[k - 1]].at;
    const Vec2 to = plan.nodes[way.nodes[k]].at;
    const int count = static_cast<int>(distance(from, to) / kStreetPieceM) + 1;
    uint32_t joint = joint_at(way.nodes[k - 1]);
    for (int n = 1; n <= count; ++n) {
      const uint32_t next = n == count ? joint_at(way.nodes[k])
                                       : graph.add_joint(lerp(from, to, static_cast<double>(n) / count));
      Piece& piece = graph.add_piece(joint, next);
      piece.street = id;
      piece.traits.level = way.level;
      graph.joints[joint].in_street = graph.joints[next].in_street = true;
      joint = next;
    }
  }
  graph.streets.push_back({id, {first, static_cast<uint32_t>(graph.pieces.size()) - first}});
}

bool is_lane_strip(const Strip& strip) { return strip.kind == StripKind::kLane; }

/// `left_m` is the offset of the rails from the centre line. Against a one-way street, trams get a lane of
/// their own.
void give_lane_to_trams(CrossSection& section, bool forward, double left_m, Side driving_side) {
  const Direction direction = forward ? Direction::kForward : Direction::kBackward;
  const bool keeps_left = forward == (driving_side == Side::kLeft);
  Strip* best = nullptr;
  double best_m = 0;
  double edge_m = streets::half_width_of(section);
  for (Strip& strip : section) {
    if (strip.kind == StripKind::kSidewalk || strip.kind == StripKind::kVerge) continue;
    const double middle_m = edge_m - strip.width_m / 2;
    edge_m -= strip.width_m;
    if (!is_lane_strip(strip) || strip.direction != direction) continue;
    const double off_m = std::fabs(middle_m - left_m);
    if (best != nullptr && off_m >= best_m + (keeps_left ? kInnerLaneBiasM : -kInnerLaneBiasM)) continue;
    best = &strip;
    best_m = off_m;
  }
  if (best != nullptr) {
    best->modes |= kTram;
    best->width_m = std::max(best->width_m, 2.75F);
    return;
  }
  const auto place = keeps_left ? std::find_if(section.begin(), section.end(), is_lane_strip)
                                : std::find_if(section.rbegin(), section.rend(), is_lane_strip).base();
  section.insert(place, {StripKind::kLane, direction, kTram, 0, kStreetTramLaneM});
}

/// A row of a street's pieces that trams use alike.
struct RailedStretch {
  WayId way;
  uint32_t ordinal = 0;  ///< Among the way's stretches.
  std::array<bool, 2> used = {};
  std::array<double, 2> left_sum_m = {};
  uint32_t pieces = 0;
};

/// Gives a way a node wherever a track leaves it or its use changes.
void find_railed_stretches(const StreetPieces& street, RailGraph& graph, StreetPlan& plan,
                           std::vector<WayCut>& cuts, std::vector<RailedStretch>& stretches) {
  std::vector<NodeId> nodes = {plan.ways[street.way].nodes.front()};
  stretches.push_back({street.way, 0, graph.pieces[street.pieces.first].used});
  const uint32_t end = street.pieces.first + street.pieces.count;
  for (uint32_t k = street.pieces.first; k < end; ++k) {
    const Piece& piece = graph.pieces[k];
    for (const size_t side : {0, 1}) stretches.back().left_sum_m[side] += piece.left_m[side];
    ++stretches.back().pieces;
    Joint& joint = graph.joints[piece.joints[1]];
    const bool changes = k + 1 < end && graph.pieces[k + 1].used != piece.used;
    if (!joint.node && (changes || joint.pieces.size() > 2)) joint.node = add_laid_node(plan, joint.at);
    if (joint.node) nodes.push_back(joint.node);
    if (!changes) continue;
    cuts.push_back({street.way, static_cast<uint32_t>(nodes.size() - 1)});
    stretches.push_back({street.way, stretches.back().ordinal + 1, graph.pieces[k + 1].used});
  }
  plan.ways[street.way].nodes = std::move(nodes);
}

}  // namespace

void add_streets_near(const StreetPlan& plan, const std::vector<Alignment>& alignments, RailGraph& graph) {
  constexpr double kCellM = 100;
  std::vector<Box> boxes;
  for (const Alignment& alignment : alignments) {
    for (size_t k = 1; k < alignment.points.size(); ++k) {
      const TrackPoint& from = alignment.points[k - 1];
      if (!from.traits.own_level)
        boxes.push_back(box_of(from.at, alignment.points[k].at).grown(PlaceIndex::kReachM));
    }
  }
  const BoxGrid grid(std::move(boxes), kCellM);
  Table<uint32_t> joint_of(plan.nodes.size(), kNoIndex);
  for (uint32_t index = 0; index < plan.ways.count(); ++index) {
    const PlanWay& way = plan.ways[index];
    if (way.way_class == WayClass::kMotorway || streets::lane_count(way.section) == 0) continue;
    bool near = false;
    for (size_t k = 1; k < way.nodes.size() && !near; ++k)
      grid.near(box_of(plan.nodes[way.nodes[k - 1]].at, plan.nodes[way.nodes[k]].at),
                [&](uint32_t) { near = true; });
    if (near) add_street_pieces(plan, WayId(index), joint_of, graph);
  }
}

void put_rails_in_streets(RailGraph& graph, StreetPlan& plan) {
  std::vector<WayCut> cuts;
  std::vector<RailedStretch> stretches;
  for (const StreetPieces& street : graph.streets)
    find_railed_stretches(street, graph, plan, cuts, stretches);
  const Table<std::vector<WayId>> pieces = split_ways(plan, std::move(cuts));
  for (const RailedStretch& stretch : stretches) {
    if (!stretch.used[0] && !stretch.used[1]) continue;
    CrossSection& section =
        plan.ways[stretch.ordinal == 0 ? stretch.way : pieces[stretch.way][stretch.ordinal]].section;
    // No tram fits a passing place, so a street that is one lane wide gets two.
    section = streets::as_built(section, plan.driving_side);
    for (const size_t side : {0, 1}) {
      if (stretch.used[side])
        give_lane_to_trams(section, side == 0, stretch.left_sum_m[side] / stretch.pieces, plan.driving_side);
    }
  }
}

}  // namespace boulevard::tracks
