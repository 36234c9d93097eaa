#pragma once

#include <vector>

#include "network/messages.hpp"
#include "routing/router.hpp"

namespace boulevard {

/// Routes walkers, and spreads a crowd over the ways out of a place as those fill.
///
/// It foresees queues from the routes that it has given out. Measured times alone would come minutes too
/// late, so they count only where people are in a bad jam.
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

  void observe(const Events& events);
  /// Better ways for those who have reported a jam since the last call, where there are any.
  std::vector<WalkAhead> advise(const Driver& driver);

 private:
  void list(WalkwayId id);
  float time_s(const Route& route, Traversal facing, float stood_s) const;

  const Network* network_;
  Router router_;
  /// By walkway: the time that it takes to pass one person. 0 on a square, whose people have the whole of it.
  Table<float> headways_s_;
  /// By walkway: how long it will take to pass all who are expected.
  Table<float> backlog_s_;
  Table<float> jam_s_;  ///< By walkway: as sampled lately.
  Table<float> delays_s_;
  std::vector<WalkwayId> loaded_;  ///< Those with a backlog or a jam.
  std::vector<WalkAhead> jammed_;
};

}  // namespace boulevard
