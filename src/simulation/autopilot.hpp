#pragma once

#include "network/road_finder.hpp"
#include "physics/body.hpp"

namespace boulevard {

/// Drives a free car to a lane and lines it up there, so that the traffic can take it back without a jump.
class Autopilot {
 public:
  /// Once a tick. It keeps its lane until it has run past the end.
  void choose_lane(const Network& network, const RoadFinder& roads, const physics::Body& car);
  LaneId lane() const { return lane_; }
  /// Once a frame. `bodies` may include the car.
  physics::Controls drive(const Network& network, const physics::Body& car, Span<const physics::Body> bodies);

 private:
  LaneId lane_;
  uint32_t stuck_frames_ = 0;
  uint32_t reverse_frames_ = 0;
};

}  // namespace boulevard
