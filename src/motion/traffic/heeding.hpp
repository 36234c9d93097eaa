#pragma once

#include "motion/traffic/overtaking.hpp"

/// How drivers heed free cars and wrecks, after the other phases of a beat.
namespace boulevard {

inline constexpr float kObstacleSideGapM = 0.2F;
inline constexpr float kObstacleStopGapM = 3;  ///< Leaves room to steer round.

/// Looks along the vehicle's own path, for where the obstacle is and, if it cuts across, soon will be.
BOULEVARD_PORTABLE void brake_for(const TrafficView& t, uint32_t slot, const Pose& own,
                                  const VehicleBody& obstacle) {
  const Vehicle& vehicle = t.vehicles[slot];
  const float next_m_s = own.speed_m_s + 2;
  const float oncoming_m_s = maths::max(-dot(obstacle.velocity, own.heading), 0.0F);
  const float sight_m = maths::min(
      driving::stopping_m(next_m_s, driving::kBrakeMs2) + next_m_s + 2 * oncoming_m_s + 2 * kObstacleStopGapM,
      vehicle.to_line_m + 1);
  const Vec2f offset = obstacle.centre - own.centre;
  const Vec2f soon = obstacle.velocity * 1.2F;
  if (length(offset) > sight_m + length(soon) + own.size.length_m + obstacle.size.length_m) return;
  const bool cuts_in = dot(offset, own.heading) > own.size.length_m / 2 ||
                       std::fabs(cross(own.heading, obstacle.velocity)) > dot(own.heading, obstacle.velocity);
  const float half_width_m = own.size.width_m / 2 + kObstacleSideGapM;
  for (uint32_t step = 0; static_cast<float>(step) < sight_m; ++step) {
    const auto ahead_m = static_cast<float>(step);
    const PathSample point = path_point(t, slot, ahead_m, vehicle.left_m);
    if (obstacle.level != point.level) continue;
    const auto meets = [&](float share) {
      return distance_to(obstacle, point.at + soon * -share) < half_width_m;
    };
    const bool now = meets(0);
    if (!now && !(cuts_in && (meets(0.33F) || meets(0.67F) || meets(1)))) continue;
    const float away_m_s = now ? dot(obstacle.velocity, point.direction) : 0;
    const float gap_m = ahead_m + half_width_m - kObstacleStopGapM;
    float room_m = away_m_s < -1 ? gap_m / 2 : gap_m + driving::stopping_m(away_m_s, driving::kHardestMs2);
    // Nobody stops shorter than the tyres allow. So a driver who is cut up may crash.
    room_m = maths::max(room_m, driving::stopping_m(own.speed_m_s, driving::kHardestMs2));
    t.following.stop_m[slot] = maths::min(t.following.stop_m[slot], room_m);
    return;
  }
}

BOULEVARD_PORTABLE void stay_off(const TrafficView& t, uint32_t slot, const Pose& own,
                                 const VehicleBody& obstacle) {
  Vehicle& vehicle = t.vehicles[slot];
  if (vehicle.leftward_m_s == 0 || obstacle.level != own.level) return;
  for (const float share : {-0.5F, 0.0F, 0.5F}) {
    const Point at = own.centre + own.heading * (own.size.length_m * share);
    const float then_m = distance_to(obstacle, at + left_of(own.heading) * vehicle.leftward_m_s);
    if (then_m < own.size.width_m / 2 + kObstacleSideGapM && then_m < distance_to(obstacle, at))
      vehicle.leftward_m_s = 0;
  }
}

struct HeedingView {
  TrafficView traffic;
  Span<const uint8_t> roads;  ///< Flags those that are near an obstacle.
  Span<const Overtaking> overtakings;
  Collector<Overtaking> going_on;
};

/// By rank.
BOULEVARD_PORTABLE void heed_obstacles(const HeedingView& view, uint32_t rank) {
  const TrafficView& t = view.traffic;
  if (view.roads[key_of(t.order[rank])] == 0) return;
  const uint32_t slot = index_of(t.order[rank]);
  const Pose own = vehicle_pose(t, slot, 0);
  if (!t.blockages.empty()) {
    const Overtaking overtaking = steer_round(t, rank, view.overtakings);
    if (overtaking.agent) view.going_on.add(overtaking);
  }
  for (const VehicleBody& obstacle : t.obstacles) {
    brake_for(t, slot, own, obstacle);
    stay_off(t, slot, own, obstacle);
  }
}

}  // namespace boulevard
