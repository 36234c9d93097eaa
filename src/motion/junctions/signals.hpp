#pragma once

#include "motion/junctions/junction_state.hpp"
#include "network/network.hpp"

namespace boulevard {

/// What a controller's detectors see, as bits by signal group. Vehicles with no room beyond are not seen, so
/// a green that moves nobody ends.
struct SignalDemand {
  uint64_t waiting = 0;  ///< At a red light, or for long at a green one that must give way.
  uint64_t flowing = 0;  ///< About to use a green.
};

/// Runs a fixed plan, in which every phase has its turn. Its cycles are counted from midnight.
BOULEVARD_PORTABLE void run_fixed_time(const Signal& signal, Span<const SignalPhase> phases, Lights& lights,
                                       Tick now) {
  const Tick change = phases.size() > 1 ? ticks_of(signal.amber_s + signal.clearance_s) : 0;
  Tick cycle = 0;
  for (const SignalPhase& phase : phases) cycle += ticks_of(phase.fixed_s) + change;
  Tick into = (now + cycle - ticks_of(signal.offset_s) % cycle) % cycle;
  uint32_t k = 0;
  for (; into >= ticks_of(phases[k].fixed_s) + change; ++k) into -= ticks_of(phases[k].fixed_s) + change;
  const bool green = into < ticks_of(phases[k].fixed_s);
  const bool amber = into < ticks_of(phases[k].fixed_s + signal.amber_s);
  lights.phase = static_cast<uint8_t>(k);
  lights.stage = green ? Stage::kGreen : amber ? Stage::kAmber : Stage::kClearance;
  lights.green = phases[k].green & (green ? ~uint64_t{0} : phases[(k + 1) % phases.size()].green);
  lights.ending = phases[k].green & ~lights.green;
}

/// The next phase round the cycle that somebody waits for; the present one if there is none.
BOULEVARD_PORTABLE uint32_t called_phase(Span<const SignalPhase> phases, uint32_t present, uint64_t waiting) {
  for (uint32_t step = 1; step < phases.size(); ++step) {
    const uint32_t k = (present + step) % phases.size();
    // A group that is green already calls only a phase that protects it, which holds nothing that is red now.
    const bool protects = (phases[k].green & ~phases[present].green) == 0;
    if ((phases[k].green & waiting & (protects ? ~uint64_t{0} : ~phases[present].green)) != 0) return k;
  }
  return present;
}

/// Goes on through the amber and the all-red, and says whether the next phase has now begun. A change may be
/// set to start after `now`.
BOULEVARD_PORTABLE bool finish_change(const Signal& signal, Lights& lights, Tick now) {
  const auto ends = [&](Stage stage, float seconds, Stage next) {
    if (lights.stage != stage || static_cast<int32_t>(now - lights.since - ticks_of(seconds)) < 0)
      return false;
    lights.stage = next;
    lights.since += ticks_of(seconds);
    return true;
  };
  ends(Stage::kAmber, signal.amber_s, Stage::kClearance);
  if (!ends(Stage::kClearance, signal.clearance_s, Stage::kGreen)) return false;
  lights.phase = lights.next_phase;
  return true;
}

/// Holds a green while it flows, up to its longest from when another was called, and skips phases that nobody
/// wants.
BOULEVARD_PORTABLE void run_actuated(const Signal& signal, Span<const SignalPhase> phases,
                                     SignalDemand demand, Lights& lights, Tick now) {
  if (finish_change(signal, lights, now)) lights.called_at = kNoIndex;
  if (lights.stage != Stage::kGreen) return;
  const SignalPhase& phase = phases[lights.phase];
  lights.green = phase.green;
  const uint32_t next = called_phase(phases, lights.phase, demand.waiting);
  if (next == lights.phase) {
    lights.called_at = kNoIndex;
    return;
  }
  if (lights.called_at == kNoIndex) lights.called_at = now;
  const uint64_t ending = phase.green & ~phases[next].green;
  if (now - lights.since < ticks_of(phase.shortest_s)) return;
  if ((demand.flowing & ending) != 0 && now - lights.called_at < ticks_of(phase.longest_s)) return;
  lights.next_phase = static_cast<uint8_t>(next);
  lights.stage = Stage::kAmber;
  lights.since = now;
  lights.ending = ending;
  lights.green &= ~ending;
  if (ending == 0) lights.since -= ticks_of(signal.amber_s + signal.clearance_s);
}

constexpr bool is_green(const Lights& lights, uint32_t group) { return (lights.green >> group & 1U) != 0; }

}  // namespace boulevard
