#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "validation/traffic_rig.hpp"
#include "validation/traffic_scenes.hpp"

namespace boulevard {

inline bool bodies_touch(const Pose& a, const Pose& b) {
  const auto reach = [](const Pose& pose, Vec2f axis) {
    return (pose.size.length_m / 2 - 0.1F) * std::fabs(dot(pose.heading, axis)) +
           (pose.size.width_m / 2 - 0.1F) * std::fabs(cross(pose.heading, axis));
  };
  if (a.level != b.level) return false;
  for (const Vec2f axis : {a.heading, left_of(a.heading), b.heading, left_of(b.heading)}) {
    if (std::fabs(dot(a.centre - b.centre, axis)) >= reach(a, axis) + reach(b, axis)) return false;
  }
  return true;
}

/// Runs a rig, and fails the test if a vehicle jumps, touches another, or touches a person while it moves.
class Watch {
 public:
  explicit Watch(TrafficRig& rig) : rig_(rig) {}

  void run(double seconds) {
    rig_.run(seconds, [&] {
      if (rig_.motion.now() % kEveryTicks == 0 && !testing::Test::HasFailure()) look();
    });
  }

  /// Runs until all who were sent have arrived, and fails if they have not within the time.
  void drain(double most_s) {
    rig_.stop_streams();
    const double end_s = rig_.now_s() + most_s;
    while (rig_.log.arrived.size() < rig_.sent() && rig_.now_s() < end_s) run(5);
    EXPECT_EQ(rig_.log.arrived.size(), rig_.sent());
  }

  /// Each agent's poses, in order of time.
  std::map<uint32_t, std::vector<Pose>> tracks;

  /// The lowest speed of an agent within `radius_m` of the origin.
  float slowest_m_s(AgentId agent, double radius_m) {
    float slowest = 100;
    for (const Pose& pose : tracks.at(agent.index)) {
      if (length(to_vec2(pose.centre)) < radius_m) slowest = std::min(slowest, pose.speed_m_s);
    }
    return slowest;
  }

 private:
  static constexpr Tick kEveryTicks = 7;  ///< Falls on each tick of the beat in turn.
  static constexpr float kEveryS = 0.7F;
  static constexpr int32_t kNear = 11 * Point::kPerMetre;

  void look() {
    std::vector<Pose> poses = rig_.motion.poses();
    std::sort(poses.begin(), poses.end(),
              [](const Pose& a, const Pose& b) { return a.centre.x < b.centre.x; });
    auto first_near = poses.begin();
    for (const Pose& pose : poses) {
      std::vector<Pose>& track = tracks[pose.agent.index];
      if (!track.empty()) {
        const float reach_m = std::max(pose.speed_m_s, track.back().speed_m_s) * kEveryS * 1.15F + 1;
        EXPECT_LT(length(pose.centre - track.back().centre), reach_m)
            << pose.agent.index << " at " << rig_.now_s();
      }
      track.push_back(pose);
      if (pose.kind == AgentKind::kPerson) continue;
      while (first_near->centre.x < pose.centre.x - kNear) ++first_near;
      for (auto near = first_near; near != poses.end() && near->centre.x < pose.centre.x + kNear; ++near) {
        const Pose& other = *near;
        if (std::abs(other.centre.y - pose.centre.y) > kNear) continue;
        const bool matters =
            other.kind == AgentKind::kPerson ? pose.speed_m_s > 0.5F : other.agent < pose.agent;
        if (!matters || !bodies_touch(pose, other)) continue;
        ADD_FAILURE() << pose.agent.index << " touches " << other.agent.index << " at " << rig_.now_s()
                      << " s, " << to_vec2(pose.centre).x << "," << to_vec2(pose.centre).y << " and "
                      << to_vec2(other.centre).x << "," << to_vec2(other.centre).y;
      }
    }
  }

  TrafficRig& rig_;
};

/// Sends a stream from each arm of a crossroads or roundabout to each other arm.
inline void load_every_turn(TrafficRig& rig, double per_hour, float lorry_share) {
  for (const Vec2 from : {scenes::kWest, scenes::kEast, scenes::kSouth, scenes::kNorth}) {
    for (const Vec2 to : {scenes::kWest, scenes::kEast, scenes::kSouth, scenes::kNorth}) {
      if (!(from == to)) rig.add_stream(rig.inward(from), rig.outward(to), per_hour, lorry_share);
    }
  }
}

/// Over the crossing nearest to a place, from 6 m along one sidewalk to 6 m along the other.
inline Route route_over_crossing(const Network& network, bool backward, Vec2 place = {}) {
  const auto nearest =
      std::min_element(network.crossings.begin(), network.crossings.end(), [&](auto& a, auto& b) {
        return length(to_vec2(network.junctions[a.junction].centre) - place) <
               length(to_vec2(network.junctions[b.junction].centre) - place);
      });
  const Traversal over = Traversal::of(nearest->walkway, backward);
  const auto leaving = [&](WalkNodeId node) {
    for (const Traversal exit : network.walk_exits[network.walk_nodes[node].exits]) {
      if (exit.walkway() != over.walkway()) return exit;
    }
    return Traversal();
  };
  const auto along_m = [&](Traversal step) {
    const float length_m = network.walkways[step.walkway()].path.length_m;
    return step.backward() ? std::max(length_m - 6, 0.0F) : std::min(length_m, 6.0F);
  };
  const Walkway& walkway = network.walkways[over.walkway()];
  const Traversal before = leaving(backward ? walkway.to : walkway.from);
  const Traversal after = leaving(backward ? walkway.from : walkway.to);
  return {{before.reversed(), over, after}, along_m(before), along_m(after)};
}

inline Tick passed_at(const TrafficRig& rig, AgentId agent) {
  for (const LeftRoad& left : rig.log.left_road) {
    if (left.agent == agent) return left.tick;
  }
  return kNoIndex;
}

}  // namespace boulevard
