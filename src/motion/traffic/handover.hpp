#pragma once

#include <optional>
#include <vector>

#include "motion/beat.hpp"
#include "motion/traffic/traffic_state.hpp"

namespace boulevard {

/// Lets vehicles out of the traffic to be free bodies, keeps their drivers and goals, and takes them back. It
/// acts between ticks; `beat.now` is the next to run.
class Handover {
 public:
  explicit Handover(const Network& network) : network_(&network) {}

  /// Nothing if the vehicle is not in the traffic, or runs to a timetable.
  std::optional<Pose> release(const Beat& beat, TrafficState& state, AgentId agent);
  /// Only before a beat. Refuses unless the lane has a gap, and a vehicle on it would be where the body is.
  bool take_back(const Beat& beat, TrafficState& state, const Pose& body, LaneId lane);
  void forget(AgentId agent);
  void remap(const Remap& remap);

 private:
  struct Released {
    Departure kept;
    float travelled_m = 0;
  };

  const Network* network_;
  std::vector<Released> released_;
};

}  // namespace boulevard
