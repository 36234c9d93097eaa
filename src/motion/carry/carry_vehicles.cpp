#include <algorithm>
#include <map>
#include <tuple>

#include "motion/carry/carry.hpp"
#include "motion/carry/seat.hpp"
#include "motion/traffic/booking.hpp"
#include "motion/traffic/way_on.hpp"
#include "network/road_finder.hpp"

namespace boulevard::carry {
namespace {

constexpr Tick kAskedLongAgoTicks = 60 * kTicksPerSecond;

/// The nearest place to one of the old network, on a road in the main part if there is any.
RoadPlace nearest_open_place(const Remap& remap, RoadId road, float along_m) {
  RoadPlace best;
  const Point at = sample(remap.before().line(remap.before().roads[road].path), along_m).at;
  float least_m = kFarM;
  for (const RoadId id : IdRange<RoadId>{0, remap.after().roads.count()}) {
    const Road& other = remap.after().roads[id];
    const Span<const PathPoint> line = remap.after().line(other.path);
    const float there_m = maths::clamp(place_beside(line, at).along_m, 0.0F, other.path.length_m);
    const float away_m = length(sample(line, there_m).at - at) + (other.part == 0 ? 0 : kFarM / 2);
    if (away_m >= least_m) continue;
    least_m = away_m;
    best = {id, there_m};
  }
  return best;
}

void carry_berth(const Remap& remap, RoadId from, RoadId to, Berth& berth) {
  if (!berth || (remap.is_unmoved(from) && remap(from) == to)) return;
  const Point at =
      sample(remap.before().line(remap.before().roads[from].path), berth.along_m, berth.left_m).at;
  const PathPlace place = place_beside(remap.after().line(remap.after().roads[to].path), at);
  berth.along_m = place.along_m;
  berth.left_m = place.left_m;
}

/// The arrays that are indexed by the network's ids. What lanes hold is counted again from the vehicles.
void carry_network_state(TrafficState& state, const Remap& remap, Tick now) {
  const Network& after = remap.after();
  TrafficState fresh(after);
  for (const LaneId id : IdRange<LaneId>{0, remap.before().lanes.count()}) {
    const LaneId lane = remap(id);
    if (!lane) continue;
    fresh.lanes[lane].kept_until = state.lanes[id].kept_until;
    fresh.lane_extras[lane].found_at = state.lane_extras[id].found_at;
    fresh.lane_extras[lane].let_out_at = state.lane_extras[id].let_out_at;
  }
  for (const JunctionId id : IdRange<JunctionId>{0, remap.before().junctions.count()}) {
    if (remap(id)) fresh.junctions[remap(id)] = state.junctions[id];
  }
  // A controller with other phases starts from all red.
  for (Lights& lights : fresh.lights)
    lights = {.since = now - std::min(now, kTicksPerBeat), .stage = Stage::kClearance};
  for (const SignalId id : IdRange<SignalId>{0, remap.before().signals.count()}) {
    if (!remap(id)) continue;
    const Span<const SignalPhase> was = remap.before().signal_phases[remap.before().signals[id].phases];
    const Span<const SignalPhase> is = after.signal_phases[after.signals[remap(id)].phases];
    const auto alike = [](const SignalPhase& a, const SignalPhase& b) { return a.green == b.green; };
    if (std::equal(was.begin(), was.end(), is.begin(), is.end(), alike))
      fresh.lights[remap(id)] = state.lights[id];
  }
  state.lanes.swap(fresh.lanes);
  state.lane_extras.swap(fresh.lane_extras);
  state.junctions.swap(fresh.junctions);
  state.lights.swap(fresh.lights);
  state.busy_junctions.swap(fresh.busy_junctions);

  if (state.latest_road_times_s.empty()) return;
  std::vector<float> times_s;
  for (const Road& road : after.roads) times_s.push_back(road.path.length_m / road.speed_m_s);
  for (const RoadId id : IdRange<RoadId>{0, remap.before().roads.count()}) {
    if (remap(id)) times_s[remap(id).index] = state.latest_road_times_s[id.index];
  }
  state.latest_road_times_s = std::move(times_s);
  state.road_times_s.assign(state.latest_road_times_s);
}

class VehicleCarrier {
 public:
  VehicleCarrier(TrafficState& state, const Remap& remap, Tick now)
      : state_(state), remap_(remap), net_(remap.after()), now_(now) {}

