#pragma once

#include "motion/junctions/signals.hpp"
#include "motion/onlooker.hpp"
#include "motion/traffic/halts.hpp"
#include "motion/traffic/pose.hpp"

/// The phases by which vehicles are seen between two ticks. Each is by rank, and changes nothing.
namespace boulevard {

inline constexpr float kIndicateWithinM = 35;
inline constexpr float kBrakeLampMs2 = 0.7F;  ///< More than lifting the foot gives.
inline constexpr float kCloseBehindM = 7;

BOULEVARD_PORTABLE Lamps kerb_indicator(const TrafficView& t) {
  return t.net.driving_side == Side::kRight ? kRightIndicator : kLeftIndicator;
}

BOULEVARD_PORTABLE Lamps indicator_for(const TrafficView& t, MovementId id) {
  const Movement& movement = t.net.movements[id];
  const Road& from = t.net.roads[movement.from];
  if (t.net.roads[movement.to].roundabout) return 0;
  if (from.roundabout) return kerb_indicator(t);
  if (movement.bearing == Bearing::kBack) return kerb_indicator(t) ^ (kLeftIndicator | kRightIndicator);
  if (movement.bearing == Bearing::kThrough || t.net.junctions[from.to].arms.count < 3) return 0;
  return movement.bearing == Bearing::kLeft ? kLeftIndicator : kRightIndicator;
}

BOULEVARD_PORTABLE Lamps indicator_of(const TrafficView& t, uint32_t slot) {
  const Vehicle& vehicle = t.vehicles[slot];
  if (runs_on_rails(vehicle.kind)) return 0;
  if (const Journey& journey = t.journeys[slot]; journey.manoeuvres()) {
    const bool on_left = journey.berth.left_m > t.net.lanes[vehicle.lane].left_m;
    const bool turns_away = journey.pulls_out() && journey.berth.kind == BerthKind::kAlongside;
    return on_left != turns_away ? kLeftIndicator : kRightIndicator;
  }
  if (std::fabs(vehicle.left_m) > 0.6F && !bus_pulls_in(vehicle))
    return vehicle.left_m < 0 ? kLeftIndicator : kRightIndicator;
  for (uint32_t k = 0; k < vehicle.held; ++k) {
    const Passage& passage = t.passage(slot, k);
    if (!passage.landed) return indicator_for(t, t.net.turns[passage.turn].movement);
  }
  if (vehicle.to_goal_m < kIndicateWithinM) return vehicle.leaves_at_speed ? 0 : kerb_indicator(t);
  return vehicle.movement && vehicle.to_line_m < kIndicateWithinM ? indicator_for(t, vehicle.movement) : 0;
}

BOULEVARD_PORTABLE Figure vehicle_figure(const TrafficView& t, uint32_t slot, uint32_t section = 0) {
  const float since_beat_s = seconds_since_beat(t.now);
  const Pose pose = vehicle_pose(t, slot, since_beat_s, section);
  const float gain_m_s2 = (pose.speed_m_s - t.vehicles[slot].speed_m_s) / since_beat_s;
  const bool brakes =
      gain_m_s2 < -kBrakeLampMs2 || (pose.speed_m_s < driving::kStandingMs && gain_m_s2 < 0.2F);
  return {pose, static_cast<Lamps>(indicator_of(t, slot) | (brakes ? kBrakeLamps : 0))};
}

/// A bus, tram or train is seen if any road under it is. They are few, so each is a figure from any distance.
BOULEVARD_PORTABLE void see_sections(const TrafficView& t, uint32_t slot, const Sight& sight,
                                     const SeenView& seen) {
  const Vehicle& vehicle = t.vehicles[slot];
  Sight::Reach reach = sight.roads[vehicle.road];
  for (uint32_t k = 0; k < vehicle.entered; ++k)
    reach = maths::max(reach, sight.roads[t.net.lanes[t.passage(slot, k).from].road]);
  for (uint32_t section = 0; section < section_count(vehicle) && reach != Sight::kHidden; ++section)
    seen.figures.add(vehicle_figure(t, slot, section));
}

BOULEVARD_PORTABLE Wait wait_behind(Answer answer) {
  if (answer == Answer::kRed || answer == Answer::kWithdraw) return Wait::kRedLight;
  if (answer == Answer::kNoRoom) return Wait::kNoRoomBeyond;
  if (answer == Answer::kGiveWay || answer == Answer::kGoInside) return Wait::kGivesWay;
  if (answer == Answer::kTaken) return Wait::kJunctionTaken;
  return answer == Answer::kPeople ? Wait::kPeople : Wait::kNone;
}

/// For a slow vehicle with nobody close ahead.
BOULEVARD_PORTABLE Wait own_wait(const TrafficView& t, uint32_t slot) {
  const Vehicle& vehicle = t.vehicles[slot];
  if (vehicle.ring_checks > 0) return Wait::kDeadlock;
  for (uint32_t k = 0; k < vehicle.held + vehicle.wished; ++k) {
    const Passage& passage = t.passage(slot, k);
    if (passage.landed) continue;
    const Turn& turn = t.net.turns[passage.turn];
    const Wait wait = wait_behind(passage.answer);
    const bool red = passage.answer == Answer::kNoRoom && k >= vehicle.held &&
                     t.net.junctions[turn.junction].signal &&
                     !is_green(t.lights[t.net.junctions[turn.junction].signal], turn.signal_group);
    if (wait != Wait::kNone) return red ? Wait::kRedLight : wait;
    if (turn.must_stop && passage.claim == Claim::kComing) return Wait::kStopSign;
    if (k < vehicle.held && passage.hold_m < kCloseBehindM) return Wait::kJunctionTaken;
    if (passage.claim == Claim::kAsking) return Wait::kNone;  // What held it has just gone.
  }
  if (t.meeting.verges[t.net.roads[vehicle.road].street].in_the_way != 0) return Wait::kPeople;
  if (!vehicle.passes() && (vehicle.good_lanes >> vehicle.lane_index & 1U) == 0) return Wait::kLaneChange;
  return t.following.speed_m_s[slot] < 0.1F && !vehicle.arrives() ? Wait::kTraffic : Wait::kNone;
}

/// `Doings`, but for the steps of the route.
struct VehicleGlimpse {
  Figure figure;
  float start_m = 0;
  float end_m = 0;
  bool has_goal = false;
  Wait wait = Wait::kNone;
  uint32_t queued_ahead = 0;
  float waited_s = 0;
};

BOULEVARD_PORTABLE void explain_wait(const TrafficView& t, uint32_t slot, VehicleGlimpse& doings) {
  constexpr uint32_t kLongestQueue = 200;  // A ring has no head.
  if (t.following.speed_m_s[slot] > driving::kCrawlMs) return;
  if (t.following.speed_m_s[slot] < driving::kStandingMs) {
    doings.waited_s = t.seconds_since(t.vehicles[slot].stopped_since);
  }
  for (; doings.queued_ahead < kLongestQueue; ++doings.queued_ahead) {
    const auto leader = static_cast<uint32_t>(t.following.leader[slot]);
    const float gap_m = t.following.gap_m[slot];
    if (leader == slot || gap_m > kCloseBehindM || t.following.stop_m[slot] < gap_m - 1) break;
    if (t.following.speed_m_s[leader] > driving::kCrawlMs) break;
    slot = leader;
  }
  doings.wait = own_wait(t, slot);
  if (doings.wait == Wait::kNone && doings.queued_ahead > 0) doings.wait = Wait::kTraffic;
}

struct VehicleSightView {
  TrafficView traffic;
  Sight sight;
  SeenView seen;
};

BOULEVARD_PORTABLE void see_vehicle(const VehicleSightView& view, uint32_t rank) {
  const TrafficView& t = view.traffic;
  const uint32_t slot = index_of(t.order[rank]);
  const Vehicle& vehicle = t.vehicles[slot];
  if (is_transit(vehicle.kind)) return see_sections(t, slot, view.sight, view.seen);
  const Sight::Reach reach = view.sight.roads[vehicle.road];
  if (reach == Sight::kNear) view.seen.figures.add(vehicle_figure(t, slot));
  if (reach != Sight::kFar) return;
  const PathSample middle = path_point(t, slot, t.following.moved_m[slot] - vehicle.traits.length_m / 2, 0);
  view.seen.specks.add({middle.at, middle.direction * t.following.speed_m_s[slot], middle.z_m, vehicle.kind});
}

struct VehicleGlimpseView {
  TrafficView traffic;
  AgentId agent;
  Collector<VehicleGlimpse> glimpses;
  Collector<Traversal> steps;
};

BOULEVARD_PORTABLE void glimpse_vehicle(const VehicleGlimpseView& view, uint32_t rank) {
  const TrafficView& t = view.traffic;
  const uint32_t slot = index_of(t.order[rank]);
  const Vehicle& vehicle = t.vehicles[slot];
  if (!(vehicle.agent == view.agent)) return;
  const Journey& journey = t.journeys[slot];
  RoadId last;
  const auto add = [&](RoadId road) { view.steps.add(Traversal::of(last = road)); };
  add(vehicle.road);
  for (uint32_t k = vehicle.entered; k < vehicle.held; ++k) add(t.net.lanes[t.passage(slot, k).exit].road);
  for (uint32_t k = journey.itinerary.cursor + 1; k < journey.itinerary.end; ++k) add(t.steps[k].road);
  if (journey.itinerary.empty() && vehicle.movement) add(t.net.movements[vehicle.movement].to);
  VehicleGlimpse glimpse = {vehicle_figure(t, slot), vehicle.along_m + t.following.moved_m[slot],
                            journey.itinerary.empty() ? t.net.roads[last].path.length_m : journey.end_m,
                            static_cast<bool>(journey.goal)};
  explain_wait(t, slot, glimpse);
  view.glimpses.add(glimpse);
}

struct SpeedOnRoad {
  RoadId road;
  float speed_m_s = 0;
};

struct CensusView {
  TrafficView traffic;
  Span<SpeedOnRoad> speeds;
};

BOULEVARD_PORTABLE void note_speed(const CensusView& view, uint32_t rank) {
  const uint32_t slot = index_of(view.traffic.order[rank]);
  view.speeds[rank] = {view.traffic.vehicles[slot].road, view.traffic.following.speed_m_s[slot]};
}

}  // namespace boulevard
