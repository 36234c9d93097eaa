#include "motion/traffic/handover.hpp"

#include <algorithm>

#include "motion/traffic/rejoining.hpp"
#include "network/road_finder.hpp"

namespace boulevard {
namespace {

// How nearly a body must match a vehicle's pose to become one.
constexpr float kRejoinAsideM = 1.0F;
constexpr float kRejoinShiftM = 0.2F;
constexpr float kRejoinTurnRad = 0.07F;

bool stands_as(const Network& network, const Vehicle& vehicle, const Pose& body) {
  const Span<const PathPoint> line = network.line(network.roads[vehicle.road].path);
  const float left_m = network.lanes[vehicle.lane].left_m + vehicle.left_m;
  const PathSample front = sample(line, vehicle.along_m, left_m);
  const Point rear = sample(line, vehicle.rear_m(), left_m).at;
  const Vec2f chord = front.at - rear;
  return vehicle.rear_m() >= 0 && vehicle.to_line_m >= 0 && std::fabs(vehicle.left_m) < kRejoinAsideM &&
         length(rear + chord / 2.0F - body.centre) < kRejoinShiftM &&
         length(unit(chord) - body.heading) < kRejoinTurnRad && std::fabs(front.z_m - body.z_m) < 1;
}

bool has_gap_to_rejoin(const Beat& beat, TrafficState& state, const Vehicle& vehicle) {
  std::vector<Word64> hindrances;
  beat.driver.each<count_hindrance>(
      {state.view(beat.network_view(), beat.now), vehicle, {}, beat.driver.sums<1>(hindrances)},
      state.order.count() + 1);
  beat.driver.settle();
  return hindrances[0] == 0;
}

}  // namespace

std::optional<Pose> Handover::release(const Beat& beat, TrafficState& state, AgentId agent) {
  const PhaseDriver& driver = beat.driver;
  std::vector<Lifted> found;
  driver.each<lift_out>({state.view(beat.network_view(), beat.now), agent, driver.collect(found, 1)},
                        state.order.count(), kOnOneThread);
  driver.settle();
  if (found.empty()) return std::nullopt;
  const Lifted& lifted = found.front();
  released_.push_back({lifted.kept, lifted.pose.travelled_m});
  state.arrived_mm += whole_millimetres(lifted.pose.travelled_m);
  const Span<const uint32_t> rank = driver.lend(Span<const uint32_t>(&lifted.rank, 1));
  driver.remove(state.order, rank);
  if (lifted.rank < state.eventful.count()) driver.remove(state.eventful, rank);
  if (lifted.rank < state.sorted_count) state.sorted_count = state.sorted_count - 1;
  return lifted.pose;
}

bool Handover::take_back(const Beat& beat, TrafficState& state, const Pose& body, LaneId lane) {
  const Tick now = beat.now;
  const auto released = std::find_if(released_.begin(), released_.end(), [&](const Released& each) {
    return each.kept.vehicle.agent == body.agent;
  });
  if (released == released_.end() || now % kTicksPerBeat != 0) return false;
  Vehicle vehicle = released->kept.vehicle;
  vehicle.road = network_->lanes[lane].road;
  const Road& road = network_->roads[vehicle.road];
  const PathPlace place = place_beside(network_->line(road.path), body.centre);
  vehicle.set_lane(road, lane);
  vehicle.along_m = place.along_m + vehicle.traits.length_m / 2;
  vehicle.to_line_m = road.path.length_m - vehicle.along_m;
  vehicle.left_m = place.left_m - network_->lanes[lane].left_m;
  vehicle.speed_m_s = body.speed_m_s;
  vehicle.stopped_since = vehicle.road_since = now;
  if (!stands_as(*network_, vehicle, body) || !has_gap_to_rejoin(beat, state, vehicle)) return false;

  // It has no route from here, and asks for one on the coming beat.
  Journey journey = released->kept.journey;
  vehicle.awaits_route = static_cast<bool>(journey.goal);
  journey.itinerary = {};
  journey.end_manoeuvre();
  journey.last = journey.before_last = {};
  journey.asked_at = now - 60 * kTicksPerSecond;
  journey.road_travelled_m = body.travelled_m;
  journey.road_free_s = body.free_s;
  journey.on_first_road = true;
  state.arrived_mm -= whole_millimetres(released->travelled_m);
  released_.erase(released);

  state.reserve_slots(state.used_slots + 1);
  state.used_slots = state.used_slots + 1;
  state.order.fit(state.order.count() + 1);
  beat.driver.each<rejoin>({state.view(beat.network_view(), now), vehicle, journey}, 1);
  return true;
}

void Handover::forget(AgentId agent) {
  std::erase_if(released_, [&](const Released& each) { return each.kept.vehicle.agent == agent; });
}

}  // namespace boulevard
