#pragma once

#include <memory>
#include <vector>

#include "routing/graph/path_finder.hpp"
#include "routing/snapper.hpp"

namespace boulevard {

struct RouteRequest {
  RouteEnds ends;
  uint32_t taste = 0;
};

/// Plans routes for cars or for walkers. It borrows the network. A copy is independent, and gives the same
/// answers.
///
/// Each taste sees every arc as a little longer or shorter than it is, which spreads travellers over
/// routes that are nearly equal.
class Router {
 public:
  /// With one taste, every arc is seen as it is.
  Router(const Network& network, TravelMode mode, uint32_t tastes = 1, uint64_t seed = 0);

  const TravelGraph& graph() const { return atlas_->graph; }
  RouteEnds snap(Vec2 from, Vec2 to, AgentKind kind) const { return atlas_->snapper.snap(from, to, kind); }

  /// The time that each road or walkway now takes beyond light traffic. Durations follow it at once. A
  /// taste's choice of route follows it from its first use after `refresh`.
  void set_delays(const Table<float>& delay_s);
  void refresh(uint32_t taste);

  /// A route with no steps means that there is none.
  std::vector<Route> plan(Span<const RouteRequest> requests, const Driver& driver);
  Route plan(const RouteEnds& ends);

  /// A vehicle's route along given roads, from the start of the first, with its present duration.
  Route along(Span<const Traversal> steps, float end_m) const;

 private:
  struct Atlas {
    Atlas(const Network& network, TravelMode mode);
    TravelGraph graph;
    Snapper snapper;
  };
  struct Taste {
    Table<Weight> undelayed;
    uint32_t edition = kNoIndex;  ///< Of the delays that its weights hold.
    bool due = true;
  };

  void weigh(uint32_t taste, const Driver& driver);
  float delay_s(Traversal step) const { return delay_s_.empty() ? 0 : delay_s_[step.code / 2]; }
  float part_s(Traversal step, float share) const;
  PathQuery query_for(const RouteRequest& request) const;
  Route route_of(const RouteRequest& request, const GraphPath& path) const;
  Route assemble(RouteSpot from, Span<const uint32_t> arcs, RouteSpot to) const;

  std::shared_ptr<const Atlas> atlas_;
  PathFinder finder_;
  std::vector<Taste> tastes_;
  uint64_t seed_;
  Table<float> delay_s_;  ///< By road or walkway, or empty.
  uint32_t edition_ = 0;
};

}  // namespace boulevard
