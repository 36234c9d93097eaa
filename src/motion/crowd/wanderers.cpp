#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "motion/crowd/doors.hpp"
#include "motion/crowd/outset.hpp"
#include "motion/crowd/state.hpp"

namespace boulevard::crowd {
namespace {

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

void add_wanderer(const View& view, uint32_t slot, AgentId agent, WalkwayId id, uint64_t place,
                  bool backward) {
  const Walkway& walkway = view.network.walkways[id];
  const Lattice lattice(walkway);
  const uint64_t rank = place / lattice.across;
  const float along_m =
      (static_cast<float>(rank) + 0.5F) * walkway.path.length_m / static_cast<float>(lattice.along);
  const float left_m =
      (static_cast<float>(place % lattice.across) - static_cast<float>(lattice.across - 1) / 2) *
      Lattice::kSpacingM;
  const Traversal step = Traversal::of(id, backward);
  Mind& mind = view.minds[slot] = new_mind(view.seed, agent, agent.index);
  set_out(view, mind, step, along_travel(walkway, step, along_m));
  const float ahead_m = std::max(mind.along_m - mind.piece.to_m, -mind.piece.length_m);
  const Point at = place_on(mind.piece, ahead_m, backward ? -left_m : left_m);
  embody(view, slot,
         is_on_square(view.network, mind.piece, ahead_m, at) ? at : place_on(mind.piece, ahead_m, 0));
  view.vacant[slot] = 0;
  if (ahead_m < -mind.pace_m_s)
    view.bodies[slot].velocity = mind.piece.direction * free_pace_m_s(mind, mind.piece.kind);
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

  state.appeals.resize(network.walkways.size());
  std::transform(network.walkways.begin(), network.walkways.end(), state.appeals.begin(), appeal_of);
  const uint32_t first_slot = state.bodies.count();
  state.resize_slots(first_slot + count);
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
    state.order.push_back(keyed(kGoneKey, first_slot + k));
    add_wanderer(view, first_slot + k, agent, WalkwayId(walkway), place - passed, random.chance(0.5F));
  }
}

}  // namespace boulevard::crowd
