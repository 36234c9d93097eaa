#include <algorithm>

#include "network/control/control.hpp"

namespace boulevard {
namespace {

constexpr int kClassStep = 2;  ///< Leaves a step between classes for the through road of a T.

int class_standing(WayClass way_class) {
  // Drivers cannot tell an unclassified street from a residential one.
  return kClassStep *
         static_cast<int>(way_class == WayClass::kUnclassified ? WayClass::kResidential : way_class);
}

Inflow approach_by(const Network& network, const Arm& arm) {
  const Road& road = network.roads[arm.in];
  int standing = class_standing(road.way_class);
  if (arm.priority_road) standing -= 100;
  if (road.roundabout) standing -= 1000;
  if (arm.sign == Control::kStop || arm.sign == Control::kGiveWay) standing = 10000;
  if ((road.modes & ~kRail) == 0) standing = -2000;  // What crosses a track gives way to it, even a ring.
  return {arm.in, sample(network.line(road.path), road.path.length_m).direction, arm.sign, standing};
}

bool goes_straight_on(const Network& network, const Inflow& approach) {
  for (const MovementId id : network.roads[approach.road].movements) {
    if (std::fabs(network.movements[id].angle_deg) < 35) return true;
  }
  return false;
}

}  // namespace

const Inflow& JunctionSite::approach_of(const Turn& turn) const {
  const RoadId road = network.lanes[turn.from].road;
  return *std::find_if(approaches.begin(), approaches.end(), [&](const Inflow& a) { return a.road == road; });
}

float JunctionSite::swing_deg(const Movement& movement) const {
  if (movement.bearing == Bearing::kBack) return 180;
  return network.driving_side == Side::kRight ? movement.angle_deg : -movement.angle_deg;
}

bool JunctionSite::turns_across(const Movement& movement) const {
  return movement.bearing != Bearing::kThrough && swing_deg(movement) > 0;
}

JunctionSite survey_junction(const StreetPlan& plan, Network& network, JunctionId id) {
  JunctionSite site{network, network.junctions[id], {}};
  for (const ArmId arm : site.junction.arms) {
    if (network.arms[arm].in) site.approaches.push_back(approach_by(network, network.arms[arm]));
  }
  std::vector<Inflow>& approaches = site.approaches;
  if (site.junction.kind != JunctionKind::kPriority || approaches.size() < 2) return site;

  const auto all = [&](const auto& holds) {
    return std::all_of(approaches.begin(), approaches.end(), holds);
  };
  const bool equals = all([&](const Inflow& a) { return a.standing == approaches[0].standing; });
  const bool crossroads = site.junction.arms.count >= 4 && approaches.size() >= 3;
  if (all([](const Inflow& a) { return a.sign == Control::kStop; }) ||
      (equals && crossroads && plan.default_priority == DefaultPriority::kAllWayStop)) {
    site.junction.kind = JunctionKind::kAllWayStop;
  } else if (plan.default_priority != DefaultPriority::kFromTheRight) {
    for (Inflow& approach : approaches) approach.standing += goes_straight_on(network, approach) ? 0 : 1;
  }
  return site;
}

}  // namespace boulevard
