#pragma once

#include <memory>
#include <vector>

#include "motion/traffic/traffic_state.hpp"
#include "network/road_finder.hpp"

namespace boulevard {

/// How far a point is from a body's outline; 0 inside.
inline float distance_to(const VehicleBody& body, Point point) {
  const Vec2f offset = point - body.centre;
  return length(Vec2f{maths::max(std::fabs(dot(offset, body.heading)) - body.size.length_m / 2, 0.0F),
                      maths::max(std::fabs(cross(body.heading, offset)) - body.size.width_m / 2, 0.0F)});
}

/// Makes the traffic heed free cars and wrecks. They are few, so this runs serially, before and after a
/// beat's phases, and not at all while there is none.
class Obstacles {
 public:
  explicit Obstacles(const Network& network) : network_(&network) {}

  /// Made on first use.
  const RoadFinder& road_finder();
  /// The ranks, rising, of the vehicles that may be within that distance of one of the places.
  std::vector<uint32_t> ranks_near(const TrafficState& state, Span<const Point> places, float within_m);

  /// Replaces the obstacles. The first `standing` of them will not move soon, and block lanes and turns.
  void place(TrafficState& state, const std::vector<VehicleBody>& obstacles, uint32_t standing);
  bool any(const TrafficState& state) const { return !state.obstacles.empty() || !overtakings_.empty(); }
  /// After the beat's phases: drivers brake, and go round. Gives `near_people` and the obstacles, for the
  /// crowd.
  Span<const VehicleBody> heed(TrafficState& state, Tick now, Span<const VehicleBody> near_people);

 private:
  /// A vehicle that borrows the oncoming side to get round a blockage.
  struct Overtaking {
    AgentId agent;
    LaneId lane;
    float left_m = 0;
    bool seen = true;  ///< On this beat.
  };

  void mark_blockages(TrafficState& state);
  void steer_round(const TrafficView& t, uint32_t rank);
  void hold_oncoming(TrafficState& state, const TrafficView& t);

  const Network* network_;
  std::shared_ptr<const RoadFinder> road_finder_;
  std::vector<VehicleBody> standing_;
  std::vector<Overtaking> overtakings_;
  std::vector<LaneId> borrowed_;

  // These hold nothing from one call to the next.
  Table<uint8_t> road_flags_;
  std::vector<VehicleBody> for_crowd_;
};

}  // namespace boulevard
