#pragma once

#include "motion/traffic/blockage.hpp"
#include "network/edits/ways_out.hpp"

/// Chooses the next movement, and the turn by which to make it.
namespace boulevard {

constexpr bool has_lane(uint32_t lanes, uint32_t index) { return (lanes >> index & 1U) != 0; }

/// A driver who has been on a road this long, in the right lane, no longer makes way for those who came
/// later.
inline constexpr float kTiredS = 120;

/// `newcomer` is `kNoIndex` for a vehicle at the kerb.
BOULEVARD_PORTABLE bool is_tired_of(const TrafficView& t, const Vehicle& driver, uint32_t newcomer) {
  if (driver.kind == AgentKind::kTrain)
    return false;  // Its roads are long, and its stay is no sign of a jam.
  const Tick since = driver.road_since;
  if (t.seconds_since(since) < kTiredS || !has_lane(driver.good_lanes, driver.lane_index)) return false;
  return newcomer == kNoIndex || t.vehicles[newcomer].road_since > since;
}

/// How many changes it takes from a lane to the nearest of a set; positive away from the kerb.
constexpr int changes_to(uint32_t lanes, uint32_t index) {
  for (uint32_t step = 0; step < kMostLanes; ++step) {
    if (step <= index && has_lane(lanes, index - step)) return -static_cast<int>(step);
    if (has_lane(lanes, index + step)) return static_cast<int>(step);
  }
  return 0;
}

/// The lanes from which a mode can make a movement, as bits.
BOULEVARD_PORTABLE uint8_t lanes_for(const NetworkView& net, MovementId id, Modes mode) {
  const Movement& movement = net.movements[id];
  if (mode == kCar) return movement.car_lanes;
  const IdRange<LaneId> lanes = net.roads[movement.from].lanes;
  uint32_t found = 0;
  for (uint32_t index = 0; index < lanes.count; ++index) {
    for (const TurnId turn : net.lanes[lanes[index]].turns) {
      if (net.turns[turn].movement == id && (net.turns[turn].modes & mode) != 0) found |= 1U << index;
    }
  }
  return static_cast<uint8_t>(found);
}

BOULEVARD_PORTABLE MovementId movement_between(const NetworkView& net, RoadId from, RoadId to,
                                               Modes mode = kCar) {
  for (const MovementId id : net.roads[from].movements) {
    if (net.movements[id].to == to && lanes_for(net, id, mode) != 0) return id;
  }
  return {};
}

/// Whether making `next` would complete a banned sequence of two or three movements.
BOULEVARD_PORTABLE bool is_banned(const NetworkView& net, const Journey& journey, MovementId next) {
  const auto starts_ban = [&](MovementId id) { return id && net.movements[id].starts_ban; };
  if (!starts_ban(journey.last) && !starts_ban(journey.before_last)) return false;
  for (const BannedSequence& ban : net.bans) {
    const Span<const MovementId> banned = net.banned_movements[ban.movements];
    if ((ban.modes & kCar) == 0 || banned.back() != next || banned[banned.size() - 2] != journey.last)
      continue;
    if (banned.size() == 2 || banned[banned.size() - 3] == journey.before_last) return true;
  }
  return false;
}

/// The share of a road's roomiest lane that would be left with the vehicle on it; negative if it does not
/// fit.
BOULEVARD_PORTABLE float room_share(const TrafficView& t, RoadId id, const Vehicle& vehicle) {
  const Road& road = t.net.roads[id];
  const int32_t capacity_cm = driving::capacity_cm(road.path.length_m);
  int32_t least_cm = capacity_cm + 1;
  for (const LaneId lane : road.lanes) {
    if ((t.net.lanes[lane].modes & mode_of(vehicle.kind)) != 0)
      least_cm = maths::min(least_cm, t.lanes[lane].load_cm);
  }
  if (least_cm == 0) return 1;
  return static_cast<float>(capacity_cm - least_cm - driving::room_cm(vehicle.traits)) /
         static_cast<float>(capacity_cm);
}

/// Draws a way on that stays in the road's strongly connected part, from which every goal that could be
/// reached still can. It favours roads with room. Only movements from one of `lanes` count; none if there is
/// no such.
BOULEVARD_PORTABLE MovementId draw_movement(const TrafficView& t, uint32_t slot, RoadId from, uint32_t lanes,
                                            bool must_have_room) {
  const Journey& journey = t.journeys[slot];
  const Road& road = t.net.roads[from];
  constexpr uint64_t kWayOn = purpose("way on");
  Random random(journey.key, keyed(t.now, from.index), kWayOn);
  const Modes mode = mode_of(t.vehicles[slot].kind);
  const bool on_own_way = mode != kCar && road.part == kNoIndex;  // Such as a busway, which is in no part.
  const int32_t room_cm = driving::room_cm(t.vehicles[slot].traits);
  const auto is_too_short = [&](const Road& one) {
    return driving::capacity_cm(one.path.length_m) < room_cm;
  };
  MovementId chosen;
  float total = 0;
  for (const MovementId id : road.movements) {
    const Movement& movement = t.net.movements[id];
    const Road& to = t.net.roads[movement.to];
    if ((lanes_for(t.net, id, mode) & lanes) == 0) continue;
    if (!on_own_way && (to.part != road.part || to.part == kNoIndex)) continue;
    const float room = room_share(t, movement.to, t.vehicles[slot]);
    const bool last_resort = movement.bearing == Bearing::kBack || is_banned(t.net, journey, id);
    const bool dead_end = journey.goal && t.net.junctions[to.to].kind == JunctionKind::kDeadEnd;
    if (must_have_room && (room < 0 || dead_end || is_banned(t.net, journey, id))) continue;
    float weight = room < 0 ? 0.002F : 0.02F + room * room;
    if (to.local_access || to.way_class == WayClass::kService) weight *= 0.1F;
    // A long vehicle that went from one short road to the next would find nowhere to stand.
    if (is_too_short(road) && is_too_short(to)) weight *= 1.0e-4F;
    if (last_resort || dead_end) weight *= 1.0e-9F;
    total += weight;
    if (random.unit() * total < weight) chosen = id;
  }
  return chosen;
}

/// The movement that the route makes `ahead` roads after the booked one; none at its end, or with no route.
BOULEVARD_PORTABLE MovementId routed_movement(const TrafficView& t, const Journey& journey, RoadId from,
                                              uint32_t ahead, Modes mode) {
  const uint32_t step = journey.itinerary.cursor + ahead;
  if (step + 1 >= journey.itinerary.end || t.steps[step].road != from) return {};
  return movement_between(t.net, from, t.steps[step + 1].road, mode);
}

/// The way by which a driver whom an edit has cut off gets back to the rest of the city; none for any other.
BOULEVARD_PORTABLE MovementId escape_movement(const TrafficView& t, uint32_t slot, RoadId from) {
  const Journey& journey = t.journeys[slot];
  const uint32_t part = t.net.roads[from].part;
  if (part == 0 || runs_on_rails(t.vehicles[slot].kind)) return {};
  const bool is_cut_off = journey.goal ? journey.goal_in_doubt : part == kNoIndex;
  return is_cut_off ? way_out_of(t.net, from) : MovementId();
}

/// The way on from a lane with no route to follow, preferring one that needs no change of lane on a short
/// road.
BOULEVARD_PORTABLE MovementId wandering_movement(const TrafficView& t, uint32_t slot, LaneId lane) {
  const RoadId from = t.net.lanes[lane].road;
  if (const MovementId escape = escape_movement(t, slot, from)) return escape;
  const Road& road = t.net.roads[from];
  const auto changes = static_cast<uint32_t>(maths::min(road.path.length_m / (2 * kLaneChangeRoomM), 2.0F));
  const uint32_t index = lane.index - road.lanes.first;
  const uint32_t near = ((2U << (2 * changes)) - 1) << index >> changes;
  const MovementId nearby = draw_movement(t, slot, from, near, false);
  if (nearby && (road.lanes.count == 1 || t.net.movements[nearby].bearing != Bearing::kBack)) return nearby;
  return draw_movement(t, slot, from, 0xFF, false);
}

/// What a bus holds against a lane: it likes a bus lane best, and then the side that its stops are on.
BOULEVARD_PORTABLE float bus_dislike(const TrafficView& t, const Road& road, LaneId lane) {
  return ((t.net.lanes[lane].modes & kCar) != 0 ? 2.5F : 0.0F) +
         0.4F * static_cast<float>(lane.index - road.lanes.first);
}

/// Of the turns from `lane` that make `movement`, the one whose exit has room and best suits what comes next.
BOULEVARD_PORTABLE TurnId choose_turn(const TrafficView& t, uint32_t slot, LaneId lane, MovementId movement,
                                      uint32_t ahead) {
  const IdRange<TurnId> turns = t.net.lanes[lane].turns;
  const RoadId to = t.net.movements[movement].to;
  const Road& road = t.net.roads[to];
  const Journey& journey = t.journeys[slot];
  const Modes mode = mode_of(t.vehicles[slot].kind);
  uint32_t good_lanes = 0xFF;
  if (road.lanes.count > 1 && !journey.itinerary.empty()) {
    const MovementId next = routed_movement(t, journey, to, ahead + 1, mode);
    good_lanes = next ? lanes_for(t.net, next, mode) : to == journey.goal ? 1 : 0xFF;
  }
  TurnId best;
  float least = kFarM;
  for (const TurnId id : turns) {
    const Turn& turn = t.net.turns[id];
    if (turn.movement != movement || (turn.modes & mode) == 0) continue;
    if (road.lanes.count == 1) return id;
    const auto changes = static_cast<float>(changes_to(good_lanes, turn.to.index - road.lanes.first));
    const float spare_m = static_cast<float>(t.spare_cm(turn.to)) / 100;
    const bool has_time = std::fabs(changes) * kLaneChangeRoomM < maths::min(road.path.length_m, spare_m);
    const bool full = spare_m < t.vehicles[slot].traits.length_m + driving::kMinGapM;
    const float cost = std::fabs(changes) * (has_time ? 0.8F : 20.0F) + (full ? 5.0F : 0.0F) +
                       (turn.weaves ? 1.5F : 0.0F) + (is_blocked(t, id) ? 200.0F : 0.0F) -
                       spare_m / road.path.length_m + (mode == kBus ? bus_dislike(t, road, turn.to) : 0.0F);
    if (cost < least) {
      least = cost;
      best = id;
    }
  }
  return best;
}

}  // namespace boulevard
