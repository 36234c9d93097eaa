#include "plan/edits/apply.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plan/edits/carve.hpp"
#include "plan/edits/edit_keys.hpp"
#include "plan/edits/way_graph.hpp"

namespace boulevard {
namespace {

/// A crossing that is mapped this near is changed, rather than have another beside it.
constexpr double kSameCrossingM = 8;
constexpr double kRingNodeReachM = 25;

EditRecord record_at(const StreetPlan& plan, WayId way, NodeId node) {
  EditRecord record;
  edits::note_street(plan.ways[way].name, record);
  record.lines = {{plan.nodes[node].at}};
  return record;
}

/// It has a node of its own, since a barrier on a junction's would shut all its streets.
EditRecord add_filter(StreetPlan& plan, const Edit& edit) {
  const WayPart spot = locate_point(plan, edit.place);
  const size_t index = edits::node_along(plan, spot.way, spot.from_m, 0);
  const NodeId node = plan.ways[spot.way].nodes[index];
  plan.nodes[node].barred = edit.except_buses ? kCar : kMotor;
  EditRecord record = record_at(plan, spot.way, node);
  record.description =
      fmt::format("Stop motor traffic passing a point on {}{}", edits::list_streets(record.streets),
                  edit.except_buses ? ", except buses" : "");
  return record;
}

EditRecord add_crossing(StreetPlan& plan, const Edit& edit) {
  const WayPart spot = locate_point(plan, edit.place);
  const std::vector<double> along_m = edits::distances_along(plan, plan.ways[spot.way]);
  const std::vector<NodeId>& nodes = plan.ways[spot.way].nodes;
  size_t index = 0;
  while (index < nodes.size() && (plan.nodes[nodes[index]].crossing == CrossingKind::kNone ||
                                  std::fabs(along_m[index] - spot.from_m) > kSameCrossingM)) {
    ++index;
  }
  const bool is_new = index == nodes.size();
  if (is_new) index = edits::node_along(plan, spot.way, spot.from_m, 0);
  const CrossingKind kind = edit.crossing.value_or(CrossingKind::kZebra);
  PlanNode& node = plan.nodes[nodes[index]];
  node.crossing = kind;
  if (node.control == Control::kSignal && kind != CrossingKind::kSignal) node.control = Control::kNone;
  for (PlanWay& way : plan.ways) {
    if (way.crossing > kind && std::count(way.nodes.begin(), way.nodes.end(), nodes[index]) > 0)
      way.crossing = kind;
  }
  EditRecord record = record_at(plan, spot.way, nodes[index]);
  const char* crossing = kind == CrossingKind::kZebra    ? "a zebra crossing"
                         : kind == CrossingKind::kSignal ? "a crossing with lights"
                                                         : "an unmarked crossing";
  const std::string street = edits::list_streets(record.streets);
  record.description = is_new ? fmt::format("Add {} on {}", crossing, street)
                              : fmt::format("Make the crossing on {} {}", street, crossing);
  return record;
}

/// A mini-roundabout shapes its junction, so the plan must know of it.
void set_mini_roundabout(StreetPlan& plan, const Edit& edit) {
  const Vec2 at = plan.projection.to_plane(edit.place.at.value());
  const WayPart spot = locate_point(plan, {.at = edit.place.at});
  NodeId nearest;
  double least_m = kRingNodeReachM;
  for (const WayPart& part : locate(plan, {.at = edit.place.at})) {
    const std::vector<double> along_m = edits::distances_along(plan, plan.ways[part.way]);
    for (size_t k = 0; k < along_m.size(); ++k) {
      const NodeId node = plan.ways[part.way].nodes[k];
      const bool may_be_it = along_m[k] == part.from_m || along_m[k] == part.to_m;
      if (!may_be_it || part.way != spot.way || distance(plan.nodes[node].at, at) >= least_m) continue;
      nearest = node;
      least_m = distance(plan.nodes[node].at, at);
    }
  }
  if (!nearest) return;
  Control& control = plan.nodes[nearest].control;
  if (edit.control == Control::kMiniRoundabout || control == Control::kMiniRoundabout)
    control = edit.control == Control::kMiniRoundabout ? Control::kMiniRoundabout : Control::kNone;
}

}  // namespace

void admit_leavers(StreetPlan& plan) {
  const auto admit = [](Modes& modes) { modes |= (modes & kCar) != 0 ? kLeaver : 0; };
  for (PlanWay& way : plan.ways) {
    for (Strip& strip : way.section) admit(strip.modes);
  }
  for (PlanNode& node : plan.nodes) admit(node.barred);
  for (TurnRestriction& restriction : plan.restrictions) admit(restriction.modes);
}

EditRecord apply_edit(StreetPlan& plan, const Edit& edit, EditStage stage) {
  check_edit(edit);
  const bool is_on = stage == EditStage::kComing || stage == EditStage::kOn;
  EditRecord record;
  if (edit.kind <= EditKind::kSpeedLimit && stage != EditStage::kOff)
    record = edits::edit_stretch(plan, edit, stage);
  if (edit.kind == EditKind::kNewStreet && stage != EditStage::kOff)
    record = edits::draw_street(plan, edit, stage);
  if (edit.kind == EditKind::kModalFilter && is_on) record = add_filter(plan, edit);
  if (edit.kind == EditKind::kCrossing && is_on) record = add_crossing(plan, edit);
  if (edit.kind == EditKind::kMoveStop && is_on) record = edits::move_stop(plan, edit);
  if (edit.kind == EditKind::kControl && is_on) set_mini_roundabout(plan, edit);
  record.kind = edit.kind;
  record.start_s = edit.start_s;
  record.end_s = edit.end_s;
  return record;
}

}  // namespace boulevard
