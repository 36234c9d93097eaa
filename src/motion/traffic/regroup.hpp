#pragma once

#include "motion/traffic/advance.hpp"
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

/// The spans are by rank. `passages` is packed, since most vehicles have none.
struct RegroupView {
  TrafficView traffic;
  Span<Vehicle> vehicles;
  Span<Journey> journeys;
  Span<uint32_t> first_passage;  ///< Counts, until they are scanned.
  Span<Passage> passages;
};

BOULEVARD_PORTABLE void lift_vehicle(const RegroupView& view, uint32_t rank) {
  const TrafficView& t = view.traffic;
  forewarn::regroup(t, rank);
  const uint32_t slot = index_of(t.order[rank]);
  catch_up(t, slot);
  view.vehicles[rank] = t.vehicles[slot];
  view.journeys[rank] = t.journeys[slot];
  view.first_passage[rank] = t.vehicles[slot].held + t.vehicles[slot].wished;
}

BOULEVARD_PORTABLE void lift_passages(const RegroupView& view, uint32_t rank) {
  const TrafficView& t = view.traffic;
  if (rank + 32 < t.order.size()) prefetch(t.passage(index_of(t.order[rank + 32]), 0));
  for (uint32_t at = view.first_passage[rank], k = 0; at < view.first_passage[rank + 1]; ++at, ++k)
    view.passages[at] = t.passage(index_of(t.order[rank]), k);
}

/// The vehicles and journeys have been swapped in by now.
BOULEVARD_PORTABLE void take_slot(const RegroupView& view, uint32_t rank) {
  const TrafficView& t = view.traffic;
  for (uint32_t at = view.first_passage[rank], k = 0; at < view.first_passage[rank + 1]; ++at, ++k)
    t.passage(rank, k) = view.passages[at];
  t.order[rank] = keyed(key_of(t.order[rank]), rank);
  start_following(t, rank);
}

}  // namespace boulevard
