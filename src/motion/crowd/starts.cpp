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
  beat.driver.cpu().blocks(count, grain, [&](uint32_t begin, uint32_t end) {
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

/// A route that ends short of a crossing's far kerb ends before the crossing.
void adopt_route(const NetworkView& network, const Route& route, float start_m, uint32_t first, Mind& mind) {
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
}

bool has_doors(const StartLeg& leg) { return leg.from_door.count + leg.to_door.count > 0 && !leg.companion; }

/// The people of one batch of legs: the index of each one's leg.
struct PeopleAmong {
  Span<const StartLeg> legs;
  Span<const uint32_t> leg_of;

  const StartLeg& operator[](uint32_t k) const { return legs[leg_of[k]]; }
};

/// Links the k-th newcomer into the ring of those next to it who are of its group and have its route.
void join_group(uint64_t seed, const PeopleAmong& all, uint32_t k, Mind& mind) {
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
  mind.partner = is_last ? first : k + 1;
  mind.pace_m_s = head.pace_m_s * kGroupPace;
  mind.line = head.line;
  mind.abreast_m = kAbreastM * (0.5F - static_cast<float>((k - first) % 3));
}

void drop_dead_steps(const Beat& beat, CrowdState& state) {
  state.counts.fit(state.minds.count());
  beat.driver.each<count_route_steps>(state.view(beat), state.minds.count());
  Buffer<Traversal> kept = state.steps.sibling();
  kept.fit(beat.driver.wait_for(beat.driver.scan(state.counts, kNoIndex)));
  beat.driver.each<keep_route_steps>({state.view(beat), kept}, state.minds.count());
  state.steps.swap(kept);
  state.steps_kept = state.steps.count();
}

/// Lists the lowest vacant slots first, so that the arrays can shrink again after a crowd. On a GPU they only
/// grow, and by strides, since each growth is a dozen steps.
void find_slots(const Beat& beat, CrowdState& state, uint32_t count) {
  const uint32_t needed = state.order.count() + state.entrants.count() + count;
  if (needed > state.bodies.count())
    state.resize_slots(needed + (beat.driver.gpu() == nullptr ? 0 : needed / 8 + 1024));
  beat.driver.compact(state.vacant, state.slots);
}

/// Those with nowhere to go start and arrive at once.
void dismiss_empty_leg(const Beat& beat, AgentId agent) {
  beat.driver.later([&events = beat.events, agent, now = beat.now] {
    events.started.push_back({agent, now});
    events.arrived.push_back({agent, now, 0, 0});
  });
}

}  // namespace

uint32_t add_steps(const Beat& beat, CrowdState& state, Span<const Traversal> steps) {
  if (state.steps.size() > state.steps_kept + state.steps_kept / 2 + size_t{4} * state.minds.size())
    drop_dead_steps(beat, state);
  state.steps.append(steps);
  return state.steps.count() - steps.size();
}

void queue_legs(const Beat& beat, CrowdState& state, Span<const StartLeg> legs) {
  Table<uint32_t> leg_of;
  Table<uint32_t> firsts = {0};
  for (uint32_t k = 0; k < legs.size(); ++k) {
    if (legs[k].kind != AgentKind::kPerson) continue;
    if (legs[k].route.steps.empty()) {
      dismiss_empty_leg(beat, legs[k].agent);
    } else {
      leg_of.push_back(k);
      firsts.push_back(firsts.back() + static_cast<uint32_t>(legs[k].route.steps.size()));
    }
  }
  const uint32_t count = leg_of.count();
  if (count == 0) return;

  const NetworkView network = beat.network.view();
  const PeopleAmong people = {legs, leg_of};
  std::vector<Traversal> steps(firsts.back());
  std::vector<Newcomer> newcomers(count);
  each_index(beat, count, kLegGrain, [&](uint32_t k) {
    const StartLeg& leg = people[k];
    Newcomer& newcomer = newcomers[k];
    newcomer.mind = new_mind(beat.settings.seed, leg.agent, leg.traits);
    newcomer.start_m = safe_start_m(network, leg.route.steps.front(), leg.route.start_m);
    adopt_route(network, leg.route, newcomer.start_m, firsts[k], newcomer.mind);
    std::copy(leg.route.steps.begin(), leg.route.steps.end(), steps.begin() + firsts[k]);
    if (has_doors(leg)) {
      newcomer.doors = {leg.from_door, leg.to_door};
      newcomer.has_doors = true;
      newcomer.points_from_door = leg.from_door.count;
      newcomer.mind.partner = k;
      newcomer.mind.ends_at_door = leg.to_door.count > 0;
    }
    if (leg.companion) join_group(beat.settings.seed, people, k, newcomer.mind);
  });
  const uint32_t first_step = add_steps(beat, state, steps);
  find_slots(beat, state, count);
  const uint32_t waiting = state.entrants.count();
  if (state.door_paths.size() < state.minds.size() && std::any_of(legs.begin(), legs.end(), has_doors))
    state.door_paths.resize(state.minds.size());
  state.entrants.fit(waiting + count);
  beat.driver.each<come_to_door>({state.view(beat), beat.driver.lend(newcomers), first_step, waiting}, count,
                                 kLegGrain);
}

void place_entrant(const Beat& beat, CrowdState& state, float left_m) {
  const uint32_t slot = state.entrants[state.entrants.size() - 1].slot;
  state.entrants.fit(state.entrants.size() - 1);
  const Mind& mind = state.minds[slot];
  const float within_m = std::clamp(left_m, -mind.piece.half_m, mind.piece.half_m);
  embody(state.view(beat), slot, place_on(mind.piece, mind.along_m - mind.piece.to_m, within_m));
  state.order.push_back(keyed(kGoneKey, slot));
}

void admit_entrants(const Beat& beat, CrowdState& state) {
  if (state.entrants.empty()) return;
  state.flags.fit(state.entrants.count());
  beat.driver.each<try_door>(state.view(beat), state.entrants.count(), kDoorGrain);
  beat.driver.compact(state.flags, state.picked);
  if (state.picked.empty()) return;
  state.words.fit(state.picked.count());
  beat.driver.each<key_entrant>(state.view(beat), state.picked.count());
  beat.driver.sort_by_key(state.words, state.scratch);
  beat.driver.each<share_door>(state.view(beat), state.words.count(), kDoorGrain);

  beat.driver.compact(state.flags, state.picked);
  const Count count = state.picked.count();
  state.order.fit(beat.driver.sum(state.order.count(), count));
  View view = state.view(beat);
  view.started = beat.driver.append(beat.events.started, count);
  beat.driver.each<step_out>(view, count, kDoorGrain);

  beat.driver.remove(state.entrants, state.picked);
}

}  // namespace boulevard::crowd
