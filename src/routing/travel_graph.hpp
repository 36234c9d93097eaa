#pragma once

#include "network/network.hpp"
#include "routing/graph/graph.hpp"

namespace boulevard {

/// What an arc stands for: a traversal from end to end, and for a vehicle the movement after it.
struct TravelArc {
  Traversal step;
  float length_m = 0;
  float time_s = 0;     ///< In light traffic, with `wait_s`.
  float wait_s = 0;     ///< At the lights, or giving way.
  float dislike_s = 0;  ///< Steers routes away, and is no part of their duration.
};

/// Where a traversal lies in the graph.
struct StepArcs {
  Range arcs;                  ///< Those that travel it.
  uint32_t vertex = kNoIndex;  ///< At its start; none if it is closed to the mode.
  Range copies;  ///< Further vertices at its start, for those part way through a banned sequence.
  float length_m = 0;
  float free_s = 0;

  bool starts_at(uint32_t other) const { return other == vertex || other - copies.first < copies.count; }
};

/// The network as one mode sees it.
struct TravelGraph {
  Graph graph;
  Table<TravelArc> arcs;  ///< By arc.
  Table<StepArcs> steps;  ///< By `Traversal::code`.

  const StepArcs& operator[](Traversal step) const { return steps[step.code]; }
};

/// A vertex for the start of each road, numbered as the roads are, and an arc for each movement.
TravelGraph car_graph(const Network& network);

/// A vertex for each walk node, and an arc for each way along each walkway.
TravelGraph walk_graph(const Network& network);

}  // namespace boulevard
