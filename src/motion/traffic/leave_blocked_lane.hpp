#pragma once

#include "motion/traffic/lane_change.hpp"

namespace boulevard {

/// A driver with a wreck ahead needs the nearest open lane, whatever the route wants. Returns whether that is
/// the case.
BOULEVARD_PORTABLE bool leave_blocked_lane(const TrafficView& t, RoadWalk& walk, uint32_t rank) {
  if (t.blockages.empty()) return false;
  const uint32_t slot = index_of(t.order[rank]);
  Vehicle& vehicle = t.vehicles[slot];
  if (runs_on_rails(vehicle.kind) || !is_blocked_ahead(t, vehicle.lane, vehicle)) return false;
  if (vehicle.to_goal_m < t.blockages[vehicle.lane].from_m - vehicle.along_m) return false;
  uint32_t open = 0;
  for (uint32_t index = 0; index < walk.road.lanes.count; ++index) {
    const LaneId lane = walk.road.lanes[index];
    if ((t.net.lanes[lane].modes & mode_of(vehicle.kind)) != 0 && !is_blocked_ahead(t, lane, vehicle))
      open |= 1U << index;
  }
  const uint32_t own = vehicle.lane_index;
  if (open == 0 || vehicle.along_m < 0 || vehicle.lanes != 1U << own) return true;
  const uint32_t target = changes_to(open, own) > 0 ? own + 1 : own - 1;
  if (judge_change(t, walk, rank, target, true).safe) {
    start_change(t, walk, vehicle, target);
  } else if (vehicle.held == 0) {
    walk.lanes[target].pleader = as_leader(vehicle, slot);
  }
  return true;
}

}  // namespace boulevard
