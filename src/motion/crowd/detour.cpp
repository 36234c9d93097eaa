#include "motion/crowd/detour.hpp"

#include <algorithm>

#include "motion/crowd/state.hpp"

namespace boulevard::crowd {
namespace {

constexpr uint32_t kDetourGrain = 64;

/// Its `duration_s` is the time that the walker has stood in the jam on the first step.
WalkAhead rest_of_route(const View& view, uint32_t slot) {
  const Mind& mind = view.minds[slot];
  const Span<const Traversal> steps = view.steps[mind.route];
  const Walkway& first = view.network.walkways[mind.piece.step.walkway()];
  Route route;
  route.steps.assign(steps.begin() + mind.piece.serial, steps.end());
  route.start_m = along_travel(first, mind.piece.step, maths::clamp(mind.along_m, 0.0F, first.path.length_m));
  route.end_m = along_travel(view.network.walkways[steps.back().walkway()], steps.back(), mind.end_m);
  route.duration_s = static_cast<float>(mind.jam_here_beats) * kBeatS;
  return {mind.agent, slot, std::move(route)};
}

}  // namespace

void report_jammed(const Beat& beat, CrowdState& state, Span<const uint32_t> picked) {
  const View view = state.view(beat);
  std::vector<WalkAhead>& events = beat.events.jammed;
  const size_t before = events.size();
  events.resize(before + picked.size());
  beat.driver.blocks(picked.size(), kDetourGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) events[before + k] = rest_of_route(view, view.slots[picked[k]]);
  });
}

void take_detours(const Beat& beat, CrowdState& state, Span<const WalkAhead> given) {
  Table<uint32_t> firsts(given.size());
  beat.driver.blocks(given.size(), Driver::kGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) firsts[k] = static_cast<uint32_t>(given[k].route.steps.size());
  });
  const uint32_t pool_end = make_room_for_steps(beat, state, beat.driver.scan(firsts));
  Table<Detour> detours(given.size());
  beat.driver.blocks(given.size(), kDetourGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) {
      const Route& route = given[k].route;
      const Range range = {pool_end + firsts[k], static_cast<uint32_t>(route.steps.size())};
      std::copy(route.steps.begin(), route.steps.end(), state.steps[range].begin());
      detours[k] = {given[k].agent, given[k].ticket, range, route.end_m};
    }
  });
  beat.driver.each<take_detour>(DetourView{state.view(beat), detours}, detours.count(), kDetourGrain);
}

}  // namespace boulevard::crowd
