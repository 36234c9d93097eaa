#pragma once

#include "motion/traffic/departures.hpp"

/// Gives each vehicle the slot of its rank, so that neighbours on the road are neighbours in memory and the
/// slots of those that have arrived are free again.
namespace boulevard {

template <class T>
struct GatherView {
  Span<const uint64_t> order;
  Span<const T> from;
  Span<T> to;
};

template <class T>
BOULEVARD_PORTABLE void gather_by_rank(const GatherView<T>& view, uint32_t rank) {
  view.to[rank] = view.from[index_of(view.order[rank])];
}

/// For the `k`-th passages, which few vehicles have. `vehicles` are by rank already.
struct PassageRunView {
  Span<const uint64_t> order;
  Span<const Vehicle> vehicles;
  Span<Passage> run;
  Span<Passage> spare;
  uint32_t k = 0;

  constexpr bool has(uint32_t rank) const {
    return k < uint32_t{vehicles[rank].held} + vehicles[rank].wished;
  }
};

BOULEVARD_PORTABLE void lift_passage(const PassageRunView& view, uint32_t rank) {
  if (view.has(rank)) view.spare[rank] = view.run[index_of(view.order[rank])];
}

BOULEVARD_PORTABLE void drop_passage(const PassageRunView& view, uint32_t rank) {
  if (view.has(rank)) view.run[rank] = view.spare[rank];
}

BOULEVARD_PORTABLE void take_slot(const TrafficView& t, uint32_t rank) {
  t.order[rank] = keyed(key_of(t.order[rank]), rank);
  start_following(t, rank);
}

}  // namespace boulevard
