#pragma once

#include "motion/traffic/booking.hpp"
#include "motion/traffic/outlook.hpp"
#include "motion/traffic/way_on.hpp"

/// How a bus, tram or train comes to the end of a leg, and waits there for the next.
namespace boulevard {

inline constexpr float kHaltBrakeMs2 = 1.3F;  ///< Gentle enough for those who stand.
inline constexpr float kCreepMs = 0.9F;
inline constexpr float kBusPullInM = 25;
/// One that has stood in a queue for `kBerthPatienceS` this near its stop opens its doors there.
inline constexpr float kSecondBerthM = 16;
inline constexpr float kBerthPatienceS = 3;
/// A bus that is not let into the kerb lane within this time halts in the lane that it is in.
inline constexpr float kKerbLanePatienceS = 15;

constexpr bool bus_pulls_in(const Vehicle& vehicle) {
  return vehicle.kind == AgentKind::kBus && vehicle.ending == LegEnd::kHalt &&
         vehicle.to_goal_m < kBusPullInM && vehicle.held == 0 && vehicle.lane_index == 0;
}

/// From its lane's centre. It goes no farther than the lane's edge, beyond which cars may be parked.
BOULEVARD_PORTABLE float bus_kerb_offset_m(const TrafficView& t, const Vehicle& vehicle) {
  const Lane& lane = t.net.lanes[vehicle.lane];
  const float car_m = t.net.roads[vehicle.road].kerb_left_m - lane.left_m;
  const float most_m = maths::min(std::fabs(car_m) - (kBusBody.width_m - kLargestCar.width_m) / 2,
                                  (lane.width_m - kBusBody.width_m) / 2);
  return maths::clamp(most_m, 0.0F, 0.7F) * (car_m < 0 ? -1.0F : 1.0F);
}

BOULEVARD_PORTABLE bool stands_at_stop(const TrafficView& t, const Vehicle& vehicle) {
  if (vehicle.speed_m_s > 0.3F) return false;
  const float stood_s = t.seconds_since(vehicle.stopped_since);
  if (vehicle.to_goal_m > (stood_s > kBerthPatienceS ? kSecondBerthM : 0.5F)) return false;
  return (vehicle.lanes & ~vehicle.good_lanes) == 0 || stood_s > kKerbLanePatienceS;
}

/// The answer takes two beats, and should come before the brakes go on.
BOULEVARD_PORTABLE bool nears_signal(const TrafficView& t, uint32_t slot) {
  const Vehicle& vehicle = t.vehicles[slot];
  if (t.now <= vehicle.road_since + kTicksPerBeat) return false;  // It may not have looked ahead yet.
  if (vehicle.to_goal_m > driving::train_sight_m(vehicle.speed_m_s)) return false;
  if (vehicle.kind != AgentKind::kTrain) return t.following.gap_m[slot] > vehicle.to_goal_m;
  return t.following.gap_m[slot] > vehicle.to_line_m;
}

/// For a vehicle that is booked on the last road of a leg at which it stays: asks once for the next.
BOULEVARD_PORTABLE void reach_leg_end(const TrafficView& t, uint32_t slot) {
  Vehicle& vehicle = t.vehicles[slot];
  if (vehicle.awaits_route || vehicle.passes() || vehicle.along_m < 0) return;
  const bool halts = vehicle.ending == LegEnd::kHalt;
  if (halts ? !stands_at_stop(t, vehicle) : !nears_signal(t, slot)) return;
  if (halts) vehicle.to_goal_m = 0;
  ask_for_route(t, vehicle, t.journeys[slot]);
}

/// The speed from which it stops within `room_m` at that rate, as it will be in a second: a speed is eased
/// towards its limit, and so lags.
BOULEVARD_PORTABLE float braking_curve_m_s(const Vehicle& vehicle, float room_m, float brake_m_s2) {
  return std::sqrt(2 * brake_m_s2 * maths::max(room_m - vehicle.speed_m_s * 2 * kBeatS, 0.0F));
}

/// The highest speed of a bus, tram or train until the next beat. Each brakes gently for its stop. A train
/// does so for everything, and can always stop well short of where the one ahead is now.
BOULEVARD_PORTABLE float transit_top_m_s(const TrafficView& t, const Vehicle& vehicle,
                                         const Outlook& outlook) {
  const float to_goal_m = vehicle.leaves_at_speed ? kFarM : vehicle.to_goal_m;
  if (vehicle.kind != AgentKind::kTrain) {
    const float most_m_s = vehicle.kind == AgentKind::kBus ? driving::kFastestBusMs : driving::kFastestTramMs;
    return maths::clamp(braking_curve_m_s(vehicle, to_goal_m, kHaltBrakeMs2), kCreepMs, most_m_s);
  }
  const float to_line_m = vehicle.leaves_at_speed ? kFarM : vehicle.to_line_m - driving::kLineGapM;
  const float to_mark_m = maths::min(maths::min(to_goal_m, to_line_m), outlook.stop_m);
  const float tail_m = t.tail_m(vehicle.booked);
  const float to_train_m = maths::min(outlook.gap_m, tail_m > 0 ? vehicle.to_line_m - tail_m : kFarM);
  return maths::min(maths::max(braking_curve_m_s(vehicle, to_mark_m, driving::kTrainBrakeMs2), kCreepMs),
                    braking_curve_m_s(vehicle, to_train_m - driving::kTrainGapM, driving::kTrainBrakeMs2));
}

}  // namespace boulevard
