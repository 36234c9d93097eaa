#include <fmt/core.h>

#include "base/error.hpp"
#include "motion/traffic/departures.hpp"
#include "motion/traffic/traffic.hpp"

namespace boulevard {
namespace {

// The mix of wanderers, about that of a city's daytime traffic.
constexpr float kVanShare = 0.12F;
constexpr float kLorryShare = 0.02F;

Departure new_vehicle(const Beat& beat, AgentId agent, uint64_t lasting_id, AgentKind kind) {
  Departure made;
  Random random(beat.settings.seed, lasting_id, purpose("driver"));
  made.vehicle.agent = agent;
  made.vehicle.kind = kind;
  made.vehicle.traits = driving::draw_traits(kind, random, made.journey.width_m);
  made.vehicle.stopped_since = beat.now;
  made.journey.key = random.bits();
  made.journey.informed = random.chance(beat.settings.informed_share);
  return made;
}

/// It appears in its lane, and its driver keeps to the line whatever the jams.
void fit_for_transit(const Beat& beat, const StartLeg& leg, Departure& made) {
  Random random(beat.settings.seed, leg.traits, purpose("transit driver"));
  made.vehicle.traits = driving::draw_transit_traits(leg.kind, leg.sections, random);
  made.vehicle.ending = leg.ending;
  made.journey.width_m = section_size(leg.kind).width_m;
  made.journey.informed = false;
}

Berthing first_berthing(const StartLeg& leg) {
  if (leg.from_berth) return leg.seeks_space ? Berthing::kPullsOutToSeek : Berthing::kPullsOut;
  return leg.seeks_space ? Berthing::kSeeks : Berthing::kNone;
}

void put_on_lane(const Network& network, Vehicle& vehicle, LaneId lane, float along_m) {
  vehicle.road = network.lanes[lane].road;
  const Road& road = network.roads[vehicle.road];
  vehicle.set_lane(road, lane);
  vehicle.along_m =
      maths::min(maths::max(along_m, vehicle.traits.length_m), road.path.length_m - driving::kLineGapM);
  vehicle.to_line_m = road.path.length_m - vehicle.along_m;
}

/// How many cars can stand on a lane; none if a wanderer could not come back to it.
uint64_t wanderer_places(const Network& network, const Lane& lane) {
  const Road& road = network.roads[lane.road];
  if (road.part == kNoIndex || (lane.modes & kCar) == 0) return 0;
  return static_cast<uint64_t>(road.path.length_m / (kLargestCar.length_m + driving::kMinGapM));
}

AgentKind wanderer_kind(Random& random, float space_m) {
  const float draw = random.unit();
  if (draw < kLorryShare && space_m >= kLargestLorry.length_m + driving::kMinGapM) return AgentKind::kLorry;
  const bool van = draw < kLorryShare + kVanShare && space_m >= kLargestVan.length_m + driving::kMinGapM;
  return van ? AgentKind::kVan : AgentKind::kCar;
}

}  // namespace

void Traffic::start(const Beat& beat, const StartLeg& leg) {
  const Network& network = beat.network;
  const Road& road = network.roads[leg.route.steps.front().road()];
  Departure made = new_vehicle(beat, leg.agent, leg.traits, leg.kind);
  if (is_transit(leg.kind)) fit_for_transit(beat, leg, made);
  made.journey.itinerary = state_.add_steps(leg.route);
  made.journey.goal = leg.route.steps.back().road();
  made.journey.end_m = leg.route.end_m;
  made.at_speed = (road.enters_map && leg.route.start_m < 1) || (leg.under_way && leg.route.steps.size() > 1);
  made.journey.berth = leg.from_berth;
  made.journey.berthing = first_berthing(leg);
  made.vehicle.uses_berths = made.journey.berthing != Berthing::kNone;
  state_.has_rails |= runs_on_rails(leg.kind);
  state_.has_berths |= made.journey.berthing != Berthing::kNone;
  const Span<const Lane> lanes = network.lanes[Range{road.lanes.first, road.lanes.count}];
  const uint32_t kerb =
      leg.from_berth ? berth_lane(lanes, leg.from_berth) : kerb_lane(lanes, mode_of(leg.kind));
  put_on_lane(network, made.vehicle, road.lanes[kerb], leg.route.start_m);
  if (!made.at_speed && kerb == 0 && !is_transit(leg.kind) && !leg.from_berth && !leg.under_way)
    made.vehicle.left_m = road.kerb_left_m - network.lanes[road.lanes[0]].left_m;
  state_.new_departures.push_back(made);
}

void Traffic::place_wanderers(const Beat& beat, uint32_t count, AgentId first) {
  if (count == 0) return;
  const Network& network = beat.network;
  uint64_t places = 0;
  for (const Lane& lane : network.lanes) places += wanderer_places(network, lane);
  if (places == 0) throw InputError("--wander: the map has no loop of streets for cars to wander on");
  if (count > places) {
    throw InputError(fmt::format("--wander: the map's streets hold at most {} cars, not {}", places, count));
  }

  state_.reserve_slots(state_.used_slots + count);
  const TrafficView t = view(beat);
  // Each lane takes its share of the count, and what rounding leaves is carried to the next.
  uint64_t owed = Random(beat.settings.seed, 0, purpose("wanderer lanes")).bits() % places;
  AgentId agent = first;
  for (const LaneId lane : IdRange<LaneId>{0, network.lanes.count()}) {
    owed += wanderer_places(network, network.lanes[lane]) * count;
    const auto here = static_cast<uint32_t>(owed / places);
    owed %= places;
    for (uint32_t k = here; k > 0; --k, ++agent.index) {
      const float space_m = t.road_of(lane).path.length_m / static_cast<float>(here);
      Random random(beat.settings.seed, agent.index, purpose("wanderer place"));
      const Departure made = new_vehicle(beat, agent, agent.index, wanderer_kind(random, space_m));
      const uint32_t slot = std::exchange(state_.used_slots, state_.used_slots + 1);
      Vehicle& vehicle = t.vehicles[slot] = made.vehicle;
      t.journeys[slot] = made.journey;
      vehicle.road_since = beat.now;
      const float slack_m = space_m - vehicle.traits.length_m - driving::kMinGapM;
      put_on_lane(network, vehicle, lane, static_cast<float>(k) * space_m - slack_m * random.unit());
      move_booking(t, vehicle, lane);
      look_afresh(t, vehicle, t.journeys[slot]);
      start_following(t, slot);
      state_.order.push_back(keyed(vehicle.road.index, slot));
    }
  }
}

}  // namespace boulevard
