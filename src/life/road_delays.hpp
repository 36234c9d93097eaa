#pragma once

#include <vector>

#include "network/messages.hpp"
#include "network/network.hpp"
#include "routing/travel_graph.hpp"

namespace boulevard {

class Remap;

/// Estimates how much longer than in light traffic each road now takes. Its cost follows the roads in use.
class RoadDelays {
 public:
  static constexpr Tick kUpdateTicks = 200;

  /// Borrows the network.
  RoadDelays(const Network& network, const TravelGraph& graph);

  /// Takes over what was known of the network before an edit.
  void learn_from(const RoadDelays& before, const Remap& remap);

  void observe(const Events& events);

  /// To be called every `kUpdateTicks`. Says whether `delays_s` has changed.
  bool update();

  /// By road.
  const Table<float>& delays_s() const { return delays_s_; }
  /// As `Commands::road_times_s` wants them.
  std::vector<float> road_times_s() const;
  /// The road and its usual turn in light traffic.
  float drive_s(RoadId road) const { return evidence_[road].drive_s; }
  /// The vehicles that have left the road in a second, over the last few minutes.
  float leaving_per_s(RoadId road) const;

 private:
  struct Evidence {
    float drive_s = 0;  ///< The road and its usual turn in light traffic, without any wait.
    float wait_s = 0;   ///< The longest of its movements'.
    // Sums over the vehicles that have left, in which each fades with time.
    float lost_s = 0;
    float vehicles = 0;
    float stuck_s = 0;  ///< The least that those still on it will have lost.
    bool listed = false;
  };

  Evidence& use(RoadId road);

  const Network* network_;
  Table<Evidence> evidence_;
  Table<float> delays_s_;
  std::vector<RoadId> in_use_;
};

}  // namespace boulevard
