#include <algorithm>

#include "motion/crowd/doors.hpp"
#include "motion/crowd/outset.hpp"
#include "motion/crowd/state.hpp"

namespace boulevard::crowd {
namespace {

constexpr uint32_t kLegGrain = 64;
constexpr uint32_t kDoorGrain = 256;

/// Calls `visit(k)` for each k below `count`: for work on the lists of commands, which stay on the CPU.
template <class Visit>
void each_index(const Beat& beat, uint32_t count, uint32_t grain, const Visit& visit) {
  beat.driver.blocks(count, grain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) visit(k);
  });
}

/// Where a route starts, in the direction of travel. Nobody appears in the carriageway.
float safe_start_m(const NetworkView& network, Traversal step, float along_m) {
  const Walkway& walkway = network.walkways[step.walkway()];
  const float start_m = along_travel(walkway, step, along_m);
  if (!walkway.crossing) return start_m;
  const Kerbs kerbs(network, walkway.crossing, step);
  if (start_m <= std::max(kerbs.near_m() - kPersonRadiusM, 0.0F)) return start_m;
  return std::max(start_m, kerbs.far_m() + kPersonRadiusM);
}

/// Copies a route into the pool. One that ends short of a crossing's far kerb ends before the crossing.
void adopt_route(const NetworkView& network, const Route& route, float start_m, Table<Traversal>& pool,
                 uint32_t first, Mind& mind) {
  const Traversal last = route.steps.back();
  const Walkway& walkway = network.walkways[last.walkway()];
  mind.route = {first, static_cast<uint32_t>(route.steps.size())};
  mind.end_m = along_travel(walkway, last, route.end_m);
  if (walkway.crossing && mind.end_m < Kerbs(network, walkway.crossing, last).far_m()) {
    mind.end_m = start_m;
    if (mind.route.count > 1) {
      --mind.route.count;
      mind.end_m = network.walkways[route.steps[mind.route.count - 1].walkway()].path.length_m;
    }
  }
  if (mind.route.count == 1) mind.end_m = std::max(mind.end_m, start_m);
  std::copy_n(route.steps.begin(), mind.route.count, pool.begin() + first);
}

bool has_doors(const StartLeg& leg) { return leg.from_door.count + leg.to_door.count > 0 && !leg.companion; }

/// The people of one batch of legs: the index of each one's leg, and its slot.
struct Newcomers {
  Span<const StartLeg> legs;
  Span<const uint32_t> leg_of;
  Span<const uint32_t> slots;

  const StartLeg& operator[](uint32_t k) const { return legs[leg_of[k]]; }
};

/// Links the k-th newcomer into the ring of those next to it who are of its group and have its route.
void join_group(uint64_t seed, const Newcomers& all, uint32_t k, Mind& mind) {
  constexpr float kGroupPace = 0.92F;  // People who talk walk more slowly.
  constexpr float kAbreastM = 0.6F;
  const auto is_along = [&](uint32_t other) {
    return other < all.leg_of.size() && all[other].companion == all[k].companion &&
           all[other].route.steps == all[k].route.steps;
  };
  uint32_t first = k;
  while (first > 0 && is_along(first - 1)) --first;
  const bool is_last = !is_along(k + 1);
  if (first == k && is_last) return;
  const Mind head = new_mind(seed, all[first].agent, all[first].traits);
  mind.group = head.agent;
  mind.partner = all.slots[is_last ? first : k + 1];
  mind.pace_m_s = head.pace_m_s * kGroupPace;
  mind.line = head.line;
  mind.abreast_m = kAbreastM * (0.5F - static_cast<float>((k - first) % 3));
}

void drop_dead_steps(const Beat& beat, CrowdState& state) {
  Table<uint32_t> firsts(state.minds.size());
  each_index(beat, firsts.count(), Driver::kGrain,
             [&](uint32_t k) { firsts[k] = state.minds[k].route.count; });
  Table<Traversal> kept(beat.driver.scan(firsts));
  each_index(beat, firsts.count(), Driver::kGrain, [&](uint32_t k) {
    const Span<Traversal> route = state.steps[state.minds[k].route];
    std::copy(route.begin(), route.end(), kept.begin() + firsts[k]);
    state.minds[k].route.first = firsts[k];
  });
  state.steps.swap(kept);
  state.steps_kept = state.steps.count();
}

/// Lists the lowest vacant slots first, so that the arrays can shrink again after a crowd.
void find_slots(const Beat& beat, CrowdState& state, uint32_t count) {
  const uint32_t taken = state.order.count() + state.entrants.count();
  if (taken + count > state.bodies.count()) state.resize_slots(taken + count);
  beat.driver.compact(state.vacant, state.slots);
}

/// Those with nowhere to go start and arrive at once.
void dismiss_empty_legs(const Beat& beat, CrowdState& state, Span<const StartLeg> legs) {
  beat.driver.compact(state.asks, state.picked);
  const Span<Started> started = append(beat.events.started, state.picked.count());
  const Span<Arrived> arrived = append(beat.events.arrived, state.picked.count());
  each_index(beat, state.picked.count(), Driver::kGrain, [&](uint32_t k) {
    started[k] = {legs[state.picked[k]].agent, beat.now};
    arrived[k] = {legs[state.picked[k]].agent, beat.now, 0, 0};
  });
}

}  // namespace

