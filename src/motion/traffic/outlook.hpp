#pragma once

#include "motion/traffic/view.hpp"

/// What a beat leaves for a vehicle to go by until the next.
namespace boulevard {

/// The vehicle to follow and the place to stop short of. Of several vehicles, the nearest is followed, and
/// each other one bounds the distance by where it could stop.
struct Outlook {
  uint32_t leader = kNoIndex;
  float gap_m = kFarM;
  float stop_m = kFarM;

  constexpr void stop_within(float distance_m) { stop_m = maths::min(stop_m, distance_m); }

  BOULEVARD_PORTABLE void follow(const TrafficView& t, uint32_t other, float other_gap_m) {
    if (other == kNoIndex) return;
    uint32_t farther = other;
    float farther_m = other_gap_m;
    if (other_gap_m < gap_m) {
      farther = leader;
      farther_m = gap_m;
      leader = other;
      gap_m = other_gap_m;
    }
    if (farther != kNoIndex && farther != leader) {
      stop_within(driving::room_behind_m(farther_m, t.vehicles[farther].speed_m_s));
    }
  }

  BOULEVARD_PORTABLE static Outlook load(const TrafficView& t, uint32_t slot) {
    const auto leader = static_cast<uint32_t>(t.following.leader[slot]);
    return {leader == slot ? kNoIndex : leader, t.following.gap_m[slot], t.following.stop_m[slot]};
  }

  BOULEVARD_PORTABLE void store(const TrafficView& t, uint32_t slot) const {
    t.following.leader[slot] = static_cast<int32_t>(leader == kNoIndex ? slot : leader);
    t.following.gap_m[slot] = gap_m;
    t.following.stop_m[slot] = stop_m;
  }
};

/// The highest speed that a road's limit and bends allow to a vehicle at `along_m`, which may be before its
/// start.
BOULEVARD_PORTABLE float road_top_m_s(const TrafficView& t, const Road& road, const Vehicle& vehicle,
                                      float along_m) {
  float top_m_s = road.speed_m_s;
  if (along_m < 0) top_m_s = driving::approach_m_s(top_m_s, -along_m);
  // The speed is held until the next beat, so it must suit the place reached by then.
  const float soon_m = along_m + vehicle.speed_m_s * kBeatS;
  for (const SlowStretch& slow : t.net.slow_stretches[road.slow]) {
    if (slow.from_m - soon_m > driving::stopping_m(top_m_s, driving::kEaseMs2)) break;
    if (slow.to_m > along_m)
      top_m_s = maths::min(top_m_s, driving::approach_m_s(slow.speed_m_s, slow.from_m - soon_m));
  }
  return top_m_s;
}

/// Adds the stop at the end of the booked lane or of the journey, and hands the vehicle over to the ticks.
BOULEVARD_PORTABLE void set_pace(const TrafficView& t, uint32_t slot, const Road& road, Outlook outlook,
                                 float top_m_s) {
  const Vehicle& vehicle = t.vehicles[slot];
  if (!vehicle.leaves_at_speed) {
    outlook.stop_within(maths::min(vehicle.to_line_m - driving::kLineGapM, vehicle.to_goal_m));
  }
  outlook.store(t, slot);
  t.following.desired_m_s[slot] = maths::max(road.speed_m_s, top_m_s) * vehicle.traits.speed_share;
  t.following.top_m_s[slot] = top_m_s * vehicle.traits.speed_share;
}

}  // namespace boulevard
