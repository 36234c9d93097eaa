#pragma once

#include <vector>

#include "motion/onlooker.hpp"
#include "network/messages.hpp"
#include "scene/live/messages.hpp"

namespace boulevard {
class Remap;
}

namespace boulevard::live {

/// In the order of `LAYER_KINDS` in web/src/protocol/layers.ts.
enum class LayerKind : uint8_t { kSpeed, kFlow, kDensity, kParking };

/// A layer's value for a share of its scale.
char layer_byte(double share);

/// The whole city at one instant.
struct Reading {
  Tick at = 0;
  uint32_t vehicles = 0;
  uint32_t standing = 0;
  uint32_t people = 0;
  double mean_speed_kmh = 0;  ///< Of the vehicles.
};

/// Recent figures for each street, and the course of the whole run. They depend on simulated time alone, not
/// on who watches or how fast. It borrows the network.
class Gauges {
 public:
  Gauges(const Network& network, const Onlooker& onlooker, Tick start);

  /// To be called after each tick.
  void observe(const Events& events, const Onlooker& onlooker, Tick tick);

  /// Carries the figures over to an edited network, which `onlooker` already sees.
  void remap(const Remap& remap, const Onlooker& onlooker);

  const Reading& latest() const { return latest_; }
  /// Evenly spaced from the start. Every other one is dropped whenever they grow too many.
  const std::vector<Reading>& history() const { return history_; }

  /// Over about the last half minute; negative if no vehicle was there.
  double speed_m_s(RoadId road) const;
  /// Of the vehicles that left its end, over about the last five minutes.
  double flow_per_hour(RoadId road) const;
  const RoadCensus& census(RoadId road) const { return census_[road]; }
  const std::vector<WalkwaySample>& crowds() const { return crowds_; }

  Message layer_message(LayerKind kind) const;

 private:
  /// Sums in which the past fades.
  struct RoadSums {
    float vehicles = 0;
    float speeds_m_s = 0;
    float passed = 0;
  };

  void read(const Onlooker& onlooker, Tick now);

  const Network* network_;
  Table<RoadSums> roads_;
  float passed_over_s_ = 0;  ///< Fades as `passed` does.
  Table<RoadCensus> census_;
  std::vector<WalkwaySample> crowds_;
  Reading latest_;
  std::vector<Reading> history_;
  Tick history_ticks_;
};

}  // namespace boulevard::live