uint32_t make_room_for_steps(const Beat& beat, CrowdState& state, uint32_t count) {
  if (state.steps.size() > state.steps_kept + state.steps_kept / 2 + 4 * state.minds.size())
    drop_dead_steps(beat, state);
  state.steps.resize(state.steps.size() + count);
  return state.steps.count() - count;
}

void queue_legs(const Beat& beat, CrowdState& state, Span<const StartLeg> legs) {
  state.flags.resize(legs.size());
  state.asks.resize(legs.size());
  state.counts.resize(legs.size());
  each_index(beat, legs.size(), Driver::kGrain, [&](uint32_t k) {
    const bool person = legs[k].kind == AgentKind::kPerson;
    state.counts[k] = person ? static_cast<uint32_t>(legs[k].route.steps.size()) : 0;
    state.flags[k] = state.counts[k] > 0 ? 1 : 0;
    state.asks[k] = person && state.counts[k] == 0 ? 1 : 0;
  });
  dismiss_empty_legs(beat, state, legs);
  beat.driver.compact(state.flags, state.picked);
  const uint32_t count = state.picked.count();
  if (count == 0) return;
  const uint32_t pool_end = make_room_for_steps(beat, state, beat.driver.scan(state.counts));
  find_slots(beat, state, count);
  const uint32_t waiting = state.entrants.count();
  state.entrants.resize(waiting + count);
  if (state.door_paths.size() < state.minds.size() && std::any_of(legs.begin(), legs.end(), has_doors))
    state.door_paths.resize(state.minds.size());

  const View view = state.view(beat);
  const Newcomers newcomers = {legs, state.picked, state.slots};
  each_index(beat, count, kLegGrain, [&](uint32_t k) {
    const StartLeg& leg = newcomers[k];
    const uint32_t slot = state.slots[k];
    Mind& mind = state.minds[slot] = new_mind(view.seed, leg.agent, leg.traits);
    const float start_m = safe_start_m(view.network, leg.route.steps.front(), leg.route.start_m);
    adopt_route(view.network, leg.route, start_m, state.steps, pool_end + state.counts[state.picked[k]],
                mind);
    if (has_doors(leg)) {
      state.door_paths[slot] = {leg.from_door, leg.to_door};
      mind.partner = slot;
      mind.ends_at_door = leg.to_door.count > 0;
    }
    if (has_doors(leg) && leg.from_door.count > 0) {
      set_out_from_door(view, mind, leg.route.steps.front(), start_m, leg.from_door.count);
    } else {
      set_out(view, mind, leg.route.steps.front(), start_m);
    }
    if (leg.companion) join_group(view.seed, newcomers, k, mind);
    state.vacant[slot] = 0;
    state.entrants[waiting + k] = {slot, {}};
  });
}

void place_entrant(const Beat& beat, CrowdState& state, float left_m) {
  const uint32_t slot = state.entrants.back().slot;
  state.entrants.pop_back();
  const Mind& mind = state.minds[slot];
  const float within_m = std::clamp(left_m, -mind.piece.half_m, mind.piece.half_m);
  embody(state.view(beat), slot, place_on(mind.piece, mind.along_m - mind.piece.to_m, within_m));
  state.order.push_back(keyed(kGoneKey, slot));
}

void admit_entrants(const Beat& beat, CrowdState& state) {
  if (state.entrants.empty()) return;
  state.flags.resize(state.entrants.size());
  beat.driver.each<try_door>(state.view(beat), state.entrants.count(), kDoorGrain);
  beat.driver.compact(state.flags, state.picked);
  if (state.picked.empty()) return;
  state.words.resize(state.picked.size());
  beat.driver.each<key_entrant>(state.view(beat), state.picked.count());
  beat.driver.sort_by_key(state.words, state.scratch);
  beat.driver.each<share_door>(state.view(beat), state.words.count(), kDoorGrain);

  beat.driver.compact(state.flags, state.picked);
  const uint32_t count = state.picked.count();
  state.order.resize(state.order.size() + count);
  View view = state.view(beat);
  view.started = append(beat.events.started, count);
  beat.driver.each<step_out>(view, count, kDoorGrain);

  // Those who still wait close up.
  Table<Entrant> waiting(state.entrants.count() - count);
  beat.driver.blocks(state.entrants.count(), Driver::kGrain, [&](uint32_t begin, uint32_t end) {
    const auto gone =
        std::lower_bound(state.picked.begin(), state.picked.end(), begin) - state.picked.begin();
    auto to = waiting.begin() + (begin - gone);
    for (uint32_t i = begin; i < end; ++i) {
      if (state.flags[i] == 0) *to++ = state.entrants[i];
    }
  });
  state.entrants.swap(waiting);
}

}  // namespace boulevard::crowd
