#pragma once

#include "base/random.hpp"
#include "motion/traffic/forewarn.hpp"
#include "motion/traffic/pose.hpp"

/// What is reported of all the vehicles between two ticks. Each phase is by rank, and changes nothing.
namespace boulevard {

constexpr uint64_t whole_millimetres(float metres) { return static_cast<uint64_t>(metres * 1000); }

struct VehicleTallyView {
  TrafficView traffic;
  Span<Word64> sums;  ///< The hash, and the millimetres travelled.
};

BOULEVARD_PORTABLE void tally_vehicle(const VehicleTallyView& view, uint32_t rank) {
  const auto pair = [](float a, float b) {
    return keyed(maths::bits_as<uint32_t>(a), maths::bits_as<uint32_t>(b));
  };
  const FollowingView& following = view.traffic.following;
  const uint32_t slot = index_of(view.traffic.order[rank]);
  const Vehicle& vehicle = view.traffic.vehicles[slot];
  const uint64_t place =
      mix(keyed(vehicle.agent.index, vehicle.lane.index), pair(vehicle.along_m, vehicle.left_m));
  atomic_add(view.sums[0], Word64{mix(place, pair(following.moved_m[slot], following.speed_m_s[slot]))});
  atomic_add(view.sums[1], Word64{whole_millimetres(following.travelled_m[slot] + following.moved_m[slot])});
}

struct RankedPose {
  uint32_t rank = 0;
  Pose pose;
};

struct VehiclePoseView {
  TrafficView traffic;
  Collector<Pose> poses;
};

BOULEVARD_PORTABLE void pose_vehicle(const VehiclePoseView& view, uint32_t rank) {
  const TrafficView& t = view.traffic;
  const uint32_t slot = index_of(t.order[rank]);
  for (uint32_t section = 0; section < section_count(t.vehicles[slot]); ++section)
    view.poses.add(vehicle_pose(t, slot, seconds_since_beat(t.now), section));
}

struct VehiclePlaceView {
  TrafficView traffic;
  Span<Whereabouts> places;
};

BOULEVARD_PORTABLE void place_vehicle(const VehiclePlaceView& view, uint32_t rank) {
  const TrafficView& t = view.traffic;
  forewarn::place(t, rank);
  view.places[rank] = vehicle_whereabouts(t, index_of(t.order[rank]), seconds_since_beat(t.now));
}

struct NearbyPoseView {
  TrafficView traffic;
  Span<const uint8_t> roads;  ///< Flags those whose vehicles are wanted.
  Collector<RankedPose> poses;
  bool has_rails = false;  ///< A tram or train is wanted for any road under it.
};

BOULEVARD_PORTABLE void pose_nearby_vehicle(const NearbyPoseView& view, uint32_t rank) {
  const TrafficView& t = view.traffic;
  const uint32_t slot = index_of(t.order[rank]);
  bool wanted = view.roads[key_of(t.order[rank])] != 0;
  if (!wanted && !view.has_rails) return;
  const Vehicle& vehicle = t.vehicles[slot];
  for (uint32_t k = 0; k < vehicle.entered && runs_on_rails(vehicle.kind); ++k)
    wanted |= view.roads[t.net.lanes[t.passage(slot, k).from].road] != 0;
  for (uint32_t section = 0; wanted && section < section_count(vehicle); ++section)
    view.poses.add({rank, vehicle_pose(t, slot, seconds_since_beat(t.now), section)});
}

}  // namespace boulevard
