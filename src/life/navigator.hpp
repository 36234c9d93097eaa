#pragma once

#include <deque>
#include <vector>

#include "life/road_delays.hpp"
#include "routing/router.hpp"

namespace boulevard {

class Remap;

/// Guides every driver who has a destination: keeps the routing weights up with the traffic, and answers
/// those who ask for another route.
class Navigator {
 public:
  static constexpr uint32_t kTastes = 3;

  /// Borrows the network.
  Navigator(const Network& network, uint64_t seed);

  Router& router() { return router_; }
  const RoadDelays& delays() const { return delays_; }
  /// The route that a guided driver was last given.
  const Table<Traversal>& steps_of(AgentId agent) const { return guided_[agent].steps; }

  /// Guides a driver from now on along a route that was planned with `taste`. Others get no answers.
  void guide(AgentId agent, uint32_t taste, const Route& route);
  void dismiss(AgentId agent);

  void observe(const Events& events, Tick now);

  /// To be called on every beat, before any route is planned on it. Adds new road times when they are due,
  /// and the answers that fit in the beat's budget.
  void advise(Tick now, const Driver& driver, Commands& commands);

  void remap(const Remap& remap, uint64_t seed);

 private:
  struct Guided {
    Table<Traversal> steps;  ///< As last given; empty for one who is not being guided.
    uint32_t taste = 0;
  };
  struct Question {
    NeedsRoute need;
    Tick asked = 0;
  };

  void follow_traffic(Tick now, Commands& commands);
  std::vector<NeedsRoute> take_questions(Tick now, Commands& commands);
  std::vector<Route> search(const std::vector<NeedsRoute>& needs, const Driver& driver);
  Route to_nearest_kerb(NeedsRoute& need, const Driver& driver);
  Route answer(const NeedsRoute& need, const Route& found) const;

  const Network* network_;
  Router router_;
  RoadDelays delays_;
  Table<Guided> guided_;
  uint32_t guided_count_ = 0;
  std::vector<NeedsRoute> lost_;
  std::deque<Question> slowed_;
  bool times_are_news_ = true;  ///< Motion has not had the latest road times.
};

}  // namespace boulevard
