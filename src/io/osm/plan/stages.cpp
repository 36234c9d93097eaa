#include "io/osm/plan/stages.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace boulevard::osm {
namespace {

/// Moves the ways into the plan, and keeps only the nodes that they use.
void finish_plan(Draft& draft) {
  StreetPlan& plan = draft.plan;
  Table<PlanNode> used;
  used.reserve(plan.nodes.size());
  Table<NodeId> renumbered(plan.nodes.size());
  plan.ways.reserve(draft.ways.size());
  for (PlanWay& way : draft.ways) {
    for (NodeId& node : way.nodes) {
      if (!renumbered[node]) {
        renumbered[node] = NodeId(used.size());
        used.push_back(plan.nodes[node]);
      }
      node = renumbered[node];
    }
    plan.ways.push_back(std::move(way));
  }
  for (TurnRestriction& restriction : plan.restrictions)
    restriction.via_node = renumbered[restriction.via_node];
  plan.nodes = std::move(used);
}

}  // namespace

StreetPlan build_plan(OsmData& data, const OsmOptions& options) {
  data.link_ways();
  Draft draft = {data, options};
  choose_projection(draft);
  trace_lines(draft);
  choose_country(draft);
  read_ways(draft);
  merge_nodes(draft);
  remove_doubles(draft);
  restore_sidewalks(draft);
  fit_streets(draft);
  settle_nodes(draft);
  read_restrictions(draft);
  read_station_entrances(draft);
  read_buildings_and_areas(draft);
  read_land(draft);
  const bool streets = std::any_of(draft.ways.begin(), draft.ways.end(),
                                   [](const DraftWay& way) { return way.carries(kMotor | kWalk); });
  const bool squares = std::any_of(draft.plan.areas.begin(), draft.plan.areas.end(),
                                   [](const Area& area) { return area.kind == AreaKind::kSquare; });
  if (!streets && !squares)
    throw InputError("the map has no street or path that has a length and is open to anyone");
  finish_plan(draft);
  return std::move(draft.plan);
}

}  // namespace boulevard::osm
