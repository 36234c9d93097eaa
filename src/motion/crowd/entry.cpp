#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "motion/crowd/doors.hpp"
#include "motion/crowd/state.hpp"
#include "motion/crowd/steer.hpp"

namespace boulevard::crowd {
namespace {

Mind new_mind(const Beat& beat, AgentId agent, uint64_t traits) {
  constexpr uint64_t kPurpose = purpose("walker's traits");
  Random random(beat.settings.seed, traits, kPurpose);
  Mind mind;
  mind.agent = agent;
  mind.pace_m_s = random.normal(kMeanPaceMS, kPaceDeviationMS);
  mind.line = random.between(-0.35F, 0.95F);
  return mind;
}

void set_out(const View& view, Mind& mind, Traversal step, float along_m) {
  const Piece piece = first_piece(view, mind, step, along_m);
  take_up(view, mind, piece, place_on(piece, along_m - piece.to_m, 0));
  mind.entry = {step, 0, view.now};
}

Body body_for(const Mind& mind, uint32_t slot, Point at) {
  Body body;
  body.at = at;
  body.mind = slot;
  body.level = mind.piece.level;
  body.face(mind.piece.direction);
  return body;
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
void adopt_route(const NetworkView& network, const Route& route, float start_m, CrowdState& state,
                 Mind& mind) {
  const Traversal last = route.steps.back();
  const Walkway& walkway = network.walkways[last.walkway()];
  mind.route = {state.steps.count(), static_cast<uint32_t>(route.steps.size())};
  mind.end_m = along_travel(walkway, last, route.end_m);
  if (walkway.crossing && mind.end_m < Kerbs(network, walkway.crossing, last).far_m()) {
    mind.end_m = start_m;
    if (mind.route.count > 1) {
      --mind.route.count;
      mind.end_m = network.walkways[route.steps[mind.route.count - 1].walkway()].path.length_m;
    }
  }
  if (mind.route.count == 1) mind.end_m = std::max(mind.end_m, start_m);
  state.steps.insert(state.steps.end(), route.steps.data(), route.steps.data() + mind.route.count);
}

/// Links a walker into the ring of those of its group who were queued just before, on the same route.
void join_group(CrowdState& state, uint32_t slot, AgentId group) {
  constexpr uint32_t kLookBack = 64;
  constexpr float kGroupPace = 0.92F;  // People who talk walk more slowly.
  constexpr float kAbreastM = 0.6F;
  Mind& mind = state.minds[slot];
  const Span<Traversal> route = state.steps[mind.route];
  for (uint32_t k = state.entrants.count(); k > 0 && k + kLookBack > state.entrants.count(); --k) {
    const uint32_t other_slot = state.entrants[k - 1].mind;
    Mind& other = state.minds[other_slot];
    if (!(other.agent == group || other.group == group)) continue;
    const Span<Traversal> other_route = state.steps[other.route];
    if (!std::equal(route.begin(), route.end(), other_route.begin(), other_route.end())) return;
    if (!other.group) {
      other.group = group;
      other.partner = other_slot;
      other.pace_m_s *= kGroupPace;
      other.abreast_m = kAbreastM / 2;
    }
    mind.group = group;
    mind.partner = other.partner;
    other.partner = slot;
    mind.pace_m_s = other.pace_m_s;
    mind.line = other.line;
    mind.abreast_m = other.abreast_m > -kAbreastM ? other.abreast_m - kAbreastM : kAbreastM / 2;
    return;
  }
}

void drop_dead_steps(const Beat& beat, CrowdState& state) {
  Table<uint32_t> firsts(state.minds.size());
  beat.driver.blocks(firsts.count(), Driver::kGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) firsts[k] = state.minds[k].route.count;
  });
  Table<Traversal> kept(beat.driver.scan(firsts));
  beat.driver.blocks(firsts.count(), Driver::kGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) {
      const Span<Traversal> route = state.steps[state.minds[k].route];
      std::copy(route.begin(), route.end(), kept.begin() + firsts[k]);
      state.minds[k].route.first = firsts[k];
    }
  });
  state.steps.swap(kept);
  state.steps_kept = state.steps.count();
}

