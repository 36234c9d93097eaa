#pragma once

#include "motion/junctions/deadlock.hpp"
#include "motion/junctions/held_signals.hpp"
#include "motion/junctions/level_crossing.hpp"
#include "motion/traffic/forewarn.hpp"

/// The third phase of a beat. A junction owns its conflicts and crossings, and answers every claim on them.
namespace boulevard {

/// A left turn that has found no gap for this long calls its protected phase.
inline constexpr float kCallProtectionS = 20;

BOULEVARD_PORTABLE SignalDemand detect(const TrafficView& t, const Junction& junction, const Claims& claims,
                                       const Lights& lights, bool has_people) {
  SignalDemand demand;
  for (const Claimant own : claims) {
    const uint64_t group = uint64_t{1} << own.turn.signal_group;
    const float distance_m = -own.passage.front_m;
    if (own.passage.answer == Answer::kNoRoom) continue;
    if (own.passage.claim == Claim::kComing && distance_m > 15 + 3.5F * own.vehicle.speed_m_s) continue;
    const float waited_s = t.seconds_since(maths::max(own.vehicle.stopped_since, lights.since));
    if ((lights.green & group) == 0) {
      if (!own.holds()) demand.waiting |= group;
    } else if (own.asks() && waited_s > kCallProtectionS) {
      demand.waiting |= group;
    } else if (distance_m > 0 && (waited_s < 5 || (own.goes() && t.seconds_since(own.passage.since) < 5))) {
      demand.flowing |= group;
    }
  }
  if (!has_people) return demand;
  for (const CrossingId id : junction.crossings) {
    if (t.meeting.crossings[id].waiting_since == kNoIndex) continue;
    demand.waiting |= uint64_t{1} << t.net.crossings[id].signal_group & ~lights.green;
  }
  return demand;
}

/// `held_up` are the groups that wait only for a moving vehicle to clear the junction. That can take longer
/// than their shortest green, where the turns are long and a tram or bus is slow.
BOULEVARD_PORTABLE void run_signal(const TrafficView& t, const Junction& junction, const Claims& claims,
                                   bool has_people, uint64_t held_up) {
  const Signal& signal = t.net.signals[junction.signal];
  const Span<const SignalPhase> phases = t.net.signal_phases[signal.phases];
  Lights& lights = t.lights[junction.signal];
  const bool held = run_if_held(signal, phases, lights, t.now);
  if (!held && (t.fixed_time_signals || signal.fixed)) {
    const uint64_t before = lights.green;
    run_fixed_time(signal, phases, lights, t.now);
    if (lights.green != before) lights.since = t.now;
  } else if (!held) {
    SignalDemand demand = detect(t, junction, claims, lights, has_people);
    demand.flowing |= held_up;
    run_actuated(signal, phases, demand, lights, t.now);
  }
  for (const Claimant own : claims) {
    if (own.holds()) {
      if (must_withdraw(own, lights)) own.passage.answer = Answer::kWithdraw;
    } else if (own.passage.answer == Answer::kNone && faces_red(t, own, &lights)) {
      own.passage.answer = Answer::kRed;
    }
  }
}

BOULEVARD_PORTABLE void answer_claim(const TrafficView& t, JunctionId id, const Claims& claims,
                                     const Claimant& own, const Lights* lights) {
  JunctionState& state = t.junctions[id];
  Verdict verdict = is_train(own) ? weigh_for_train(t, claims, own)
                                  : weigh_vehicles(t, t.net.junctions[id], claims, own, lights);
  if (state.has_people != 0) weigh_people(t, claims, own, verdict);
  if (verdict.answer == Answer::kPeople) call_vehicles_turn(t, state, own, lights);
  if (verdict.answer == Answer::kGo && own.turn.crossings.count > 0) state.turn_extensions = 0;
  const bool may_wait_inside = !own.holds() && !is_train(own) && own.turn.wait_m > 0 && own.passage.stores &&
                               !own.passage.chained && verdict.first_obstacle_m > own.turn.wait_m &&
                               !verdict.waits_for && own.passage.front_m > -8;
  own.passage.answer = verdict.answer != Answer::kGo && may_wait_inside ? Answer::kGoInside : verdict.answer;
  own.passage.waits_for = verdict.waits_for;
}

/// Runs for each junction that `busy_junctions` picked.
BOULEVARD_PORTABLE void grant_passages(const TrafficView& t, uint32_t k) {
  forewarn::junction(t, k);
  const JunctionId id(t.picked[k]);
  const Junction& junction = t.net.junctions[id];
  JunctionState& state = t.junctions[id];
  const Claims claims = sorted_claims(t, state);
  const bool has_people = state.has_people != 0;
  const Lights* lights = junction.signal ? &t.lights[junction.signal] : nullptr;

  uint64_t held_up = 0;
  for (const Claimant own : claims) {
    if (own.passage.answer == Answer::kTaken && !own.holds() && !own.passage.waits_for)
      held_up |= uint64_t{1} << own.turn.signal_group;
    const bool lacks_room = !own.holds() && !has_room_beyond(t, claims, own, lights);
    own.passage.answer = lacks_room ? Answer::kNoRoom : Answer::kNone;
    own.passage.near_people = false;
    own.passage.waits_for = lacks_room ? own.passage.exit : LaneId();
  }
  if (state.has_overfull != 0) make_way_for_overfull(t, claims);
  if (lights != nullptr) run_signal(t, junction, claims, has_people, held_up);
  if (has_people) set_gates(t, id, claims, lights);
  if (state.has_train != 0) close_for_trains(t, claims);
  Seniors seniors;
  for (const Claimant own : claims) {
    if (own.asks() && own.passage.answer == Answer::kNone && could_go(own))
      answer_claim(t, id, claims, own, lights);
    keep_apart(t, claims, own, seniors);
  }
  if (t.now % kDeadlockCheckTicks == 0) trace_waits(t, claims);
  if (has_people) block_slices(t, junction, claims);
  state.claim_count = 0;
  state.more_claims = kNoIndex;
  state.has_people = state.has_train = state.has_overfull = t.busy_junctions[id] = 0;
}

/// Runs for each crossing that the crowd has listed.
BOULEVARD_PORTABLE void notice_people(const TrafficView& t, uint32_t k) {
  const JunctionId id = t.net.crossings[t.picked[k]].junction;
  raise_flag(t.junctions[id].has_people);
  raise_flag(t.busy_junctions[id]);
}

}  // namespace boulevard
