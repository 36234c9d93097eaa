#include <algorithm>

#include "motion/junctions/signals.hpp"
#include "motion/onlooker.hpp"
#include "motion/traffic/halts.hpp"
#include "motion/traffic/pose.hpp"
#include "motion/traffic/traffic_state.hpp"

namespace boulevard {
namespace {

constexpr float kIndicateWithinM = 35;
constexpr float kBrakeLampMs2 = 0.7F;  ///< More than lifting the foot gives.
constexpr float kCloseBehindM = 7;

TrafficView view_to_read(const TrafficState& state, const Network& network, Tick now) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): nothing in this file writes
  return const_cast<TrafficState&>(state).view(network.view(), now);
}

Lamps kerb_indicator(const TrafficView& t) {
  return t.net.driving_side == Side::kRight ? kRightIndicator : kLeftIndicator;
}

Lamps indicator_for(const TrafficView& t, MovementId id) {
  const Movement& movement = t.net.movements[id];
  const Road& from = t.net.roads[movement.from];
  if (t.net.roads[movement.to].roundabout) return 0;
  if (from.roundabout) return kerb_indicator(t);
  if (movement.bearing == Bearing::kBack) return kerb_indicator(t) ^ (kLeftIndicator | kRightIndicator);
  if (movement.bearing == Bearing::kThrough || t.net.junctions[from.to].arms.count < 3) return 0;
  return movement.bearing == Bearing::kLeft ? kLeftIndicator : kRightIndicator;
}

