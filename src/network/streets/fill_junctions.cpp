#include <algorithm>

#include "network/streets/junction_batch.hpp"
#include "network/streets/stages.hpp"

namespace boulevard::streets {
namespace {

/// Appends a part, having made room for the rest at the rate so far. That spares most of the copying, and the
/// peak of memory, that doubling would cost.
template <class T>
void append_part(Table<T>& all, const Table<T>& part, size_t own_from, double share_done) {
  const size_t needed = all.size() + part.size();
  if (needed > all.capacity()) {
    all.reserve(own_from + static_cast<size_t>(static_cast<double>(needed - own_from) * 1.6 /
                                               std::max(share_done, 0.02)));
  }
  all.insert(all.end(), part.begin(), part.end());
}

void renumber(Batch& batch, IdRange<JunctionId> junctions, Network& network) {
  const uint32_t turns = network.turns.count();
  for (const JunctionId id : junctions) {
    Junction& junction = network.junctions[id];
    junction.turns.first += turns;
    junction.outline.first += network.outlines.count();
    for (const ArmId arm : junction.arms) {
      if (!network.arms[arm].in) continue;
      Road& road = network.roads[network.arms[arm].in];
      road.movements.first += network.movements.count();
      for (const LaneId lane : road.lanes) network.lanes[lane].turns.first += turns;
    }
  }
  for (Turn& turn : batch.turns) {
    turn.path.points.first += network.points.count();
    turn.movement.index += network.movements.count();
    turn.conflicts.first += network.conflicts.count();
  }
  for (Conflict& conflict : batch.conflicts) conflict.other.index += turns;
}

}  // namespace

void fill_junctions(const Draft& draft, const Driver& driver, Network& network) {
  constexpr uint32_t kBatchJunctions = 128;
  const uint32_t count = network.junctions.count();
  const size_t road_points = network.points.size();
  std::vector<Batch> batches(size_t{driver.threads()} * 8);
  for (uint32_t first = 0; first < count; first += kBatchJunctions * static_cast<uint32_t>(batches.size())) {
    const auto junctions = [&](uint32_t k) {
      const uint32_t from = std::min(count, first + k * kBatchJunctions);
      return IdRange<JunctionId>{from, std::min(kBatchJunctions, count - from)};
    };
    driver.blocks(static_cast<uint32_t>(batches.size()), 1, [&](uint32_t begin, uint32_t end) {
      for (uint32_t k = begin; k < end; ++k) batches[k] = make_batch(draft, junctions(k), network);
    });
    for (uint32_t k = 0; k < batches.size(); ++k) {
      Batch& batch = batches[k];
      const double done = static_cast<double>(junctions(k).first + junctions(k).count) / count;
      renumber(batch, junctions(k), network);
      append_part(network.points, batch.points, road_points, done);
      append_part(network.outlines, batch.outlines, 0, done);
      append_part(network.movements, batch.movements, 0, done);
      append_part(network.turns, batch.turns, 0, done);
      append_part(network.conflicts, batch.conflicts, 0, done);
      batch = {};
    }
  }
}

}  // namespace boulevard::streets
