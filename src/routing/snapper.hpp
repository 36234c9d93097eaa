#pragma once

#include <vector>

#include "network/agents.hpp"
#include "network/geometry/box_grid.hpp"
#include "routing/graph/reach.hpp"
#include "routing/route_ends.hpp"
#include "routing/travel_mode.hpp"

namespace boulevard {

inline constexpr double kFarthestSnapM = 200;

/// Finds where trips of one mode join the network. Threads may share it. It borrows the network and the
/// graph.
class Snapper {
 public:
  Snapper(const Network& network, const TravelGraph& graph, TravelMode mode);

  /// The nearest pair of places that the agent can use and that a route joins. A poor place to stop, such as
  /// a motorway or a tunnel, counts as farther than it is. An end that an edit has shut off may move beyond
  /// `kFarthestSnapM`.
  RouteEnds snap(Vec2 from, Vec2 to, AgentKind kind) const;

 private:
  struct Wish {
    Vec2 at;
    AgentKind kind;
    bool origin;
  };
  struct Candidate {
    RouteEnd stop;
    float score_m = 0;  ///< Its distance, and what is added for a poor place.
    uint32_t index = 0;
  };

  /// The best first.
  std::vector<Candidate> candidates(const Wish& wish, double radius_m) const;
  std::vector<Candidate> nearest_candidates(const Wish& wish) const;
  /// The reason is left to the caller.
  RouteEnds best_pair(const std::vector<Candidate>& starts, const std::vector<Candidate>& ends) const;
  bool is_shut_off(Vec2 at) const;
  Candidate on_street(StreetId id, const Wish& wish) const;
  Candidate on_walkway(WalkwayId id, float along_m) const;
  bool joined(const RouteEnd& from, const RouteEnd& to) const;
  bool joined(RouteSpot from, RouteSpot to) const;
  const Path& path_of(uint32_t index) const;

  const Network* network_;
  const TravelGraph* graph_;
  bool walking_;
  Reach reach_;
  BoxGrid grid_;  ///< Of the streets, or of the walkways.
};

}  // namespace boulevard
