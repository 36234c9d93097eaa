#pragma once

#include "motion/junctions/signals.hpp"

/// A signal whose phase is chosen from outside. It keeps its amber and its all-red, but no shortest green.
/// Every change has its own time, so the lights do not depend on when the controller is next run.
namespace boulevard {

BOULEVARD_PORTABLE void begin_change(const Signal& signal, Span<const SignalPhase> phases, Lights& lights,
                                     Tick from) {
  lights.next_phase = lights.held;
  lights.ending = lights.green & ~phases[lights.held].green;
  lights.green &= ~lights.ending;
  lights.stage = Stage::kAmber;
  lights.since = from - (lights.ending == 0 ? ticks_of(signal.amber_s + signal.clearance_s) : 0);
}

/// A change that is under way is finished first, since the groups that it leaves green have had no amber.
BOULEVARD_PORTABLE void run_held(const Signal& signal, Span<const SignalPhase> phases, Lights& lights,
                                 Tick now) {
  if (finish_change(signal, lights, now) && lights.phase != lights.held) {
    begin_change(signal, phases, lights, lights.since);
    finish_change(signal, lights, now);
  }
  if (lights.stage == Stage::kGreen) lights.green = phases[lights.phase].green;
}

/// Whether the signal is held at that time. It lets go once `Lights::called_at` has come.
BOULEVARD_PORTABLE bool run_if_held(const Signal& signal, Span<const SignalPhase> phases, Lights& lights,
                                    Tick now) {
  if (lights.held == kNotHeld) return false;
  run_held(signal, phases, lights, now);
  if (now < lights.called_at) return true;
  lights.held = kNotHeld;
  lights.called_at = kNoIndex;
  return false;
}

/// What a controller does by itself while nobody is at its junction.
BOULEVARD_PORTABLE void catch_up(const Signal& signal, Span<const SignalPhase> phases, bool fixed,
                                 Lights& lights, Tick now) {
  if (run_if_held(signal, phases, lights, now)) return;
  if (fixed) return run_fixed_time(signal, phases, lights, now);
  run_actuated(signal, phases, {}, lights, now);
}

/// The first beat from `now` on at which both the held signal and its fixed plan show the held phase.
BOULEVARD_PORTABLE Tick rejoins_plan_at(const Signal& signal, Span<const SignalPhase> phases, Lights lights,
                                        Tick now) {
  const Tick latest = now + 3600 * kTicksPerSecond;
  for (Lights plan; now < latest; now += kTicksPerBeat) {
    run_held(signal, phases, lights, now);
    run_fixed_time(signal, phases, plan, now);
    if (lights.stage == Stage::kGreen && plan.stage == Stage::kGreen && plan.phase == lights.held) break;
  }
  return now;
}

struct SignalOrderView {
  NetworkView net;
  Span<Lights> lights;
  SignalId signal;
  uint8_t phase = kNotHeld;  ///< To hold; or to let go.
  bool all_fixed = false;
  Tick last_beat = 0;
  Tick next_beat = 0;
};

/// A phase of one element.
BOULEVARD_PORTABLE void obey_signal_order(const SignalOrderView& order, uint32_t /*unused*/) {
  const Signal& signal = order.net.signals[order.signal];
  const Span<const SignalPhase> phases = order.net.signal_phases[signal.phases];
  const bool fixed = order.all_fixed || signal.fixed;
  Lights& lights = order.lights[order.signal];
  if (order.phase == kNotHeld) {
    if (lights.held != kNotHeld && lights.called_at == kNoIndex)
      lights.called_at = fixed ? rejoins_plan_at(signal, phases, lights, order.next_beat) : order.next_beat;
    return;
  }
  catch_up(signal, phases, fixed, lights, order.last_beat);
  if (fixed && lights.held == kNotHeld) {
    // A fixed plan goes by the clock, and keeps neither of these.
    lights.next_phase = static_cast<uint8_t>((lights.phase + 1U) % phases.size());
    lights.since = order.last_beat;
  }
  lights.held = order.phase;
  lights.called_at = kNoIndex;
  if (lights.stage == Stage::kGreen && lights.phase != lights.held)
    begin_change(signal, phases, lights, order.next_beat);
}

}  // namespace boulevard