  void carry() {
    std::vector<Seat> seats;
    const TrafficView before = state_.view(remap_.before().view(), now_);
    for (const uint64_t word : state_.order) seats.push_back(find_seat(before, index_of(word), remap_));
    rank_new_passages(seats);
    carry_network_state(state_, remap_, now_);
    old_steps_.swap(state_.steps);
    t_ = state_.view(net_.view(), now_);
    for (uint32_t rank = 0; rank < seats.size(); ++rank) {
      const uint32_t slot = index_of(state_.order[rank]);
      carry_vehicle(slot, seats[rank]);
      state_.order[rank] = keyed(t_.vehicles[slot].road.index, slot);
    }
    for (Departure& departure : state_.departures) carry_departure(departure);
    state_.steps.append(state_.new_steps);
    state_.new_steps.clear();
    state_.steps_when_tidy = state_.steps.count();
    std::stable_sort(state_.order.begin(), state_.order.end(),
                     [](uint64_t a, uint64_t b) { return key_of(a) < key_of(b); });
    state_.sorted_count = state_.order.count();
    state_.eventful.fit(0);
    state_.eventful.resize(state_.order.size(), 1);
  }

 private:
  /// In a junction where some were never let in, all get a new seniority: first those who are nearly out,
  /// then those who were let in, and then the rest from the front.
  void rank_new_passages(std::vector<Seat>& seats) const {
    std::map<JunctionId, std::vector<Passage*>> claims;
    for (Seat& seat : seats) {
      for (Passage& passage : seat.passages) claims[passage.junction].push_back(&passage);
    }
    const auto standing = [](const Passage* passage) {
      const bool is_new = passage->since == kNoIndex;
      return std::tuple(is_new && passage->landed ? 0 : passage->since, -passage->front_m);
    };
    for (auto& [junction, passages] : claims) {
      if (std::none_of(passages.begin(), passages.end(),
                       [](const Passage* each) { return each->since == kNoIndex; }))
        continue;
      std::stable_sort(passages.begin(), passages.end(),
                       [&](const Passage* a, const Passage* b) { return standing(a) < standing(b); });
      Tick since = now_ - std::min(now_, static_cast<Tick>(passages.size()));
      for (Passage* passage : passages) passage->since = std::min(since++, now_);
    }
  }

  /// Its route from `passed` steps back, where its front is, in the new network; nothing if that is broken.
  std::optional<Route> route_on(const Vehicle& vehicle, const Journey& journey, uint32_t passed) const {
    const Itinerary itinerary = journey.itinerary;
    if (itinerary.empty()) return std::nullopt;
    // A route that was given while it held passages starts beyond them.
    const bool starts_here =
        itinerary.cursor >= passed && old_steps_[itinerary.cursor - passed].road == vehicle.road;
    Route route = {{}, starts_here ? maths::max(vehicle.along_m, 0.0F) : 0, journey.end_m};
    for (uint32_t step = itinerary.cursor - (starts_here ? passed : 0); step < itinerary.end; ++step)
      route.steps.push_back(Traversal::of(old_steps_[step].road));
    if (std::optional<Route> moved = remap_.drive(route, mode_of(vehicle.kind))) return moved;
    // One that is already on its last road may stop there, whatever has become of it.
    const RoadPlace end = remap_.place(journey.goal, journey.end_m);
    if (route.steps.size() > 1 || !end.road) return std::nullopt;
    return Route{{Traversal::of(end.road)}, 0, end.along_m};
  }