Lamps indicator_of(const TrafficView& t, uint32_t slot) {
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

Figure vehicle_figure(const TrafficView& t, uint32_t slot, uint32_t section = 0) {
  const float since_beat_s = static_cast<float>((t.now + kTicksPerBeat - 1) % kTicksPerBeat + 1) * kTickS;
  const Pose pose = vehicle_pose(t, slot, since_beat_s, section);
  const float gain_m_s2 = (pose.speed_m_s - t.vehicles[slot].speed_m_s) / since_beat_s;
  const bool brakes =
      gain_m_s2 < -kBrakeLampMs2 || (pose.speed_m_s < driving::kStandingMs && gain_m_s2 < 0.2F);
  return {pose, static_cast<Lamps>(indicator_of(t, slot) | (brakes ? kBrakeLamps : 0))};
}

/// A tram or train is seen if any road under it is.
void see_sections(const TrafficView& t, uint32_t slot, const Sight& sight, Seen& seen) {
  const Vehicle& vehicle = t.vehicles[slot];
  Sight::Reach reach = sight.roads[vehicle.road];
  for (uint32_t k = 0; k < vehicle.entered; ++k)
    reach = std::max(reach, sight.roads[t.net.lanes[t.passage(slot, k).from].road]);
  for (uint32_t section = 0; section < section_count(vehicle) && reach != Sight::kHidden; ++section) {
    const Figure figure = vehicle_figure(t, slot, section);
    const Pose& pose = figure.pose;
    if (reach == Sight::kNear) {
      seen.figures.push_back(figure);
    } else {
      seen.specks.push_back({pose.centre, pose.heading * pose.speed_m_s, pose.z_m, pose.kind});
    }
  }
}

Wait wait_for(Answer answer) {
  if (answer == Answer::kRed || answer == Answer::kWithdraw) return Wait::kRedLight;
  if (answer == Answer::kNoRoom) return Wait::kNoRoomBeyond;
  if (answer == Answer::kGiveWay || answer == Answer::kGoInside) return Wait::kGivesWay;
  if (answer == Answer::kTaken) return Wait::kJunctionTaken;
  return answer == Answer::kPeople ? Wait::kPeople : Wait::kNone;
}

/// For a slow vehicle with nobody close ahead.
Wait own_wait(const TrafficView& t, uint32_t slot) {
  const Vehicle& vehicle = t.vehicles[slot];
  if (vehicle.ring_checks > 0) return Wait::kDeadlock;
  for (uint32_t k = 0; k < vehicle.held + vehicle.wished; ++k) {
    const Passage& passage = t.passage(slot, k);
    if (passage.landed) continue;
    const Turn& turn = t.net.turns[passage.turn];
    const Wait wait = wait_for(passage.answer);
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

void explain_wait(const TrafficView& t, uint32_t slot, Doings& doings) {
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

Route roads_ahead(const TrafficView& t, uint32_t slot) {
  const Vehicle& vehicle = t.vehicles[slot];
  const Journey& journey = t.journeys[slot];
  Route route{{Traversal::of(vehicle.road)}, vehicle.along_m + t.following.moved_m[slot]};
  const auto add = [&](RoadId road) { route.steps.push_back(Traversal::of(road)); };
  for (uint32_t k = vehicle.entered; k < vehicle.held; ++k) add(t.net.lanes[t.passage(slot, k).exit].road);
  for (uint32_t k = journey.itinerary.cursor + 1; k < journey.itinerary.end; ++k) add(t.steps[k].road);
  if (journey.itinerary.empty() && vehicle.movement) add(t.net.movements[vehicle.movement].to);
  route.end_m =
      journey.itinerary.empty() ? t.net.roads[route.steps.back().road()].path.length_m : journey.end_m;
  return route;
}

}  // namespace

void Onlooker::see_vehicles(const Sight& sight, Seen& seen) const {
  const TrafficView t = view_to_read(traffic_, network_, now_);
  for (const uint64_t word : t.order) {
    const uint32_t slot = index_of(word);
    const Vehicle& vehicle = t.vehicles[slot];
    const Sight::Reach reach = sight.roads[vehicle.road];
    if (runs_on_rails(vehicle.kind)) {
      see_sections(t, slot, sight, seen);
      continue;
    }
    if (reach == Sight::kNear) seen.figures.push_back(vehicle_figure(t, slot));
    if (reach != Sight::kFar) continue;
    const PathSample middle = path_point(t, slot, t.following.moved_m[slot] - vehicle.traits.length_m / 2, 0);
    seen.specks.push_back(
        {middle.at, middle.direction * t.following.speed_m_s[slot], middle.z_m, vehicle.kind});
  }
}

std::optional<Doings> Onlooker::vehicle_doings(AgentId agent) const {
  TrafficView t = view_to_read(traffic_, network_, now_);
  t.meeting.verges = verges_;
  const uint64_t* word = std::find_if(t.order.begin(), t.order.end(), [&](uint64_t each) {
    return t.vehicles[index_of(each)].agent == agent;
  });
  if (word == t.order.end()) return std::nullopt;
  const uint32_t slot = index_of(*word);
  Doings doings{vehicle_figure(t, slot), roads_ahead(t, slot), static_cast<bool>(t.journeys[slot].goal)};
  explain_wait(t, slot, doings);
  return doings;
}

uint32_t Onlooker::vehicles() const { return traffic_.order.count(); }

Table<RoadCensus> Onlooker::census() const {
  const TrafficView t = view_to_read(traffic_, network_, now_);
  Table<RoadCensus> roads(network_.roads.size());
  for (const uint64_t word : t.order) {
    const float speed_m_s = t.following.speed_m_s[index_of(word)];
    RoadCensus& road = roads[t.vehicles[index_of(word)].road];
    ++road.vehicles;
    road.standing += speed_m_s < driving::kStandingMs ? 1 : 0;
    road.summed_m_s += speed_m_s;
  }
  return roads;
}

Lights Onlooker::lights(SignalId id) const {
  const Signal& signal = network_.signals[id];
  const Tick beat = now_ == settings_.start ? now_ : (now_ - 1) / kTicksPerBeat * kTicksPerBeat;
  Lights lights = traffic_.lights[id];
  if (settings_.fixed_time_signals || signal.fixed) {
    run_fixed_time(signal, network_.signal_phases[signal.phases], lights, beat);
  } else {
    run_actuated(signal, network_.signal_phases[signal.phases], {}, lights, beat);
  }
  return lights;
}

}  // namespace boulevard
