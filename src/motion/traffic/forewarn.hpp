#pragma once

#include "motion/traffic/view.hpp"

/// Asks the processor for what later elements of a phase will need. A beat reaches all over arrays that far
/// outgrow the caches, and would spend half its time waiting for them. Each function works in stages: it
/// reads what an earlier call asked for, to learn what to ask for next. None changes anything.
namespace boulevard::forewarn {

/// So many elements lie between two stages.
inline constexpr uint32_t kStage = 6;

/// A branch on whether an element is needed would be guessed wrong too often, so the first stands in for it.
template <class T>
BOULEVARD_PORTABLE void prefetch_if(bool needed, Span<T> array, uint32_t index) {
  prefetch(array[index & (0U - static_cast<uint32_t>(needed))]);
}

BOULEVARD_PORTABLE uint32_t picked_slot(const TrafficView& t, uint32_t k) {
  return index_of(t.order[t.picked[k]]);
}

BOULEVARD_PORTABLE void vehicle(const TrafficView& t, uint32_t rank) {
  if (rank + 8 * kStage < t.order.size()) prefetch(t.vehicles[index_of(t.order[rank + 8 * kStage])]);
}

BOULEVARD_PORTABLE void regroup(const TrafficView& t, uint32_t rank) {
  vehicle(t, rank);
  if (rank + 4 * kStage >= t.order.size()) return;
  const uint32_t slot = index_of(t.order[rank + 4 * kStage]);
  prefetch(t.journeys[slot]);
}

/// `k` counts in `picked`, the eventful ranks.
BOULEVARD_PORTABLE void advance(const TrafficView& t, uint32_t k) {
  if (k + 4 * kStage >= t.picked.size()) return;
  const uint32_t last = picked_slot(t, k + 4 * kStage);
  prefetch(t.vehicles[last]);
  prefetch(t.passage(last, 0));
  prefetch(t.following.moved_m[last]);
  prefetch(t.following.speed_m_s[last]);
  const uint32_t slot = picked_slot(t, k + 2 * kStage);
  const Vehicle& vehicle = t.vehicles[slot];
  prefetch_if(vehicle.held + vehicle.wished > 1, t.passages, t.passage_index(slot, 1));
  prefetch(t.lanes[vehicle.booked]);
  prefetch_if(vehicle.passes(), t.journeys, slot);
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

BOULEVARD_PORTABLE void road_vehicle(const TrafficView& t, uint32_t rank) {
  if (rank + 3 * kStage >= t.order.size()) return;
  const uint32_t slot = index_of(t.order[rank + 3 * kStage]);
  const Vehicle& vehicle = t.vehicles[slot];
  const uint32_t count = vehicle.held + vehicle.wished;
  prefetch_if(count > 0, t.passages, slot);
  prefetch_if(count > 1, t.passages, t.passage_index(slot, 1));
  prefetch_if(!vehicle.movement, t.journeys, slot);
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
  prefetch(t.passage(index_of(word), 0));
  prefetch(t.net.roads[key_of(word)]);
  prefetch(t.following.leader[index_of(word)]);
  prefetch(t.following.gap_m[index_of(word)]);
  prefetch(t.following.stop_m[index_of(word)]);
  const uint32_t slot = picked_slot(t, k + kStage);
  const Vehicle& vehicle = t.vehicles[slot];
  const Passage& first = t.passage(slot, 0);
  prefetch_if(vehicle.held + vehicle.wished > 1, t.passages, t.passage_index(slot, 1));
  prefetch(t.lanes[vehicle.booked]);
  prefetch_if(vehicle.passes(), t.net.roads, first.exit_road.index);
  prefetch_if(first.answer == Answer::kGo, t.journeys, slot);
}

BOULEVARD_PORTABLE void place(const TrafficView& t, uint32_t rank) {
  if (rank + 4 * kStage >= t.order.size()) return;
  const auto slot_at = [&](uint32_t stage) { return index_of(t.order[rank + stage * kStage]); };
  prefetch(t.vehicles[slot_at(4)]);
  prefetch(t.net.roads[key_of(t.order[rank + 4 * kStage])]);
  const Vehicle& vehicle = t.vehicles[slot_at(3)];
  prefetch_if(vehicle.held > 0, t.passages, t.passage_index(slot_at(3), 0));
  prefetch_if(vehicle.may_manoeuvre(), t.journeys, slot_at(3));
  prefetch(t.net.lanes[vehicle.lane]);
  prefetch_lines<2>(t.net.line(t.net.roads[vehicle.road].path).data());
  // The first passage of all stands in for one that is not needed.
  const auto turn_at = [&](uint32_t stage) {
    const uint32_t needed = 0U - static_cast<uint32_t>(t.vehicles[slot_at(stage)].entered > 0);
    return t.passages[t.passage_index(slot_at(stage), 0) & needed].turn.index & needed;
  };
  prefetch(t.net.turns[turn_at(2)]);
  prefetch_lines<3>(t.net.line(t.net.turns[turn_at(1)].path).data());
}

/// `k` counts in `picked`, the ranks that are near people.
BOULEVARD_PORTABLE void body(const TrafficView& t, uint32_t k) {
  if (k + 8 >= t.picked.size()) return;
  const uint32_t last = picked_slot(t, k + 8);
  prefetch(t.vehicles[last]);
  prefetch(t.journeys[last]);
  prefetch(t.passage(last, 0));
  const auto passage = [&](uint32_t ahead) {
    const uint32_t slot = picked_slot(t, k + ahead);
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
    const Span<const PathPoint> before = t.net.line(t.road_of(first->from).path);
    prefetch(before[before.size() / 2]);
    prefetch(before.back());
    prefetch(t.net.line(t.net.roads[first->exit_road].path).front());
  }
}

}  // namespace boulevard::forewarn
