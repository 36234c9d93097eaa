#include "network/places/kerbs.hpp"

#include <algorithm>

namespace boulevard::siting {
namespace {

/// A street may run against the order of its way's nodes.
bool runs_with_its_way(const StreetPlan& plan, const Network& network, const Street& street) {
  const std::vector<NodeId>& nodes = plan.ways[street.way].nodes;
  const Span<const NodeId> own = network.plan_nodes[street.nodes];
  for (uint32_t k = 1; k < own.size(); ++k) {
    for (size_t n = 1; n < nodes.size(); ++n) {
      if (nodes[n - 1] == own[k - 1] && nodes[n] == own[k]) return true;
      if (nodes[n - 1] == own[k] && nodes[n] == own[k - 1]) return false;
    }
  }
  const Span<const PathPoint> centre = network.line(street.centre);
  return dot(to_vec2(centre.back().at) - to_vec2(centre.front().at),
             plan.nodes[nodes.back()].at - plan.nodes[nodes.front()].at) >= 0;
}

KerbParking mapped_rule(const StreetPlan& plan, const Network& network, const Street& street, Side side) {
  const std::vector<KerbRule>& rules = plan.land.kerb_rules;
  const auto rule = std::partition_point(rules.begin(), rules.end(),
                                         [&](const KerbRule& other) { return other.way < street.key_way; });
  if (rule == rules.end() || rule->way != street.key_way) return KerbParking::kUnmapped;
  return rule->sides[(side == Side::kLeft) == runs_with_its_way(plan, network, street) ? 0 : 1];
}

bool is_usual(const PlanWay& way, const Road& road, const KerbSide& side, bool verge) {
  if (way.slip_road || way.bridge || road.speed_m_s > from_kmh(57)) return false;
  if (way.way_class == WayClass::kResidential || way.way_class == WayClass::kLivingStreet) return true;
  if (way.way_class < WayClass::kSecondary || way.way_class > WayClass::kUnclassified) return false;
  // A verge means open country, and the far side of a main road is likely a median.
  return !verge && road.lanes.count <= 2 && (!side.off_side || way.way_class == WayClass::kUnclassified);
}

}  // namespace

std::optional<Kerb> kerb_of(const StreetPlan& plan, const Network& network, const Street& street, Side side) {
  constexpr float kNarrowestLaneForACarM = 1.95F;
  const KerbSide reach = kerb_side(network, street, side);
  if (!reach.road || reach.bus_lane || network.roads[reach.road].roundabout) return std::nullopt;
  const Span<const Strip> strips = network.strips[street.strips];
  const float half_m = street.centre.width_m / 2;
  float edge_m = half_m;
  bool verge = false;
  bool buffer = false;
  for (uint32_t k = 0; k < strips.size(); ++k) {
    const Strip& strip = strips[side == Side::kLeft ? k : strips.size() - 1 - k];
    if (strip.kind == StripKind::kLane || strip.kind == StripKind::kTrack) break;
    verge = verge || strip.kind == StripKind::kVerge;
    buffer = buffer || strip.kind == StripKind::kBuffer;
    if (strip.kind == StripKind::kSidewalk || strip.kind == StripKind::kVerge) continue;
    edge_m -= strip.width_m;
    if (strip.kind != StripKind::kParking) continue;
    const float depth_m = strip.width_m < kNarrowestLaneForACarM ? kBayDepthM : strip.width_m;
    return Kerb{reach, edge_m, depth_m, maths::max(edge_m + depth_m - half_m, 0.0F)};
  }
  const KerbParking rule = buffer ? KerbParking::kBanned : mapped_rule(plan, network, street, side);
  const bool allowed = rule == KerbParking::kUnmapped
                           ? is_usual(plan.ways[street.way], network.roads[reach.road], reach, verge)
                           : rule == KerbParking::kAllowed;
  if (!allowed) return std::nullopt;
  return Kerb{reach, half_m, kBayDepthM, kBayDepthM};
}

}  // namespace boulevard::siting
