#include "measure/near_miss_finder.hpp"

#include <algorithm>

#include "measure/crossed_street.hpp"
#include "network/geometry/polyline.hpp"
#include "network/geometry/profile.hpp"

namespace boulevard {
namespace {

constexpr float kUnderWayMs = 1;  ///< A slower vehicle is creeping up in a queue, and endangers nobody.
// A time to collision is to the other's body. A conflict begins earlier, where drivers stop to give way.
constexpr float kHalfVehicleM = 0.9F;
constexpr float kHalfPersonM = 0.25F;
constexpr float kNeverS = 1e6F;

/// When a body that keeps its speed is on a stretch.
struct Occupancy {
  float from_s = 0;
  float to_s = 0;
};

Occupancy occupancy_of(float front_m, float length_m, float speed_m_s, float enter_m, float leave_m) {
  const auto reaches = [&](float ahead_m) {
    return speed_m_s > 0.01F ? ahead_m / speed_m_s : (ahead_m > 0 ? kNeverS : -kNeverS);
  };
  return {reaches(enter_m - front_m), reaches(leave_m - front_m + length_m)};
}

/// Conflicts are sized for the longest vehicles.
Conflict conflict_for(const Conflict& conflict, float length_m) {
  return length_m > kLargestVan.length_m ? conflict : conflict.between_short_bodies();
}

/// A walker's place and speed along a crossing, which is straight.
struct Across {
  float at_m = 0;
  float speed_m_s = 0;
};

Across across_of(const Network& network, const WalkerSighting& walker) {
  const auto line = network.line(network.walkways[network.crossings[walker.crossing].walkway].path);
  const Vec2f direction = unit(line.back().at - line.front().at);
  return {dot(walker.at - line.front().at, direction), dot(walker.velocity, direction)};
}

}  // namespace

void NearMissFinder::Trail::mark(Tick now, uint32_t used, float its_m_s) {
  const uint32_t idle_beats = maths::min((now - latest) / kTicksPerBeat, kTrailBeats);
  for (uint32_t k = 0; k < idle_beats; ++k) slices[place_of(now + (kTrailBeats - k) * kTicksPerBeat)] = 0;
  const uint32_t place = place_of(now);
  speed_m_s[place] = slices[place] == 0 ? its_m_s : maths::max(speed_m_s[place], its_m_s);
  slices[place] |= used;
  latest = now;
}

uint32_t NearMissFinder::Trail::beats_since(Tick now, uint32_t wanted) const {
  for (uint32_t k = (now - latest) / kTicksPerBeat; k < kTrailBeats; ++k) {
    if ((slices[place_of(now + (kTrailBeats - k) * kTicksPerBeat)] & wanted) != 0) return k;
  }
  return kNoIndex;
}

NearMissFinder::NearMissFinder(const Network& network)
    : network_(&network),
      visits_(network.conflicts.size()),
      cruxes_(network.conflicts.size()),
      on_turn_(network.turns.size()),
      on_crossing_(network.crossings.size()),
      people_trails_(network.crossings.size()),
      vehicle_trails_(network.crossings.size()) {}

const std::vector<NearMiss>& NearMissFinder::observe(const Events& events, Tick now) {
  now_ = now;
  found_.clear();
  const auto places = static_cast<uint32_t>(2 * events.vehicle_sightings.size());
  const auto has_turn = [&](uint32_t k) { return bool{events.vehicle_sightings[k / 2].turns[k % 2].turn}; };
  next_on_turn_.resize(places);
  for (uint32_t k = 0; k < places; ++k) {
    if (!has_turn(k)) continue;
    const Passer own = passer(events, k);
    next_on_turn_[k] = on_turn_[own.place.turn].push(now, k);
    if (own.place.front_m > 0) note_vehicle(own);
  }
  next_on_crossing_.clear();
  for (const WalkerSighting& walker : events.walker_sightings) note_walker(walker);

  for (const VehicleSighting& vehicle : events.vehicle_sightings) judge_following(vehicle);
  for (uint32_t k = 0; k < places; ++k) {
    if (!has_turn(k)) continue;
    const Passer own = passer(events, k);
    if (own.vehicle.speed_m_s < kUnderWayMs || -own.place.front_m > own.vehicle.speed_m_s * kNearMissTtcS)
      continue;
    for (uint32_t c = 0; c < own.turn.conflicts.count; ++c)
      judge_conflict(events, own, own.turn.conflicts.first + c);
    for (const CrossingConflict& sweep : network_->crossing_conflicts[own.turn.crossings])
      judge_crossing(events, own, sweep);
  }
  for (const WalkerSighting& walker : events.walker_sightings) judge_walker(walker);

  for (const Alarm& alarm : alarms_) {
    if (alarm.renewed != now) found_.push_back(alarm.miss);
  }
  std::erase_if(alarms_, [now](const Alarm& alarm) { return alarm.renewed != now; });
  return found_;
}

std::vector<NearMiss> NearMissFinder::unfinished() const {
  std::vector<NearMiss> misses;
  misses.reserve(alarms_.size());
  for (const Alarm& alarm : alarms_) misses.push_back(alarm.miss);
  return misses;
}

NearMissFinder::Passer NearMissFinder::passer(const Events& events, uint32_t index) const {
  const VehicleSighting& vehicle = events.vehicle_sightings[index / 2];
  return {vehicle, vehicle.turns[index % 2], network_->turns[vehicle.turns[index % 2].turn]};
}

void NearMissFinder::note_vehicle(const Passer& own) {
  const float speed_m_s = own.vehicle.speed_m_s;
  for (uint32_t k = own.turn.conflicts.first; k < own.turn.conflicts.first + own.turn.conflicts.count; ++k) {
    if (network_->conflicts[k].kind != ConflictKind::kCross) continue;
    const Conflict conflict = conflict_for(network_->conflicts[k], own.vehicle.length_m);
    if (!own.covers(conflict.enter_m, conflict.leave_m)) continue;
    const float clears_in_s = (conflict.leave_m - own.rear_m()) / maths::max(speed_m_s, 0.01F);
    const double cleared_s = seconds_of(now_) + maths::min(clears_in_s, kBeatS);
    if (cleared_s > visits_[k].cleared_s) visits_[k] = {cleared_s, own.vehicle.agent};
  }
  if (speed_m_s < kUnderWayMs) return;
  for (const CrossingConflict& sweep : network_->crossing_conflicts[own.turn.crossings]) {
    if (own.covers(sweep.enter_m, sweep.leave_m))
      vehicle_trails_[sweep.crossing].mark(now_, sweep.slices, speed_m_s);
  }
}

void NearMissFinder::note_walker(const WalkerSighting& walker) {
  next_on_crossing_.push_back(on_crossing_[walker.crossing].push(now_, next_on_crossing_.count()));
  const float at_m = across_of(*network_, walker).at_m;
  const uint32_t slices = slices_between(network_->crossings[walker.crossing], at_m, at_m);
  if (slices != 0) people_trails_[walker.crossing].mark(now_, slices, 0);
}

void NearMissFinder::judge_following(const VehicleSighting& vehicle) {
  const float closing_m_s = vehicle.speed_m_s - vehicle.leader_m_s;
  if (!vehicle.leader || closing_m_s < kUnderWayMs || vehicle.gap_m <= 0 ||
      vehicle.gap_m >= closing_m_s * kNearMissTtcS)
    return;
  const Road& road = network_->roads[vehicle.road];
  raise_alarm(vehicle.agent, vehicle.leader,
              {now_, sample(network_->line(road.path), vehicle.along_m).at, road.street,
               vehicle.gap_m / closing_m_s, vehicle.speed_m_s});
}

void NearMissFinder::judge_conflict(const Events& events, const Passer& own, uint32_t index) {
  if (network_->conflicts[index].kind != ConflictKind::kCross) return;
  const VehicleSighting& vehicle = own.vehicle;
  const Conflict conflict = conflict_for(network_->conflicts[index], vehicle.length_m);
  const Occupancy mine = occupancy_of(own.place.front_m, vehicle.length_m, vehicle.speed_m_s,
                                      conflict.enter_m, conflict.leave_m);
  if (mine.from_s >= kNearMissTtcS) return;
  const Crux& crux = crux_of(own, index);
  if (crux.paths == Crux::kApart) return;
  judge_course(events, own, conflict.other, crux);
  if (mine.from_s > 0 || mine.from_s < -2 * kBeatS) return;
  const Range theirs = network_->turns[conflict.other].conflicts;
  for (uint32_t k = theirs.first; k < theirs.first + theirs.count; ++k) {
    if (network_->conflicts[k].other != own.place.turn || visits_[k].agent == vehicle.agent) continue;
    const double after_s = maths::max(0.0, seconds_of(now_) + mine.from_s - visits_[k].cleared_s);
    if (after_s < kNearMissPetS && is_first_time(vehicle.agent, 2 * index)) {
      found_.push_back(
          miss_on(own, conflict.enter_m, Closeness::kPostEncroachment, static_cast<float>(after_s)));
    }
  }
}

void NearMissFinder::judge_course(const Events& events, const Passer& own, TurnId other_turn,
                                  const Crux& crux) {
  const auto occupancy = [](const Passer& one, float along_m) {
    return occupancy_of(one.place.front_m, one.vehicle.length_m, one.vehicle.speed_m_s,
                        along_m - kHalfVehicleM, along_m + kHalfVehicleM);
  };
  const float due_s = occupancy(own, crux.along_m).from_s;
  if (due_s <= 0 || due_s >= kNearMissTtcS) return;
  for (uint32_t k = on_turn_[other_turn].at(now_); k != kNoIndex; k = next_on_turn_[k]) {
    const Passer other = passer(events, k);
    const Occupancy theirs = occupancy(other, crux.other_along_m);
    if (other.vehicle.agent == own.vehicle.agent || theirs.from_s > due_s || theirs.to_s < due_s) continue;
    raise_alarm(own.vehicle.agent, other.vehicle.agent,
                miss_on(own, crux.along_m, Closeness::kTimeToCollision, due_s));
  }
}

void NearMissFinder::judge_crossing(const Events& events, const Passer& own, const CrossingConflict& sweep) {
  const VehicleSighting& vehicle = own.vehicle;
  const Occupancy mine =
      occupancy_of(own.place.front_m, vehicle.length_m, vehicle.speed_m_s, sweep.enter_m, sweep.leave_m);
  if (mine.from_s >= kNearMissTtcS || mine.to_s < 0) return;
  judge_approach(events, own, sweep);
  if (mine.from_s > 0 || mine.from_s < -2 * kBeatS) return;
  const uint32_t beats = people_trails_[sweep.crossing].beats_since(now_, sweep.slices);
  if (beats == kNoIndex || !is_first_time(vehicle.agent, 2 * sweep.crossing.index + 1)) return;
  const float after_s = maths::max(0.0F, static_cast<float>(beats) * kBeatS + mine.from_s - kBeatS / 2);
  found_.push_back(miss_on(own, sweep.enter_m, Closeness::kPostEncroachment, after_s));
  found_.back().with_person = true;
}

void NearMissFinder::judge_approach(const Events& events, const Passer& own, const CrossingConflict& sweep) {
  for (uint32_t k = on_crossing_[sweep.crossing].at(now_); k != kNoIndex; k = next_on_crossing_[k]) {
    const WalkerSighting& walker = events.walker_sightings[k];
    const PathSample edge = sample(network_->line(own.turn.path), sweep.enter_m);
    const float body_m =
        sweep.enter_m + maths::max(0.0F, dot(walker.at - edge.at, edge.direction) - kHalfPersonM);
    const float due_s = (body_m - own.place.front_m) / own.vehicle.speed_m_s;
    if (due_s <= 0 || due_s >= kNearMissTtcS) continue;
    const Across across = across_of(*network_, walker);
    const float then_m = across.at_m + across.speed_m_s * due_s;
    if ((slices_between(network_->crossings[sweep.crossing], then_m, then_m) & sweep.slices) == 0) continue;
    NearMiss miss = miss_on(own, body_m, Closeness::kTimeToCollision, due_s);
    miss.with_person = true;
    raise_alarm(own.vehicle.agent, {}, miss);
  }
}

void NearMissFinder::judge_walker(const WalkerSighting& walker) {
  const Crossing& crossing = network_->crossings[walker.crossing];
  const float at_m = across_of(*network_, walker).at_m;
  const Trail& trail = vehicle_trails_[walker.crossing];
  const uint32_t beats = trail.beats_since(now_, slices_between(crossing, at_m, at_m));
  if (beats == kNoIndex || !is_first_time(walker.agent, 2 * walker.crossing.index + 1)) return;
  found_.push_back({now_, walker.at, street_crossed_by(*network_, walker.crossing),
                    static_cast<float>(beats) * kBeatS,
                    trail.speed_m_s[Trail::place_of(now_ + (kTrailBeats - beats) * kTicksPerBeat)],
                    Closeness::kPostEncroachment, true});
}

/// Turns that only run side by side or head on are in conflict too, but do not encroach on each other.
const NearMissFinder::Crux& NearMissFinder::crux_of(const Passer& own, uint32_t index) {
  Crux& crux = cruxes_[index];
  if (crux.paths != Crux::kUnknown) return crux;
  crux.paths = Crux::kApart;
  const Turn& other = network_->turns[network_->conflicts[index].other];
  if (other.from == own.turn.from || other.to == own.turn.to) return crux;
  if (const auto meet =
          first_meet(polyline_of(network_->line(own.turn.path)), polyline_of(network_->line(other.path))))
    crux = {Crux::kCrossing, static_cast<float>(meet->along_a_m), static_cast<float>(meet->along_b_m)};
  return crux;
}

bool NearMissFinder::is_first_time(AgentId agent, uint32_t thing) {
  constexpr Tick kRememberedTicks = 200;
  if (agent.index >= entered_.count()) entered_.resize(agent.index + 1);
  Entered& entered = entered_[agent];
  if (now_ - entered.tick > kRememberedTicks) entered = {};
  entered.tick = now_;
  if (std::find(entered.things.begin(), entered.things.end(), thing) != entered.things.end()) return false;
  std::rotate(entered.things.begin(), entered.things.begin() + 1, entered.things.end());
  entered.things.back() = thing;
  return true;
}

NearMiss NearMissFinder::miss_on(const Passer& own, float along_m, Closeness closeness, float seconds) const {
  return {now_,
          sample(network_->line(own.turn.path), along_m).at,
          network_->roads[network_->lanes[own.turn.from].road].street,
          seconds,
          own.vehicle.speed_m_s,
          closeness};
}

/// `alarms_` is sorted by the two agents.
void NearMissFinder::raise_alarm(AgentId agent, AgentId other, const NearMiss& miss) {
  const auto before = [&](const Alarm& alarm) {
    return alarm.agent != agent ? alarm.agent < agent : alarm.other < other;
  };
  const auto alarm = std::partition_point(alarms_.begin(), alarms_.end(), before);
  if (alarm == alarms_.end() || alarm->agent != agent || alarm->other != other) {
    alarms_.insert(alarm, {agent, other, now_, miss});
    return;
  }
  alarm->renewed = now_;
  if (miss.seconds < alarm->miss.seconds) alarm->miss = miss;
}

}  // namespace boulevard