  /// Takes up the route at `road`, or else leaves the driver lost. Gives whether it is as it was, to its end.
  bool carry_journey(Vehicle& vehicle, Journey& journey, std::optional<Route> route, RoadId road) {
    journey.last = remap_(journey.last);
    journey.before_last = remap_(journey.before_last);
    if (!journey.goal) return true;
    if (route)
      route->steps.erase(route->steps.begin(),
                         std::find(route->steps.begin(), route->steps.end(), Traversal::of(road)));
    if (!route || route->steps.empty()) {
      carry_goal(remap_, journey);
      vehicle.awaits_route = true;
      journey.asked_at = now_ - kAskedLongAgoTicks;
      return false;
    }
    const bool same_goal = remap_.is_unmoved(journey.goal);
    if (!same_goal && journey.berthing == Berthing::kBound) journey.berthing = Berthing::kSeeks;
    if (journey.berthing == Berthing::kSeeks) journey.berth_beats = 0;
    const uint32_t first = static_cast<uint32_t>(state_.new_steps.size());
    for (const Traversal step : route->steps)
      state_.new_steps.push_back({step.road(), t_.road_times_s.empty() ? 0 : t_.road_times_s[step.road()]});
    journey.itinerary = {first, static_cast<uint32_t>(state_.new_steps.size())};
    journey.goal = route->steps.back().road();
    journey.end_m = route->end_m;
    return same_goal;
  }

  void take_seat(uint32_t slot, const Seat& seat) {
    Vehicle& vehicle = t_.vehicles[slot];
    const uint32_t other_lanes = vehicle.lanes & ~(1U << vehicle.lane_index);
    const bool other_is_outer = other_lanes > 1U << vehicle.lane_index;
    vehicle.road = net_.lanes[seat.lane].road;
    const Road& road = net_.roads[vehicle.road];
    vehicle.set_lane(road, seat.lane);
    if (other_lanes != 0)
      vehicle.lanes |= static_cast<uint8_t>((other_is_outer ? vehicle.lanes << 1U : vehicle.lanes >> 1U) &
                                            ((1U << road.lanes.count) - 1));
    vehicle.along_m = seat.along_m;
    vehicle.left_m = seat.left_m;
    vehicle.to_line_m = road.path.length_m - seat.along_m;
    vehicle.entered = static_cast<uint8_t>(seat.entered);
    vehicle.held = static_cast<uint8_t>(seat.passages.size());
    for (uint32_t k = 0; k < vehicle.held; ++k) {
      const Passage& passage = t_.passage(slot, k) = seat.passages[k];
      if (!passage.landed) t_.lanes[passage.exit].inbound_cm += driving::room_cm(vehicle.traits);
      if (k >= seat.entered)
        vehicle.to_line_m += passage.length_m + net_.roads[passage.exit_road].path.length_m;
    }
    vehicle.booked = {};
    vehicle.settled = false;
    move_booking(t_, vehicle, vehicle.passes() ? seat.passages.back().exit : seat.lane);
  }

  /// It keeps its way on and its place in line, where nothing about them has changed.
  void keep_wishes(uint32_t slot, const Vehicle& was) {
    Vehicle& vehicle = t_.vehicles[slot];
    const Modes mode = mode_of(vehicle.kind);
    const MovementId id = remap_(was.movement);
    if (!id || (net_.movements[id].modes & mode) == 0 ||
        net_.movements[id].from != net_.lanes[vehicle.booked].road)
      return;
    const Road& from = net_.roads[net_.movements[id].from];
    const bool follows_route = routed_movement(t_, t_.journeys[slot], net_.movements[id].from, 0, mode) == id;
    if (t_.journeys[slot].goal ? !follows_route : net_.roads[net_.movements[id].to].part != from.part) return;
    vehicle.movement = id;
    vehicle.good_lanes = lanes_for(t_.net, id, mode);
    if (was.wished != 1 || was.held != vehicle.held) return;
    Passage& wish = t_.passage(slot, vehicle.held);
    if (!remap_.is_unmoved(wish.turn) || !remap_.is_unmoved(wish.exit) || !remap_.is_unmoved(wish.from))
      return;
    const Turn& turn = net_.turns[remap_(wish.turn)];
    if ((turn.modes & mode) == 0 || turn.movement != id) return;
    aim_passage(net_, remap_(wish.turn), wish);
    vehicle.wished = 1;
  }

