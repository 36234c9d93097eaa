#pragma once

#include "network/itinerary.hpp"
#include "network/junctions.hpp"
#include "network/roads.hpp"
#include "network/walkways.hpp"

namespace boulevard {

/// The arrays of a compiled city, owned (`Network`) or borrowed by phases (`NetworkView`).
///
/// Junctions are numbered along a space-filling curve. Roads are grouped by the junction that they lead to,
/// and lanes, movements and turns follow the roads' order; walkways follow the same curve. So what is near on
/// the ground is near in memory.
template <template <class> class Array>
struct NetworkArrays {
  Array<PathPoint> points;
  Array<Street> streets;
  Array<Strip> strips;
  Array<NodeId> plan_nodes;
  Array<Road> roads;
  Array<SlowStretch> slow_stretches;
  Array<Lane> lanes;
  Array<Movement> movements;
  Array<BannedSequence> bans;  ///< Sorted by first movement.
  Array<MovementId> banned_movements;

  Array<Junction> junctions;
  Array<Arm> arms;
  Array<Point> outlines;
  Array<Turn> turns;
  Array<Conflict> conflicts;
  Array<CrossingConflict> crossing_conflicts;
  Array<Signal> signals;
  Array<SignalPhase> signal_phases;

  Array<Walkway> walkways;
  Array<WalkNode> walk_nodes;
  Array<Traversal> walk_exits;
  Array<Crossing> crossings;
  Array<Square> squares;
  Array<Range> square_rings;  ///< In `outlines`.

  Side driving_side = Side::kRight;

  constexpr Span<const PathPoint> line(const Path& path) const { return points[path.points]; }
};

template <class T>
using ConstSpan = Span<const T>;
using NetworkView = NetworkArrays<ConstSpan>;

struct Network : NetworkArrays<Table> {
  Warnings warnings;       ///< The plan's, and the compiler's own.
  bool has_buses = false;  ///< Turns and walkways leave room for the ends of a bus, which swing out.

  NetworkView view() const {
    return {points,      streets,    strips,     plan_nodes,         roads,     slow_stretches,
            lanes,       movements,  bans,       banned_movements,   junctions, arms,
            outlines,    turns,      conflicts,  crossing_conflicts, signals,   signal_phases,
            walkways,    walk_nodes, walk_exits, crossings,          squares,   square_rings,
            driving_side};
  }
};

}  // namespace boulevard
