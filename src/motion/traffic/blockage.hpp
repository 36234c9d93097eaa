#pragma once

#include "motion/traffic/view.hpp"

/// What the phases ask about obstacles. With none, each question costs one comparison.
namespace boulevard {

/// Whether the vehicle has a blockage of this lane of its road beside it, or near enough ahead to act on.
BOULEVARD_PORTABLE bool is_blocked_ahead(const TrafficView& t, LaneId lane, const Vehicle& vehicle) {
  if (t.blockages.empty()) return false;
  const Blockage& blockage = t.blockages[lane];
  return vehicle.rear_m() < blockage.to_m && blockage.from_m - vehicle.along_m < 60 + 4 * vehicle.speed_m_s;
}

BOULEVARD_PORTABLE bool is_blocked(const TrafficView& t, TurnId turn) {
  return !t.blockages.empty() && t.blocked_turns[turn] != 0;
}

/// Whether a passage would be of no use, and so would only keep others out of the junction.
BOULEVARD_PORTABLE bool is_cut_off(const TrafficView& t, const Passage& passage) {
  if (t.blockages.empty()) return false;
  const LaneId from = t.net.turns[passage.turn].from;
  return is_blocked(t, passage.turn) || t.blockages[passage.exit].shut ||
         t.road_of(from).path.length_m + passage.front_m < t.blockages[from].to_m;
}

/// Whether a vehicle at the kerb would pull out into an obstacle, or into one that is passing it.
BOULEVARD_PORTABLE bool has_obstacle_near(const TrafficView& t, const Vehicle& vehicle) {
  if (t.obstacles.empty()) return false;
  if (!t.blockages.empty() && t.blockages[vehicle.lane].borrowed) return true;
  const Point at = sample(t.net.line(t.net.roads[vehicle.road].path), vehicle.along_m).at;
  for (const VehicleBody& obstacle : t.obstacles) {
    if (length(obstacle.centre - at) < 16 + 3 * length(obstacle.velocity)) return true;
  }
  return false;
}

}  // namespace boulevard