  void carry_vehicle(uint32_t slot, const Seat& seat) {
    Vehicle& vehicle = t_.vehicles[slot];
    Journey& journey = t_.journeys[slot];
    const Vehicle was = vehicle;
    std::optional<Route> route = route_on(vehicle, journey, vehicle.held - vehicle.entered);
    take_seat(slot, seat);
    const RoadId booked = net_.lanes[vehicle.booked].road;
    const bool is_halted = is_transit(was.kind) && was.awaits_route && journey.itinerary.on_last_step();
    if (is_halted && (!route || route->steps.back().road() != booked))
      route = {{Traversal::of(booked)}, 0, maths::max(vehicle.along_m, 0.0F)};
    if (journey.manoeuvres()) carry_berth(remap_, was.road, vehicle.road, journey.berth);
    const bool same_goal = carry_journey(vehicle, journey, std::move(route), booked);

    t_.steps = state_.new_steps;
    look_afresh(t_, vehicle, journey);
    if (vehicle.arrives() && was.arrives() && (is_halted || (same_goal && seat.unmoved)))
      vehicle.to_goal_m = was.to_goal_m;
    if (seat.unmoved && !vehicle.arrives()) keep_wishes(slot, was);
  }

  void carry_departure(Departure& departure) {
    Vehicle& vehicle = departure.vehicle;
    Journey& journey = departure.journey;
    const RoadId old_road = vehicle.road;
    std::optional<Route> route = route_on(vehicle, journey, 0);
    RoadPlace place = remap_.place(old_road, vehicle.along_m);
    const bool starts_elsewhere =
        !place.road || (!route && is_sink(net_, place.road) && !is_transit(vehicle.kind));
    if (starts_elsewhere) place = nearest_open_place(remap_, old_road, vehicle.along_m);
    const Road& road = net_.roads[place.road];
    const Span<const Lane> lanes = net_.lanes[Range{road.lanes.first, road.lanes.count}];
    if (starts_elsewhere) {
      journey.end_manoeuvre();
      departure.at_speed = false;
    }
    LaneId lane = remap_.lane_on(vehicle.lane, place.road);
    const Modes mode = mode_of(vehicle.kind);
    if (!lane || (net_.lanes[lane].modes & mode) != (road.modes & mode))
      lane = road.lanes[kerb_lane(lanes, mode)];
    if (journey.manoeuvres()) carry_berth(remap_, old_road, place.road, journey.berth);
    vehicle.road = place.road;
    vehicle.set_lane(road, lane);
    vehicle.along_m = maths::min(maths::max(place.along_m, vehicle.traits.length_m),
                                 road.path.length_m - driving::kLineGapM);
    vehicle.to_line_m = road.path.length_m - vehicle.along_m;
    if (vehicle.left_m != 0)
      vehicle.left_m = vehicle.lane_index == 0 ? road.kerb_left_m - lanes[0].left_m : 0;
    carry_journey(vehicle, journey, std::move(route), place.road);
  }

  TrafficState& state_;
  const Remap& remap_;
  const Network& net_;
  Tick now_;
  Buffer<RouteStep> old_steps_;
  TrafficView t_;
};

}  // namespace

void carry_goal(const Remap& remap, Journey& journey) {
  journey.itinerary = {};
  if (!journey.goal) return;
  RoadPlace end = remap.place(journey.goal, journey.end_m);
  if (!end.road) end = nearest_open_place(remap, journey.goal, journey.end_m);
  journey.goal = end.road;
  journey.end_m = end.along_m;
  journey.goal_in_doubt = true;
  if (journey.berthing == Berthing::kBound) journey.berthing = Berthing::kSeeks;
  if (journey.berthing == Berthing::kSeeks) journey.berth_beats = 0;
}

Fit fit_of_vehicles(TrafficState& state, const Remap& remap, Tick now) {
  const TrafficView t = state.view(remap.before().view(), now);
  Fit worst = Fit::kGood;
  for (uint32_t rank = 0; rank < state.order.size() && worst != Fit::kImpossible; ++rank)
    worst = std::max(worst, find_seat(t, index_of(state.order[rank]), remap).fit);
  return worst;
}

void carry_vehicles(TrafficState& state, const Remap& remap, Tick now, std::vector<AgentId> unanswered) {
  state.steps.append(state.new_steps);
  state.new_steps.clear();
  state.departures.append(state.new_departures);
  state.new_departures.clear();
  VehicleCarrier(state, remap, now).carry();
  std::sort(unanswered.begin(), unanswered.end());
  for (const uint64_t word : state.order) {
    Vehicle& vehicle = state.vehicles[index_of(word)];
    if (std::binary_search(unanswered.begin(), unanswered.end(), vehicle.agent))
      vehicle.awaits_route = state.journeys[index_of(word)].itinerary.empty();
  }
}

}  // namespace boulevard::carry
