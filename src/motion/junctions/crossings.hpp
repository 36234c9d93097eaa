#pragma once

#include "motion/junctions/right_of_way.hpp"

/// Priority between vehicles and people. Each side gets a turn once it has waited long enough.
namespace boulevard {

inline constexpr float kWalkerGapS = 5;  ///< The least time to the next vehicle at an unmarked crossing.
inline constexpr float kWalkerPatienceS = 20;  ///< Then drivers stop there as at a zebra.
inline constexpr float kDriverPatienceS = 12;  ///< With people in the way. Then people are held at the kerb:
inline constexpr float kVehiclesTurnS = 14;    ///< for so long,
inline constexpr float kPeoplesTurnS = 12;     ///< and then not again for this long.

/// A wide or crowded crossing takes longer to empty, so a turn that no vehicle has used is lengthened. But
/// not for ever, since those on it may be waiting for another crossing of the same junction.
inline constexpr uint8_t kTurnExtensions = 3;

BOULEVARD_PORTABLE const CrossingConflict* sweep_over(const TrafficView& t, const Claimant& claimant,
                                                      CrossingId id) {
  for (const CrossingConflict& sweep : t.net.crossing_conflicts[claimant.turn.crossings]) {
    if (sweep.crossing == id && claimant.rear_m() <= sweep.leave_m) return &sweep;
  }
  return nullptr;
}

BOULEVARD_PORTABLE Gate gate_for(const TrafficView& t, const Claims& claims, CrossingId id,
                                 const Lights* lights, bool vehicles_turn) {
  const Crossing& crossing = t.net.crossings[id];
  if (lights != nullptr && !is_green(*lights, crossing.signal_group)) return Gate::kHurry;
  const Tick since = t.meeting.crossings[id].waiting_since;
  const bool people_first = lights != nullptr || crossing.kind != CrossingKind::kUnmarked ||
                            (since <= t.now && t.seconds_since(since) > kWalkerPatienceS);
  for (const Claimant claimant : claims) {
    const CrossingConflict* sweep = sweep_over(t, claimant, id);
    if (sweep == nullptr || !could_go(claimant)) continue;
    if (vehicles_turn && claimant.passage.claim != Claim::kGranted) return Gate::kShut;
    // Drivers who turn give way to people, and so do those who are standing anyway.
    const bool turns_into_it =
        sweep->leave_m > claimant.passage.length_m / 2 && !claimant.passage.goes_straight;
    if (people_first || turns_into_it || claimant.vehicle.speed_m_s < driving::kCrawlMs) continue;
    if (claimant.time_to_s(sweep->enter_m) < kWalkerGapS) return Gate::kShut;
  }
  return Gate::kOpen;
}

BOULEVARD_PORTABLE void set_gates(const TrafficView& t, JunctionId id, const Claims& claims,
                                  const Lights* lights) {
  JunctionState& state = t.junctions[id];
  for (const CrossingId crossing : t.net.junctions[id].crossings) {
    CrossingState& people = t.meeting.crossings[crossing];
    if (people.listed != 0)
      people.gate = gate_for(t, claims, crossing, lights, t.now < state.vehicles_turn_until);
  }
}

/// Called for a driver who is held up by people alone.
BOULEVARD_PORTABLE void call_vehicles_turn(const TrafficView& t, JunctionState& state, const Claimant& own,
                                           const Lights* lights) {
  const Tick since = lights != nullptr ? maths::max(own.passage.since, lights->since) : own.passage.since;
  if (t.seconds_since(since) < kDriverPatienceS) return;
  if (state.vehicles_turn_until == 0 || t.now >= state.vehicles_turn_until + ticks_of(kPeoplesTurnS)) {
    state.vehicles_turn_until = t.now + ticks_of(kVehiclesTurnS);
    state.turn_extensions = kTurnExtensions;
  } else if (state.turn_extensions > 0 && t.now + ticks_of(kVehiclesTurnS / 2) >= state.vehicles_turn_until) {
    --state.turn_extensions;
    state.vehicles_turn_until += ticks_of(kVehiclesTurnS);
  }
}

/// People who are held up on a crossing by a standing vehicle wait, through it, for the lane that it is bound
/// for. None if there is no such vehicle.
BOULEVARD_PORTABLE LaneId lane_behind_people(const TrafficView& t, const Claims& claims, const Claimant& own,
                                             CrossingId id) {
  const CrossingState& people = t.meeting.crossings[id];
  if ((people.occupied & people.blocked) == 0) return {};
  for (const Claimant other : claims) {
    if (other.passage.claim != Claim::kGranted) break;
    if (other.slot != own.slot && is_stalled(t, other) && sweep_over(t, other, id) != nullptr)
      return other.passage.exit;
  }
  return {};
}

BOULEVARD_PORTABLE void weigh_people(const TrafficView& t, const Claims& claims, const Claimant& own,
                                     Verdict& verdict) {
  for (const CrossingConflict& sweep : t.net.crossing_conflicts[own.turn.crossings]) {
    if (own.holds() && sweep.enter_m < own.turn.wait_m) continue;  // It has had these since it was let in.
    const CrossingState& people = t.meeting.crossings[sweep.crossing];
    if (people.listed == 0) continue;
    if ((people.occupied & sweep.slices) != 0 ||
        (people.gate == Gate::kOpen && people.waiting_since != kNoIndex)) {
      verdict.refuse(Answer::kPeople, sweep.enter_m);
      if (!verdict.waits_for) verdict.waits_for = lane_behind_people(t, claims, own, sweep.crossing);
    }
  }
}

BOULEVARD_PORTABLE void block_slices(const TrafficView& t, const Junction& junction, const Claims& claims) {
  for (const CrossingId crossing : junction.crossings) t.meeting.crossings[crossing].blocked = 0;
  for (const Claimant claimant : claims) {
    if (!claimant.goes() && !claimant.waits_inside()) continue;
    for (const CrossingConflict& sweep : t.net.crossing_conflicts[claimant.turn.crossings]) {
      if (claimant.rear_m() > sweep.leave_m || (!claimant.goes() && sweep.enter_m >= claimant.turn.wait_m))
        continue;
      CrossingState& people = t.meeting.crossings[sweep.crossing];
      // One that has only just reached the crossing is not yet in people's way, so they would pass in front.
      // A bus, tram or train is too long to walk round.
      const bool stands_on_it = claimant.vehicle.speed_m_s < 0.1F &&
                                claimant.passage.front_m > (sweep.enter_m + sweep.leave_m) / 2 &&
                                !is_transit(claimant.vehicle.kind);
      people.passable =
          (people.passable & ~sweep.slices) | (stands_on_it ? sweep.slices & ~people.blocked : 0);
      people.blocked |= sweep.slices;
      claimant.passage.near_people |=
          people.listed != 0 && sweep.enter_m - claimant.passage.front_m < claimant.vehicle.speed_m_s;
    }
  }
}

}  // namespace boulevard
