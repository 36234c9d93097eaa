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

/// The journeys are those of the ranks, and then those of the departures.
struct TidyingView {
  TrafficView traffic;
  Span<uint32_t> firsts;  ///< In `kept`. Counts, until they are scanned.
  Span<RouteStep> kept;
};

struct NeededSteps {
  Itinerary& itinerary;
  uint32_t first;
};

BOULEVARD_PORTABLE NeededSteps needed_steps(const TrafficView& t, uint32_t k) {
  const bool on_street = k < t.order.size();
  const uint32_t slot = on_street ? index_of(t.order[k]) : 0;
  Itinerary& itinerary = (on_street ? t.journeys[slot] : t.departures[k - t.order.size()].journey).itinerary;
  // A vehicle that gives up its passages goes back that many steps.
  const uint32_t passed = on_street ? t.vehicles[slot].held - t.vehicles[slot].entered : 0;
  return {itinerary,
          itinerary.empty() ? itinerary.end : itinerary.cursor - maths::min(itinerary.cursor, passed)};
}

BOULEVARD_PORTABLE void count_needed_steps(const TidyingView& view, uint32_t k) {
  const NeededSteps needed = needed_steps(view.traffic, k);
  view.firsts[k] = needed.itinerary.end - needed.first;
}

BOULEVARD_PORTABLE void keep_needed_steps(const TidyingView& view, uint32_t k) {
  const NeededSteps needed = needed_steps(view.traffic, k);
  uint32_t to = view.firsts[k];
  const uint32_t cursor = to + needed.itinerary.cursor - needed.first;
  for (uint32_t step = needed.first; step < needed.itinerary.end; ++step)
    view.kept[to++] = view.traffic.steps[step];
  needed.itinerary = {cursor, to};
}

}  // namespace boulevard
