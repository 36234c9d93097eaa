#pragma once

#include "motion/traffic/view.hpp"

/// Asks the processor for what later elements of a phase will need. A beat reaches all over arrays that far
/// outgrow the caches, and would spend half its time waiting for them. Each function works in stages: it
/// reads what an earlier call asked for, to learn what to ask for next. None changes anything.
namespace boulevard::forewarn {

/// So many elements lie between two stages.
inline constexpr uint32_t kStage = 6;

/// A branch on the number of passages would be guessed wrong too often, so one that is not there is replaced
/// by one that is cached.
BOULEVARD_PORTABLE void passages(const TrafficView& t, uint32_t slot, uint32_t count) {
  prefetch(t.passages[count > 0 ? slot : 0]);
  prefetch(t.passages[count > 1 ? t.passage_index(slot, 1) : 0]);
}

BOULEVARD_PORTABLE uint32_t slot_at(const TrafficView& t, uint32_t rank) {
  return index_of(t.order[maths::min(rank, t.order.size() - 1)]);
}

BOULEVARD_PORTABLE void advance(const TrafficView& t, uint32_t rank) {
  prefetch(t.vehicles[slot_at(t, rank + 6 * kStage)]);
  const uint32_t slot = slot_at(t, rank + 3 * kStage);
  const Vehicle& vehicle = t.vehicles[slot];
  passages(t, slot, vehicle.held + vehicle.wished);
  prefetch(t.lanes[vehicle.held > 0 ? vehicle.booked.index : 0]);
  prefetch(t.journeys[vehicle.passes() ? slot : 0]);
}

/// `k` counts in `picked`, the first rank of each road.
BOULEVARD_PORTABLE void road(const TrafficView& t, uint32_t k) {
  if (k + 4 * kStage >= t.picked.size()) return;
  prefetch(t.net.roads[key_of(t.order[t.picked[k + 4 * kStage]])]);
  const Road& road = t.net.roads[key_of(t.order[t.picked[k + 3 * kStage]])];
  prefetch_lines<2>(&t.lanes[road.lanes.first]);
  prefetch(t.net.lanes[road.lanes.first]);
  prefetch(t.meeting.verges[road.street]);
  prefetch(t.junctions[road.to]);
  prefetch(t.junctions[road.from]);
  prefetch_lines<2>(t.net.movements.data() + road.movements.first);
  const Road& sooner = t.net.roads[key_of(t.order[t.picked[k + 2]])];
  prefetch_lines<4>(t.net.turns.data() + t.net.lanes[sooner.lanes.first].turns.first);
}

BOULEVARD_PORTABLE void road_sort(const TrafficView& t, uint32_t rank) {
  prefetch(t.vehicles[slot_at(t, rank + 6 * kStage)]);
}

BOULEVARD_PORTABLE void road_vehicle(const TrafficView& t, uint32_t rank) {
  const uint32_t slot = slot_at(t, rank + 2 * kStage);
  const Vehicle& vehicle = t.vehicles[slot];
  passages(t, slot, vehicle.held + vehicle.wished + 1);
  prefetch(t.journeys[vehicle.movement && vehicle.wished == 0 ? 0 : slot]);
}

BOULEVARD_PORTABLE Span<const uint32_t> first_claims(const TrafficView& t, uint32_t k) {
  const JunctionState& state = t.junctions[t.picked[k]];
  return {state.claims.data(), maths::min(state.claim_count, kClaimsAtHand)};
}

/// `k` counts in `picked`, the busy junctions.
BOULEVARD_PORTABLE void junction(const TrafficView& t, uint32_t k) {
  if (k + 5 >= t.picked.size()) return;
  prefetch(t.junctions[t.picked[k + 5]]);
  prefetch(t.net.junctions[t.picked[k + 5]]);
  for (const uint32_t index : first_claims(t, k + 3)) {
    prefetch(t.passages[index]);
    prefetch(t.vehicles[t.slot_of(index)]);
  }
  const Junction& junction = t.net.junctions[t.picked[k + 3]];
  prefetch_lines<2>(t.net.crossings.data() + junction.crossings.first);
  prefetch_lines<3>(t.meeting.crossings.data() + junction.crossings.first);
  for (const uint32_t index : first_claims(t, k + 2)) {
    prefetch(t.net.turns[t.passages[index].turn]);
    prefetch(t.lanes[t.passages[index].exit]);
  }
  for (const uint32_t index : first_claims(t, k + 1)) {
    const Turn& turn = t.net.turns[t.passages[index].turn];
    prefetch_lines<3>(t.net.conflicts.data() + turn.conflicts.first);
    prefetch_lines(t.net.crossing_conflicts.data() + turn.crossings.first);
  }
}

/// `k` counts in `picked`, the ranks that look ahead.
BOULEVARD_PORTABLE void look_ahead(const TrafficView& t, uint32_t k) {
  if (k + 3 * kStage >= t.picked.size()) return;
  const uint64_t word = t.order[t.picked[k + 3 * kStage]];
  prefetch(t.vehicles[index_of(word)]);
  prefetch(t.net.roads[key_of(word)]);
  const uint32_t slot = index_of(t.order[t.picked[k + 2 * kStage]]);
  const Vehicle& vehicle = t.vehicles[slot];
  passages(t, slot, vehicle.held + vehicle.wished);
  prefetch(t.lanes[vehicle.booked]);
  prefetch(t.meeting.verges[t.net.roads[vehicle.road].street]);
  const uint32_t soon = index_of(t.order[t.picked[k + kStage]]);
  const Vehicle& next = t.vehicles[soon];
  if (next.held + next.wished == 0) return;
  const Passage& last = t.passage(soon, next.held + next.wished - 1U);
  prefetch(t.net.roads[last.exit_road]);
  prefetch(t.journeys[last.answer == Answer::kGo ? soon : 0]);
  prefetch(t.vehicles[last.leader == kNoIndex ? soon : last.leader]);
}

/// `k` counts in `picked`, the ranks that are near people.
BOULEVARD_PORTABLE void body(const TrafficView& t, uint32_t k) {
  if (k + 8 >= t.picked.size()) return;
  const uint32_t last = index_of(t.order[t.picked[k + 8]]);
  prefetch(t.vehicles[last]);
  prefetch(t.journeys[last]);
  prefetch(t.passage(last, 0));
  const auto passage = [&](uint32_t ahead) {
    const uint32_t slot = index_of(t.order[t.picked[k + ahead]]);
    return t.vehicles[slot].held > 0 ? &t.passage(slot, 0) : nullptr;
  };
  if (const Passage* first = passage(6)) {
    prefetch(t.net.turns[first->turn]);
    prefetch(t.net.lanes[first->from]);
    prefetch(t.net.roads[first->exit_road]);
  }
  if (const Passage* first = passage(4)) prefetch(t.road_of(first->from));
  if (const Passage* first = passage(2)) {
    prefetch_lines<4>(t.net.line(t.net.turns[first->turn].path).data());
    const bool before = first->front_m < kLargestCar.length_m;
    prefetch_lines<3>(
        t.net.line((before ? t.road_of(first->from) : t.net.roads[first->exit_road]).path).data());
  }
}

}  // namespace boulevard::forewarn
