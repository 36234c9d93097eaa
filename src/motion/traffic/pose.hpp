#pragma once

#include "motion/traffic/berth_pose.hpp"

namespace boulevard {

/// The point of a vehicle's path that lies `ahead_m` from where its front was on the beat.
BOULEVARD_PORTABLE PathSample path_point(const TrafficView& t, uint32_t slot, float ahead_m, float left_m) {
  const Vehicle& vehicle = t.vehicles[slot];
  const auto on_lane = [&](LaneId lane, float along_m) {
    return sample(t.net.line(t.road_of(lane).path), along_m, t.net.lanes[lane].left_m + left_m);
  };
  for (uint32_t k = 0; k < vehicle.held; ++k) {
    const Passage& passage = t.passage(slot, k);
    const Turn& turn = t.net.turns[passage.turn];
    const float along_m = passage.front_m + ahead_m;
    if (along_m <= passage.length_m) {
      // One that changes lane with its tail still in a turn is measured from the lane that it came into.
      if (k < vehicle.entered)
        left_m +=
            t.net.lanes[vehicle.lane].left_m - t.net.lanes[t.passage(slot, vehicle.entered - 1U).exit].left_m;
      if (along_m < 0) return on_lane(turn.from, t.road_of(turn.from).path.length_m + along_m);
      return sample(t.net.line(turn.path), along_m, left_m);
    }
    if (k + 1 == vehicle.held && vehicle.passes()) return on_lane(passage.exit, along_m - passage.length_m);
  }
  return on_lane(vehicle.lane, vehicle.along_m + ahead_m);
}

constexpr uint32_t section_count(const Vehicle& vehicle) {
  if (!runs_on_rails(vehicle.kind)) return 1;
  return static_cast<uint32_t>((vehicle.traits.length_m + 1) / section_size(vehicle.kind).length_m);
}

/// Of one section, counted from 0 at the front. `elapsed_s` is the time since the beat.
BOULEVARD_PORTABLE Pose vehicle_pose(const TrafficView& t, uint32_t slot, float elapsed_s,
                                     uint32_t section = 0) {
  const Vehicle& vehicle = t.vehicles[slot];
  const bool bends = runs_on_rails(vehicle.kind);
  const float length_m = bends ? section_size(vehicle.kind).length_m : vehicle.traits.length_m;
  const float overhang_m = vehicle.kind == AgentKind::kBus ? (length_m - kLargestLorry.length_m) / 2 : 0;
  const float moved_m = t.following.moved_m[slot];
  const float speed_m_s = t.following.speed_m_s[slot];
  const float left_m = vehicle.left_m + vehicle.leftward_m_s * elapsed_s;
  // The nose leads a sideways move.
  const float yaw_m =
      maths::clamp(vehicle.leftward_m_s / maths::max(speed_m_s, 5.0F) * length_m / 2, -0.3F, 0.3F);
  const float front_m = moved_m - static_cast<float>(section) * length_m;
  const PathSample front = path_point(t, slot, front_m - overhang_m, left_m + yaw_m);
  const PathSample rear = path_point(t, slot, front_m - length_m + overhang_m, left_m - yaw_m);
  const Vec2f chord = front.at - rear.at;
  Pose pose = {vehicle.agent,
               rear.at + chord / 2.0F,
               unit(chord),
               (front.z_m + rear.z_m) / 2,
               speed_m_s,
               {length_m, t.journeys[slot].width_m},
               t.following.travelled_m[slot] + moved_m,
               t.following.free_s[slot] + moved_m / maths::max(t.following.free_m_s[slot], 1.0F),
               vehicle.kind,
               front.level,
               static_cast<uint8_t>(bends ? section + 1 : 0)};
  if (vehicle.may_manoeuvre() && t.journeys[slot].manoeuvres()) ease_to_berth(t, slot, elapsed_s, pose);
  return pose;
}

/// Most vehicles lie along one straight piece of their lane, where the centre takes no search for either end.
BOULEVARD_PORTABLE Whereabouts vehicle_whereabouts(const TrafficView& t, uint32_t slot, float elapsed_s) {
  const Vehicle& vehicle = t.vehicles[slot];
  const float speed_m_s = t.following.speed_m_s[slot];
  const Span<const PathPoint> line = t.net.line(t.net.roads[vehicle.road].path);
  const float front_m = vehicle.along_m + t.following.moved_m[slot];
  const float rear_m = front_m - vehicle.traits.length_m;
  const uint32_t k = piece_at(line, rear_m);
  const PathPoint& a = line[k];
  const PathPoint& b = line[k + 1];
  const float spare_m = maths::min(rear_m - a.along_m - (k > 0 ? kBlendM : 0),
                                   b.along_m - front_m - (k + 2 < line.size() ? kBlendM : 0));
  const bool straight = spare_m >= 0 && vehicle.entered == 0 && !runs_on_rails(vehicle.kind);
  if (straight && !(vehicle.may_manoeuvre() && t.journeys[slot].manoeuvres())) {
    const Vec2f direction = (b.at - a.at) * (1 / (b.along_m - a.along_m));
    const float left_m = t.net.lanes[vehicle.lane].left_m + vehicle.left_m + vehicle.leftward_m_s * elapsed_s;
    const float ahead_m = (front_m + rear_m) / 2 - a.along_m;
    return {vehicle.agent, a.at + (direction * ahead_m + left_of(direction) * left_m), speed_m_s};
  }
  const Pose pose = vehicle_pose(t, slot, elapsed_s);
  return {pose.agent, pose.centre, pose.speed_m_s};
}

/// Between two ticks. `now` is the next to run.
constexpr float seconds_since_beat(Tick now) {
  return static_cast<float>((now + kTicksPerBeat - 1) % kTicksPerBeat + 1) * kTickS;
}

}  // namespace boulevard
