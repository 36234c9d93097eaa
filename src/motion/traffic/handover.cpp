#include "motion/traffic/handover.hpp"

#include <algorithm>

#include "motion/traffic/departures.hpp"
#include "motion/traffic/pose.hpp"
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

bool has_gap_to_rejoin(const TrafficView& t, const Vehicle& vehicle) {
  const auto braking_m = [](float speed_m_s) { return driving::stopping_m(speed_m_s, driving::kSafeMs2); };
  if (braking_m(vehicle.speed_m_s) > vehicle.to_line_m - t.tail_m(vehicle.lane) + 0.1F) return false;
  return std::none_of(t.order.begin(), t.order.end(), [&](uint64_t word) {
    const uint32_t slot = index_of(word);
    if (key_of(word) != vehicle.road.index || !has_lane(t.vehicles[slot].lanes, vehicle.lane_index))
      return false;
    const float front_m = t.vehicles[slot].along_m + t.following.moved_m[slot];
    const float closing_m = braking_m(t.following.speed_m_s[slot]) - braking_m(vehicle.speed_m_s);
    if (front_m < vehicle.along_m) return vehicle.rear_m() - front_m < maths::max(closing_m, 0.0F) + 0.2F;
    return front_m - t.vehicles[slot].traits.length_m - vehicle.along_m < maths::max(-closing_m, 0.0F) + 0.2F;
  });
}

}  // namespace

Pose Handover::pose_at(TrafficState& state, Tick now, uint32_t rank) const {
  const float elapsed_s = static_cast<float>((now + kTicksPerBeat - 1) % kTicksPerBeat + 1) * kTickS;
  return vehicle_pose(state.view(network_->view(), now), index_of(state.order[rank]), elapsed_s);
}

/// Its slot rolls on unseen until the next beat, for whoever was following it.
std::optional<Pose> Handover::release(TrafficState& state, Tick now, AgentId agent) {
  const uint64_t* word = std::find_if(state.order.begin(), state.order.end(), [&](uint64_t each) {
    return state.vehicles[index_of(each)].agent == agent;
  });
  if (word == state.order.end() || is_transit(state.vehicles[index_of(*word)].kind)) return std::nullopt;
  const auto rank = static_cast<uint32_t>(word - state.order.begin());
  const uint32_t slot = index_of(*word);
  const Pose pose = pose_at(state, now, rank);
  const TrafficView t = state.view(network_->view(), now);
  Vehicle& vehicle = t.vehicles[slot];

  Released released = {{{}, t.journeys[slot]}, pose.travelled_m};
  released.kept.vehicle.agent = agent;
  released.kept.vehicle.kind = vehicle.kind;
  released.kept.vehicle.traits = vehicle.traits;
  released_.push_back(released);
  state.arrived_mm += static_cast<uint64_t>(pose.travelled_m * 1000);

  for (uint32_t k = 0; k < vehicle.held; ++k) {
    const Passage& passage = t.passage(slot, k);
    if (!passage.landed) t.lanes[passage.exit].inbound_cm -= driving::room_cm(vehicle.traits);
  }
  move_booking(t, vehicle, {});
  vehicle.agent = {};
  state.order.edit([&](auto& order) { order.erase(order.begin() + rank); });
  if (rank < state.eventful.count())
    state.eventful.edit([&](auto& flags) { flags.erase(flags.begin() + rank); });
  if (rank < state.sorted_count) state.sorted_count = state.sorted_count - 1;
  return pose;
}

bool Handover::take_back(TrafficState& state, Tick now, const Pose& body, LaneId lane) {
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
  if (!stands_as(*network_, vehicle, body) || !has_gap_to_rejoin(state.view(network_->view(), now), vehicle))
    return false;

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
  state.arrived_mm -= static_cast<uint64_t>(released->travelled_m * 1000);
  released_.erase(released);

  state.reserve_slots(state.used_slots + 1);
  const uint32_t slot = std::exchange(state.used_slots, state.used_slots + 1);
  const TrafficView t = state.view(network_->view(), now);
  t.vehicles[slot] = vehicle;
  t.journeys[slot] = journey;
  t.following.travelled_m[slot] = body.travelled_m;
  t.following.free_s[slot] = body.free_s;
  t.following.free_m_s[slot] = body.speed_m_s;
  move_booking(t, t.vehicles[slot], lane);
  look_afresh(t, t.vehicles[slot], journey);
  start_following(t, slot);
  state.order.push_back(keyed(vehicle.road.index, slot));
  return true;
}

void Handover::forget(AgentId agent) {
  std::erase_if(released_, [&](const Released& each) { return each.kept.vehicle.agent == agent; });
}

}  // namespace boulevard