/// The places on a walkway where a wanderer can be put: a lattice, so that none overlap at any density.
struct Lattice {
  static constexpr float kSpacingM = 0.42F;
  uint64_t across = 0;
  uint64_t along = 0;

  explicit Lattice(const Walkway& walkway)
      : across(1 + static_cast<uint64_t>(2 * half_width_m(walkway) / kSpacingM)),
        along(walkway.crossing ? 0 : static_cast<uint64_t>(walkway.path.length_m / kSpacingM)) {}
  uint64_t size() const { return across * along; }
};

/// By connected part: whether it is more than a scrap on which wanderers would only pace to and fro.
std::vector<bool> parts_to_wander(const Network& network) {
  constexpr double kLongEnoughM = 2000;
  std::vector<double> lengths_m;
  for (const Walkway& walkway : network.walkways) {
    const uint32_t part = network.walk_nodes[walkway.from].part;
    if (part >= lengths_m.size()) lengths_m.resize(part + 1);
    lengths_m[part] += walkway.path.length_m;
  }
  std::vector<bool> used;
  used.reserve(lengths_m.size());
  for (const double length_m : lengths_m)
    used.push_back(length_m >= std::min(kLongEnoughM, lengths_m[0] / 4));
  return used;
}

void add_wanderer(const Beat& beat, const View& view, CrowdState& state, AgentId agent, WalkwayId id,
                  uint64_t place, bool backward) {
  const Walkway& walkway = beat.network.walkways[id];
  const Lattice lattice(walkway);
  const uint64_t rank = place / lattice.across;
  const float along_m =
      (static_cast<float>(rank) + 0.5F) * walkway.path.length_m / static_cast<float>(lattice.along);
  const float left_m =
      (static_cast<float>(place % lattice.across) - static_cast<float>(lattice.across - 1) / 2) *
      Lattice::kSpacingM;
  const Traversal step = Traversal::of(id, backward);
  Mind mind = new_mind(beat, agent, agent.index);
  set_out(view, mind, step, along_travel(walkway, step, along_m));
  const float ahead_m = std::max(mind.along_m - mind.piece.to_m, -mind.piece.length_m);
  Body body = body_for(mind, state.minds.count(), place_on(mind.piece, ahead_m, backward ? -left_m : left_m));
  Goal goal = goal_on_way(view, mind, body.at, bearings_on(mind.piece, body.at), true);
  heed_crossing(view, mind, body, goal);
  body.velocity = goal.direction * goal.speed_m_s;
  if (mind.piece.kind != WalkwayKind::kVerge) body.cruise_beats = beats_to_cruise(goal, body.velocity);
  state.minds.push_back(mind);
  state.bodies.push_back(body);
}

}  // namespace

void place_wanderers(const Beat& beat, CrowdState& state, uint32_t count, AgentId first) {
  constexpr uint64_t kPurpose = purpose("wanderer's start");
  if (count == 0) return;
  const Network& network = beat.network;
  const std::vector<bool> used = parts_to_wander(network);
  const auto places_on = [&](const Walkway& walkway) {
    return used[network.walk_nodes[walkway.from].part] ? Lattice(walkway).size() : 0;
  };
  uint64_t places = 0;
  for (const Walkway& walkway : network.walkways) places += places_on(walkway);
  if (places == 0) throw InputError("--wander: the map has no walkway for people to wander on");
  if (count > places) {
    throw InputError(
        fmt::format("--wander: {} people do not fit; the map's walkways hold {}", count, places));
  }

  state.minds.reserve(state.minds.size() + count);
  state.bodies.reserve(state.bodies.size() + count);
  const View view = state.view(beat);
  uint32_t walkway = 0;
  uint64_t passed = 0;
  for (uint32_t k = 0; k < count; ++k) {  // Each takes one place from their own equal share.
    const AgentId agent(first.index + k);
    Random random(beat.settings.seed, agent.index, kPurpose);
    const uint64_t low = k * places / count;
    const uint64_t place = low + random.bits() % ((k + 1) * places / count - low);
    while (passed + places_on(network.walkways[walkway]) <= place)
      passed += places_on(network.walkways[walkway++]);
    add_wanderer(beat, view, state, agent, WalkwayId(walkway), place - passed, random.chance(0.5F));
  }
}

