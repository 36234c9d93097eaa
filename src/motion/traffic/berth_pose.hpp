#pragma once

#include "motion/traffic/view.hpp"

/// A car that pulls into or out of a space stands in its lane as far as the traffic is concerned, and so
/// holds up those behind. Only its pose moves, along a short curve between the lane and the space.
namespace boulevard {

/// In a driveway it first waits this long, while people clear the sidewalk.
inline constexpr uint32_t kDrivewayPauseBeats = 2;

/// Where its centre is when it appears, or when it is gone.
BOULEVARD_PORTABLE PathSample berth_place(const TrafficView& t, RoadId road, const Journey& journey) {
  return sample(t.net.line(t.net.roads[road].path), berth_line_m(journey.berth, journey.pulls_out()),
                journey.berth.left_m);
}

BOULEVARD_PORTABLE uint32_t manoeuvre_beats(const TrafficView& t, const Vehicle& vehicle,
                                            const Journey& journey) {
  constexpr uint32_t kBackInBeats = 14;
  constexpr uint32_t kPullAwayBeats = 7;
  constexpr float kTurnInMs = 2.2F;
  constexpr float kLongestTurnInM = 100;
  if (journey.berth.kind == BerthKind::kAlongside) return journey.pulls_out() ? kPullAwayBeats : kBackInBeats;
  const float depth_m = std::fabs(journey.berth.left_m - t.net.lanes[vehicle.lane].left_m);
  return kDrivewayPauseBeats + 1 +
         static_cast<uint32_t>(maths::min(depth_m + kTurnInM, kLongestTurnInM) / (kTurnInMs * kBeatS));
}

/// Takes a pose from the lane, at `share` 0, to a space beside it, at 1. The tail leads, as in reversing.
/// Returns the distance that a whole share would take at this rate.
BOULEVARD_PORTABLE float shift_alongside(const PathSample& rest, float share, Pose& pose) {
  constexpr float kMostYaw = 0.3F;
  const Vec2f way = rest.at - pose.centre;
  const Vec2f outwards = left_of(pose.heading) * (cross(pose.heading, way) < 0 ? 1.0F : -1.0F);
  pose.centre = pose.centre + way * share;
  pose.heading =
      unit(lerp(pose.heading, rest.direction, share) + outwards * (4 * kMostYaw * share * (1 - share)));
  return length(way);
}

/// The same for a space that is square to the road. `sense` is 1 if the nose points to the space and the car
/// turns in from before it, and -1 if the nose points away from it and the car turns out beyond it. The curve
/// is that of the axle farther from the space, so that end does not swing out into the next lane.
BOULEVARD_PORTABLE float shift_round_corner(const PathSample& rest, float share, float sense, Pose& pose) {
  constexpr float kAxleM = 1.3F;  // From the centre.
  const Vec2f onward = pose.heading * sense;
  const Vec2f way = rest.at - pose.centre;
  const float to_corner_m = maths::max(dot(onward, way), 1.0F);
  const Vec2f inward = way - onward * to_corner_m;
  const float axle_m = maths::min(kAxleM, length(inward) / 2);
  const Vec2f along = onward * (to_corner_m + axle_m);
  const Vec2f across = inward - unit(inward) * axle_m;
  const Vec2f rate = lerp(along, across, share);
  pose.centre = pose.centre +
                (along * (share * (2 - share)) + across * (share * share) + (unit(rate) - onward) * axle_m);
  pose.heading = unit(rate) * sense;
  return 2 * length(rate);
}

/// `pose` is that of the car in its lane, and `elapsed_s` the time since the beat.
BOULEVARD_PORTABLE void ease_to_berth(const TrafficView& t, uint32_t slot, float elapsed_s, Pose& pose) {
  const Vehicle& vehicle = t.vehicles[slot];
  const Journey& journey = t.journeys[slot];
  const BerthKind kind = journey.berth.kind;
  const float pause_s = kind == BerthKind::kDriveway ? kDrivewayPauseBeats * kBeatS : 0;
  const float whole_s = static_cast<float>(manoeuvre_beats(t, vehicle, journey)) * kBeatS - pause_s;
  const float done = maths::clamp(
      (static_cast<float>(journey.berth_beats) * kBeatS + elapsed_s - pause_s) / whole_s, 0.0F, 1.0F);
  const float eased = done * done * (3 - 2 * done);
  const float share = journey.pulls_out() ? 1 - eased : eased;
  const PathSample rest = berth_place(t, vehicle.road, journey);
  const float sense = kind == BerthKind::kDriveway && journey.pulls_out() ? -1.0F : 1.0F;
  const float way_m = kind == BerthKind::kAlongside ? shift_alongside(rest, share, pose)
                                                    : shift_round_corner(rest, share, sense, pose);
  pose.speed_m_s = maths::max(pose.speed_m_s, way_m * 6 * done * (1 - done) / whole_s);
}

}  // namespace boulevard
