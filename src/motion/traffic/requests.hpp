#pragma once

#include "motion/traffic/way_on.hpp"

/// The first vehicle in each line asks for passage, and every passage is handed to its junction.
namespace boulevard {

inline constexpr float kAnnounceS = 9;  ///< Longer than any gap that somebody waits for.
inline constexpr float kAnnounceM = 30;
/// Beyond its sight, so that a level crossing is empty by the time that a train asks for it.
inline constexpr float kTrainAnnounceS = 15;
inline constexpr float kTrainAnnounceM = 130;
inline constexpr float kAskAheadM = 8;            ///< Before the place where it would start to brake.
inline constexpr float kWrongLanePatienceS = 20;  ///< Then a driver takes whatever way on the lane offers.
inline constexpr float kWandererPatienceS = 4;    ///< With no room ahead, before trying another way.
inline constexpr float kDetourPatienceS = 75;     ///< The same for a driver with a route.
inline constexpr float kRouteWaitS = 3;  ///< How long a lost driver waits for a route before going on.
/// In either case: a bus must come back to its line or miss stops, and may be waiting for another to leave
/// one.
inline constexpr float kBusPatienceS = 180;

BOULEVARD_PORTABLE void intend(const TrafficView& t, Vehicle& vehicle, MovementId movement) {
  if (!movement || movement == vehicle.movement) return;
  vehicle.movement = movement;
  vehicle.good_lanes = lanes_for(t.net, movement, mode_of(vehicle.kind));
  vehicle.wished = 0;
}

BOULEVARD_PORTABLE void choose_movement(const TrafficView& t, uint32_t slot) {
  Vehicle& vehicle = t.vehicles[slot];
  const Journey& journey = t.journeys[slot];
  const RoadId road = t.net.lanes[vehicle.booked].road;
  if (!journey.itinerary.empty())
    intend(t, vehicle, routed_movement(t, journey, road, 0, mode_of(vehicle.kind)));
  if (vehicle.movement) return;
  const bool waits = vehicle.awaits_route && t.seconds_since(journey.asked_at) < kRouteWaitS;
  if (waits && !escape_movement(t, slot, road)) return;
  intend(t, vehicle, wandering_movement(t, slot, vehicle.booked));
}

/// Wishes for the next turn, and for those after it as far as a lane that can hold the whole vehicle.
BOULEVARD_PORTABLE void wish_passages(const TrafficView& t, uint32_t slot, LaneId lane) {
  Vehicle& vehicle = t.vehicles[slot];
  const Journey& journey = t.journeys[slot];
  MovementId movement = vehicle.movement;
  float front_m = -vehicle.to_line_m;
  while (movement && vehicle.held + vehicle.wished < kMostPassages) {
    const TurnId id = choose_turn(t, slot, lane, movement, vehicle.wished);
    if (!id) break;
    const Turn& turn = t.net.turns[id];
    const bool chained = vehicle.wished > 0;
    if (chained) t.passage(slot, vehicle.held + vehicle.wished - 1U).stores = false;
    Passage& passage = t.passage(slot, vehicle.held + vehicle.wished++);
    const RoadId road = t.net.movements[movement].to;
    passage = {id, turn.junction, lane, turn.to, road, turn.path.length_m, turn.speed_m_s, front_m, t.now};
    passage.chained = chained;
    passage.must_stop = turn.must_stop && vehicle.kind != AgentKind::kTrain;
    passage.has_first_rank = turn.rank == 0;
    passage.goes_straight = t.net.movements[movement].bearing == Bearing::kThrough;
    passage.enters_ring = t.net.roads[road].roundabout && !t.road_of(lane).roundabout;
    lane = turn.to;
    if (driving::room_cm(vehicle.traits) <= t.lanes[lane].capacity_cm) break;
    front_m -= turn.path.length_m + t.net.roads[road].path.length_m;
    movement = journey.itinerary.empty()
                   ? wandering_movement(t, slot, lane)
                   : routed_movement(t, journey, road, vehicle.wished, mode_of(vehicle.kind));
  }
  vehicle.chain_open = true;
}

/// Whether it has stood for longer than a car's driver with that patience would. Rails leave no choice.
BOULEVARD_PORTABLE bool gives_up(const TrafficView& t, uint32_t slot, float patience_s) {
  const Vehicle& vehicle = t.vehicles[slot];
  if (runs_on_rails(vehicle.kind)) return false;
  if (vehicle.kind == AgentKind::kBus) patience_s = kBusPatienceS;
  return t.seconds_since(vehicle.stopped_since) >= (t.journeys[slot].goal ? patience_s : kWandererPatienceS);
}

/// A driver who cannot get into the lane for the way on, or is long kept from it by a full street or by
/// people, takes another way.
BOULEVARD_PORTABLE void reconsider(const TrafficView& t, uint32_t slot, LaneId lane) {
  Vehicle& vehicle = t.vehicles[slot];
  if (vehicle.stopped_since == t.now || !t.is_turn_of(vehicle.agent, 2)) return;
  const RoadId road = t.net.lanes[lane].road;
  const uint32_t own_lane = 1U << (lane.index - t.net.roads[road].lanes.first);
  if ((vehicle.good_lanes & own_lane) == 0) {
    if (gives_up(t, slot, kWrongLanePatienceS))
      intend(t, vehicle, draw_movement(t, slot, road, own_lane, false));
    return;
  }
  bool blocked = false;
  for (uint32_t k = 0; k < vehicle.wished; ++k) {
    const Answer answer = t.passage(slot, vehicle.held + k).answer;
    blocked |= answer == Answer::kNoRoom ||
               (answer == Answer::kPeople && t.seconds_since(vehicle.stopped_since) > kDetourPatienceS);
  }
  if (!blocked) return;
  const Passage wish = t.passage(slot, vehicle.held);
  if (gives_up(t, slot, kDetourPatienceS) || (vehicle.ring_checks > 0 && !is_transit(vehicle.kind)))
    intend(t, vehicle, draw_movement(t, slot, road, own_lane, true));
  // Another lane of the same road may have room by now. The driver keeps the place in line.
  vehicle.wished = 0;
  wish_passages(t, slot, lane);
  for (uint32_t k = 0; k < vehicle.wished; ++k) {
    t.passage(slot, vehicle.held + k).claim = wish.claim;
    t.passage(slot, vehicle.held + k).since = wish.since;
  }
}

/// Near enough that a refusal would mean braking; at a stop sign, standing at the line.
BOULEVARD_PORTABLE bool is_time_to_ask(const TrafficView& t, const Vehicle& vehicle, const Passage& wish) {
  const float speed = vehicle.speed_m_s;
  if (vehicle.kind == AgentKind::kTrain) return vehicle.to_line_m <= driving::train_sight_m(speed);
  // Any earlier, and a fast stream would hold its conflicts through gaps that those who give way could use.
  const float ahead_m = maths::min(speed + 4, maths::max(kAskAheadM, speed * kBeatS + 1));
  const bool near = vehicle.to_line_m <= driving::stopping_m(speed, driving::kBrakeMs2) + ahead_m;
  if (std::fabs(vehicle.left_m) > 1 || (!near && (vehicle.held == 0 || speed < 1))) return false;
  if (wish.must_stop) return vehicle.to_line_m < 1.5F && speed < 1;
  // A short lane would pass one vehicle at a time, each from the junction before, unless its room is freed
  // early.
  return near || (wish.has_first_rank && t.spare_cm(vehicle.booked) < driving::room_cm(vehicle.traits));
}

/// For the first of those booked on a lane. A driver who is letting another in does not ask yet.
BOULEVARD_PORTABLE void request_passage(const TrafficView& t, uint32_t slot, bool lets_in) {
  Vehicle& vehicle = t.vehicles[slot];
  if (vehicle.arrives() || !vehicle.movement) return;
  float announce_m = vehicle.held > 0 ? 2 * kAnnounceM : kAnnounceM;
  if (vehicle.kind == AgentKind::kTrain)
    announce_m =
        kTrainAnnounceM + driving::train_sight_m(vehicle.speed_m_s) + kTrainAnnounceS * vehicle.speed_m_s;
  if (vehicle.to_line_m > maths::max(announce_m, vehicle.speed_m_s * kAnnounceS)) return;
  const LaneId lane = vehicle.passes() ? vehicle.booked : vehicle.lane;
  reconsider(t, slot, lane);
  if (vehicle.wished == 0) wish_passages(t, slot, lane);
  if (vehicle.wished == 0) return;
  const Passage& first = t.passage(slot, vehicle.held);
  if (first.claim != Claim::kComing || lets_in || !is_time_to_ask(t, vehicle, first)) return;
  for (uint32_t k = 0; k < vehicle.wished; ++k) {
    t.passage(slot, vehicle.held + k).claim = Claim::kAsking;
    t.passage(slot, vehicle.held + k).since = t.now;
  }
}

BOULEVARD_PORTABLE void hand_in_passages(const TrafficView& t, uint32_t slot) {
  const Vehicle& vehicle = t.vehicles[slot];
  for (uint32_t k = 0; k < vehicle.held + vehicle.wished; ++k) {
    Passage& passage = t.passage(slot, k);
    JunctionState& junction = t.junctions[passage.junction];
    const uint32_t place = atomic_add(junction.claim_count, 1U);
    if (place < kClaimsAtHand) {
      junction.claims[place] = t.passage_index(slot, k);
    } else {
      passage.next = atomic_exchange(junction.more_claims, t.passage_index(slot, k));
    }
    if (vehicle.kind == AgentKind::kTrain) raise_flag(junction.has_train);
    raise_flag(t.busy_junctions[passage.junction]);
  }
}

}  // namespace boulevard