uint32_t make_room_for_steps(const Beat& beat, CrowdState& state, uint32_t count) {
  if (state.steps.size() > state.steps_kept + state.steps_kept / 2 + 4 * state.minds.size())
    drop_dead_steps(beat, state);
  state.steps.resize(state.steps.size() + count);
  return state.steps.count() - count;
}

void queue_leg(const Beat& beat, CrowdState& state, const StartLeg& leg) {
  const Route& route = leg.route;
  if (route.steps.empty()) {
    beat.events.started.push_back({leg.agent, beat.now});
    beat.events.arrived.push_back({leg.agent, beat.now, 0, 0});
    return;
  }
  make_room_for_steps(beat, state, 0);
  Mind mind = new_mind(beat, leg.agent, leg.traits);
  const NetworkView network = beat.network.view();
  const float start_m = safe_start_m(network, route.steps.front(), route.start_m);
  adopt_route(network, route, start_m, state, mind);
  set_out(state.view(beat), mind, route.steps.front(), start_m);

  if (state.free_minds.empty()) {
    state.free_minds.push_back(state.minds.count());
    state.minds.emplace_back();
  }
  const uint32_t slot = state.free_minds.back();
  state.free_minds.pop_back();
  state.minds[slot] = mind;
  if (leg.companion) join_group(state, slot, leg.companion);
  state.entrants.push_back({slot, {}});
}

void place_entrant(CrowdState& state, float left_m) {
  const uint32_t slot = state.entrants.back().mind;
  state.entrants.pop_back();
  const Mind& mind = state.minds[slot];
  const float within_m = std::clamp(left_m, -mind.piece.half_m, mind.piece.half_m);
  state.bodies.push_back(
      body_for(mind, slot, place_on(mind.piece, mind.along_m - mind.piece.to_m, within_m)));
}

void admit_entrants(const Beat& beat, CrowdState& state) {
  constexpr uint32_t kGrain = 256;
  if (state.entrants.empty()) return;
  state.flags.resize(state.entrants.size());
  beat.driver.each<try_door>(state.view(beat), state.entrants.count(), kGrain);
  beat.driver.compact(state.flags, state.picked);
  state.words.resize(state.picked.size());
  beat.driver.each<key_entrant>(state.view(beat), state.picked.count());
  beat.driver.sort_by_key(state.words, state.scratch);
  beat.driver.each<share_door>(state.view(beat), state.words.count(), kGrain);

  uint32_t waiting = 0;
  for (uint32_t i = 0; i < state.entrants.count(); ++i) {
    const Entrant entrant = state.entrants[i];
    if (state.flags[i] == 0) {
      state.entrants[waiting++] = entrant;
      continue;
    }
    Mind& mind = state.minds[entrant.mind];
    mind.entry.tick = beat.now;
    state.bodies.push_back(body_for(mind, entrant.mind, entrant.at));
    beat.events.started.push_back({mind.agent, beat.now});
  }
  state.entrants.resize(waiting);
}

void retire(CrowdState& state, Body& body) {
  state.totals.travelled_mm += body.travelled_mm;
  state.minds[body.mind] = {};
  state.free_minds.push_back(body.mind);
  body.mind = kNoIndex;
}

}  // namespace boulevard::crowd
