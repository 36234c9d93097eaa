#pragma once

#include "network/streets/draft.hpp"

namespace boulevard::streets {

/// What a run of junctions adds to the network. Its ids and ranges count from its own start.
struct Batch {
  Table<PathPoint> points;
  Table<Point> outlines;
  Table<Movement> movements;
  Table<Turn> turns;
  Table<Conflict> conflicts;
};

/// Writes nothing in `network` but these junctions and the roads and lanes that lead to them, so batches can
/// be made side by side.
Batch make_batch(const Draft& draft, IdRange<JunctionId> junctions, Network& network);

}  // namespace boulevard::streets
