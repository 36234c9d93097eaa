#pragma once

#include <optional>

#include "motion/traffic/driving.hpp"
#include "motion/traffic/pose.hpp"

/// Where every lane of a road is blocked, drivers go round on the oncoming side when it is clear. Oncoming
/// drivers wait for one who has set out, and get their turn after a few seconds.
namespace boulevard {

/// A vehicle that borrows the oncoming side to get round a blockage.
struct Overtaking {
  AgentId agent;
  LaneId lane;
  float left_m = 0;
};

/// How far a point is from a body's outline; 0 inside.
BOULEVARD_PORTABLE float distance_to(const VehicleBody& body, Point point) {
  const Vec2f offset = point - body.centre;
  return length(Vec2f{maths::max(std::fabs(dot(offset, body.heading)) - body.size.length_m / 2, 0.0F),
                      maths::max(std::fabs(cross(body.heading, offset)) - body.size.width_m / 2, 0.0F)});
}

/// Whether `holds(slot)` is true of any vehicle on a road.
template <class Predicate>
BOULEVARD_PORTABLE bool any_on_road(const TrafficView& t, RoadId road, const Predicate& holds) {
  const uint32_t sorted = t.sorted_count.value();
  for (uint32_t rank = first_from({t.order.data(), sorted}, road.index);
       rank < sorted && key_of(t.order[rank]) == road.index; ++rank) {
    if (holds(index_of(t.order[rank]))) return true;
  }
  for (uint32_t rank = sorted; rank < t.order.size(); ++rank) {
    if (key_of(t.order[rank]) == road.index && holds(index_of(t.order[rank]))) return true;
  }
  return false;
}

inline constexpr float kOvertakeFromM = 30;
inline constexpr float kOvertakingMs = 4;
inline constexpr float kPullBackInM = 16;  ///< Driven while it returns to its lane.
inline constexpr float kOvertakingGapM = 0.45F;
inline constexpr float kOncomingPatienceS = 10;

BOULEVARD_PORTABLE RoadId oncoming_road(const NetworkView& net, RoadId road) {
  const Street& street = net.streets[net.roads[road].street];
  return street.forward == road ? street.backward : street.forward;
}

/// How far along the oncoming road its vehicles may come meanwhile.
BOULEVARD_PORTABLE float oncoming_limit_m(const Road& road, const Blockage& blockage) {
  return road.path.length_m - blockage.to_m - kLargestLorry.length_m - kPullBackInM;
}

BOULEVARD_PORTABLE bool is_oncoming_side_clear(const TrafficView& t, const Vehicle& vehicle,
                                               RoadId oncoming) {
  const float limit_m = oncoming_limit_m(t.road_of(vehicle.lane), t.blockages[vehicle.lane]);
  const float passed_m = t.net.roads[vehicle.road].path.length_m - vehicle.rear_m();
  for (const LaneId lane : t.net.roads[oncoming].lanes) {
    if (limit_m < 2 * kLargestLorry.length_m && t.lanes[lane].inbound_cm > 0) return false;
  }
  return !any_on_road(t, oncoming, [&](uint32_t slot) {
    const Vehicle& other = t.vehicles[slot];
    const bool has_waited = t.seconds_since(other.stopped_since) > kOncomingPatienceS;
    const float reach_m =
        other.along_m + driving::stopping_m(other.speed_m_s, driving::kFirmMs2) + (has_waited ? 5 : 0);
    return reach_m > limit_m && other.rear_m() < passed_m;
  });
}

/// The least sideways move that clears every obstacle and stays on the carriageway.
BOULEVARD_PORTABLE std::optional<float> way_round_m(const TrafficView& t, uint32_t slot, RoadId oncoming) {
  const Vehicle& vehicle = t.vehicles[slot];
  const Lane& lane = t.net.lanes[vehicle.lane];
  const Span<const PathPoint> line = t.net.line(t.net.roads[vehicle.road].path);
  const float half_width_m = t.journeys[slot].width_m / 2;
  const auto is_clear = [&](float left_m) {
    const auto steps =
        static_cast<uint32_t>(t.blockages[vehicle.lane].to_m + vehicle.traits.length_m + 2 - vehicle.along_m);
    for (uint32_t step = 0; step < steps; ++step) {
      const PathSample point = sample(line, vehicle.along_m + static_cast<float>(step), lane.left_m + left_m);
      for (const VehicleBody& obstacle : t.obstacles) {
        if (obstacle.level == point.level && distance_to(obstacle, point.at) < half_width_m + kOvertakingGapM)
          return false;
      }
    }
    return true;
  };
  const float most_m = lane.width_m / 2 + t.net.roads[oncoming].path.width_m - half_width_m + 0.5F;
  for (uint32_t quarters = 1; static_cast<float>(quarters) / 4 <= most_m; ++quarters) {
    const float left_m = static_cast<float>(quarters) / (t.net.driving_side == Side::kRight ? 4.0F : -4.0F);
    if (is_clear(left_m)) return left_m;
  }
  return std::nullopt;
}

BOULEVARD_PORTABLE bool wants_to_overtake(const TrafficView& t, uint32_t slot) {
  const Vehicle& vehicle = t.vehicles[slot];
  const Blockage& blockage = t.blockages[vehicle.lane];
  const Road& road = t.net.roads[vehicle.road];
  const float ahead_m = blockage.from_m - vehicle.along_m;
  const float back_in_m = blockage.to_m + vehicle.traits.length_m + 1;
  if (ahead_m > kOvertakeFromM || vehicle.along_m > blockage.to_m || vehicle.rear_m() < 0 || vehicle.passes())
    return false;
  if (vehicle.lane_index + 1U != road.lanes.count || back_in_m > road.path.length_m ||
      vehicle.to_goal_m < ahead_m)
    return false;
  for (const LaneId lane : road.lanes) {
    if ((t.net.lanes[lane].modes & mode_of(vehicle.kind)) != 0 && t.blockages[lane].to_m < 0) return false;
  }
  // The one ahead must be on its way round, or have left room beyond.
  const Vehicle& leader = t.vehicles[static_cast<uint32_t>(t.following.leader[slot])];
  if (&leader == &vehicle || leader.road != vehicle.road || leader.rear_m() > back_in_m + driving::kMinGapM)
    return true;
  return leader.speed_m_s > 2 && (std::fabs(leader.left_m) > 0.5F || leader.along_m > blockage.to_m);
}

/// Gives the overtaking that the vehicle is still at, of `so_far` or a new one.
BOULEVARD_PORTABLE Overtaking steer_round(const TrafficView& t, uint32_t rank,
                                          Span<const Overtaking> so_far) {
  const uint32_t slot = index_of(t.order[rank]);
  Vehicle& vehicle = t.vehicles[slot];
  Overtaking own;
  for (const Overtaking& overtaking : so_far) {
    if (overtaking.agent == vehicle.agent) own = overtaking;
  }
  if (!own.agent) {
    const RoadId oncoming = oncoming_road(t.net, vehicle.road);
    if (!oncoming || runs_on_rails(vehicle.kind) || !wants_to_overtake(t, slot) ||
        !is_oncoming_side_clear(t, vehicle, oncoming))
      return {};
    const std::optional<float> left_m = way_round_m(t, slot, oncoming);
    if (!left_m) return {};
    own = {vehicle.agent, vehicle.lane, *left_m};
  }
  const float to_m = t.blockages[own.lane].to_m;
  const bool is_past = vehicle.rear_m() > to_m;
  if (vehicle.lane != own.lane || to_m < 0 || (is_past && std::fabs(vehicle.left_m) <= 0.3F)) return {};
  t.following.top_m_s[slot] = maths::min(t.following.top_m_s[slot], kOvertakingMs);
  if (is_past) return own;
  const float most_m_s = maths::min(0.8F + 0.2F * vehicle.speed_m_s, 1.3F);
  vehicle.leftward_m_s = maths::clamp((own.left_m - vehicle.left_m) / kBeatS, -most_m_s, most_m_s);
  if (rank < t.sorted_count.value()) t.eventful[rank] = 1;
  return own;
}

struct OncomingLimit {
  RoadId road;
  float along_m = 0;
};

struct OncomingView {
  TrafficView traffic;
  Span<const OncomingLimit> limits;
};

/// By rank.
BOULEVARD_PORTABLE void hold_oncoming(const OncomingView& view, uint32_t rank) {
  const TrafficView& t = view.traffic;
  const uint32_t slot = index_of(t.order[rank]);
  for (const OncomingLimit& limit : view.limits) {
    if (key_of(t.order[rank]) != limit.road.index) continue;
    const float room_m = limit.along_m - t.vehicles[slot].along_m;
    if (room_m > -1) t.following.stop_m[slot] = maths::min(t.following.stop_m[slot], room_m);
  }
}

}  // namespace boulevard
