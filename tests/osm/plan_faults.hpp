#pragma once

#include <algorithm>
#include <string_view>

#include "network/geometry/polyline.hpp"
#include "plan/street_plan.hpp"

/// Checks of what `StreetPlan` promises its users. Each gives the first broken promise, or nothing.
namespace boulevard::osm {

inline std::string_view fault_of_way(const StreetPlan& plan, const PlanWay& way) {
  if (way.nodes.size() < 2 || way.section.empty()) return "a way without nodes or strips";
  for (size_t k = 0; k < way.nodes.size(); ++k) {
    if (way.nodes[k].index >= plan.nodes.size()) return "an unknown node";
    if (!(length(plan.nodes[way.nodes[k]].at) < 400'000)) return "a node out of reach";
    if (k > 0 && distance(plan.nodes[way.nodes[k - 1]].at, plan.nodes[way.nodes[k]].at) < 0.05)
      return "two nodes at one place";
  }
  for (const Strip& strip : way.section) {
    const bool at_edge = &strip == &way.section.front() || &strip == &way.section.back();
    if (!(strip.width_m > 0 && strip.width_m <= 40)) return "a strip of no sensible width";
    if ((strip.kind == StripKind::kSidewalk || strip.kind == StripKind::kVerge) && !at_edge)
      return "a sidewalk between lanes";
    if (strip.kind == StripKind::kLane && (strip.width_m < 2.6F || (strip.modes & kMotor) == 0))
      return "a lane that nobody can use";
  }
  const bool street = std::any_of(way.section.begin(), way.section.end(),
                                  [](const Strip& strip) { return strip.kind == StripKind::kLane; });
  if (street != (way.way_class <= WayClass::kService)) return "a class that does not go with the lanes";
  if (!street && way.section.size() > 1) return "a footway or track of several strips";
  return street && !(way.speed_forward_m_s > 0 && way.speed_backward_m_s > 0) ? "a street without a speed"
                                                                              : "";
}

inline std::string_view fault_of_restriction(const StreetPlan& plan, const TurnRestriction& restriction) {
  NodeId node = restriction.via_node;
  const auto ends_there = [&](WayId way) {
    return plan.ways[way].nodes.front() == node || plan.ways[way].nodes.back() == node;
  };
  if (!ends_there(restriction.from)) return "a restriction that does not start at its via node";
  for (const WayId via : restriction.via_ways) {
    if (!ends_there(via)) return "via ways that do not join";
    node = plan.ways[via].nodes.front() == node ? plan.ways[via].nodes.back() : plan.ways[via].nodes.front();
  }
  return ends_there(restriction.to) ? "" : "a restriction that does not reach its last way";
}

inline std::string_view fault_of_polygon(const Polygon& polygon) {
  if (polygon.outer.size() < 3 || !(signed_area(polygon.outer) > 0) ||
      polygon.outer.front() == polygon.outer.back())
    return "a bad outer ring";
  for (const Polyline& hole : polygon.holes)
    if (hole.size() < 3 || !(signed_area(hole) < 0)) return "a bad hole";
  return {};
}

inline std::string_view fault_of_plan(const StreetPlan& plan) {
  std::string_view fault;
  const auto note = [&](std::string_view found) { fault = fault.empty() ? found : fault; };
  for (const PlanWay& way : plan.ways) note(fault_of_way(plan, way));
  for (const TurnRestriction& restriction : plan.restrictions) note(fault_of_restriction(plan, restriction));
  for (const Area& area : plan.areas) note(fault_of_polygon(area.shape));
  for (const Building& building : plan.buildings) {
    if (building.parts.empty() || !(building.height_m > 0)) note("a building without shape or height");
    for (const Polygon& part : building.parts) note(fault_of_polygon(part));
  }
  return fault;
}

}  // namespace boulevard::osm
