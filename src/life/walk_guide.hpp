#pragma once

#include <vector>

#include "routing/router.hpp"

namespace boulevard {

/// Routes walkers, and spreads a crowd over the ways out of a place as those fill.
///
/// It foresees queues from the routes that it has given out. Measured times would come minutes too late, and
/// a queue for one exit of a square stands on many of the lines across it.
class WalkGuide {
 public:
  static constexpr uint32_t kTastes = 4;

  /// Borrows the network.
  WalkGuide(const Network& network, uint64_t seed);

  Router& router() { return router_; }

  /// Counts one person along a route.
  void expect(const Route& route);

  /// To be called on every beat, before any route is planned on it.
  void follow_crowds(Tick now);

 private:
  const Network* network_;
  Router router_;
  /// By walkway: how long it will take to pass all who are expected.
  Table<float> backlog_s_;
  Table<float> delays_s_;
  std::vector<WalkwayId> loaded_;  ///< Those with a backlog.
};

}  // namespace boulevard
