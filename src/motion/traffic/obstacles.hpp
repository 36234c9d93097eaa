#pragma once

#include <memory>
#include <vector>

#include "motion/beat.hpp"
#include "motion/traffic/overtaking.hpp"
#include "motion/traffic/traffic_state.hpp"
#include "network/road_finder.hpp"

namespace boulevard {

/// Makes the traffic heed free cars and wrecks. It does nothing while there is none.
class Obstacles {
 public:
  explicit Obstacles(const Network& network) : network_(&network) {}

  /// Made on first use.
  const RoadFinder& road_finder();
  /// As in `Motion`.
  std::vector<Pose> vehicles_near(const Beat& beat, TrafficState& state, Span<const Point> places,
                                  float within_m);

  /// Replaces the obstacles. The first `standing` of them will not move soon, and block lanes and turns.
  void place(TrafficState& state, const std::vector<VehicleBody>& obstacles, uint32_t standing);
  bool any() const { return !bodies_.empty() || !overtakings_.empty(); }
  /// After the beat's phases: drivers brake, and go round. Gives the vehicles near people and the obstacles,
  /// for the crowd. It waits for a GPU.
  List<const VehicleBody> heed(const Beat& beat, TrafficState& state);
  void remap(TrafficState& state, const Remap& remap);

 private:
  /// Flags those that may have a vehicle within that distance of one of the places.
  std::vector<uint8_t> roads_near(Span<const Point> places, float within_m);
  void mark_blockages(TrafficState& state);
  void borrow_lanes(const Beat& beat, TrafficState& state);

  const Network* network_;
  std::shared_ptr<const RoadFinder> road_finder_;
  // The traffic has copies of these two, which may be on a GPU.
  std::vector<VehicleBody> bodies_;
  Table<Blockage> blockages_;
  std::vector<VehicleBody> standing_;
  std::vector<Overtaking> overtakings_;  ///< In no fixed order.
  std::vector<LaneId> borrowed_;
};

}  // namespace boulevard
