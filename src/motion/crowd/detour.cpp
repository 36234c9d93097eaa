#include "motion/crowd/detour.hpp"

#include <algorithm>

#include "motion/crowd/state.hpp"

namespace boulevard::crowd {
namespace {

constexpr uint32_t kDetourGrain = 64;

std::vector<WalkAhead> routes_of(const Driver& driver, Span<const Jam> jams, Span<const Traversal> steps) {
  std::vector<WalkAhead> walks(jams.size());
  driver.blocks(jams.size(), kDetourGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) {
      const Jam& jam = jams[k];
      walks[k].agent = jam.agent;
      walks[k].ticket = jam.slot;
      Route& route = walks[k].route;
      route.steps.assign(steps[jam.steps].begin(), steps[jam.steps].end());
      route.start_m = jam.start_m;
      route.end_m = jam.end_m;
      route.duration_s = jam.stood_s;
    }
  });
  return walks;
}

}  // namespace

void report_jammed(const Beat& beat, CrowdState& state) {
  const PhaseDriver& driver = beat.driver;
  const Count count = state.picked.count();
  state.counts.fit(count);
  driver.each<count_steps_ahead>(state.view(beat), count);
  const Count steps = driver.scan(state.counts, state.steps.size());
  driver.each<report_jam>(
      {state.view(beat), driver.append(state.jams, count), driver.append(state.jam_steps, steps)}, count,
      kDetourGrain);
  driver.later([&cpu = driver.cpu(), &state, &events = beat.events.jammed] {
    for (WalkAhead& walk : routes_of(cpu, state.jams, state.jam_steps)) events.push_back(std::move(walk));
    state.jams.clear();
    state.jam_steps.clear();
  });
}

void take_detours(const Beat& beat, CrowdState& state, Span<const WalkAhead> given) {
  std::vector<Traversal> steps;
  std::vector<Detour> detours;
  for (const WalkAhead& walk : given) {
    const Range range = {static_cast<uint32_t>(steps.size()), static_cast<uint32_t>(walk.route.steps.size())};
    detours.push_back({walk.agent, walk.ticket, range, walk.route.end_m});
    steps.insert(steps.end(), walk.route.steps.begin(), walk.route.steps.end());
  }
  const uint32_t first = add_steps(beat, state, steps);
  for (Detour& detour : detours) detour.route.first += first;
  beat.driver.each<take_detour>({state.view(beat), beat.driver.lend(detours)}, given.size(), kDetourGrain);
}

}  // namespace boulevard::crowd
