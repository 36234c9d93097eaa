#include <algorithm>
#include <optional>

#include "motion/traffic/obstacles.hpp"

/// Where every lane of a road is blocked, drivers go round on the oncoming side when it is clear. Oncoming
/// drivers wait for one who has set out, and get their turn after a few seconds.
namespace boulevard {
namespace {

constexpr float kOvertakeFromM = 30;
constexpr float kOvertakingMs = 4;
constexpr float kPullBackInM = 16;  ///< Driven while it returns to its lane.
constexpr float kOvertakingGapM = 0.45F;
constexpr float kOncomingPatienceS = 10;

RoadId oncoming_road(const TrafficView& t, RoadId road) {
  const Street& street = t.net.streets[t.net.roads[road].street];
  return street.forward == road ? street.backward : street.forward;
}

/// How far along the oncoming road its vehicles may come meanwhile.
float oncoming_limit_m(const TrafficView& t, LaneId lane) {
  return t.road_of(lane).path.length_m - t.blockages[lane].to_m - kLargestLorry.length_m - kPullBackInM;
}

bool is_oncoming_side_clear(const TrafficView& t, const Vehicle& vehicle, RoadId oncoming) {
  const float limit_m = oncoming_limit_m(t, vehicle.lane);
  const float passed_m = t.net.roads[vehicle.road].path.length_m - vehicle.rear_m();
  for (const LaneId lane : t.net.roads[oncoming].lanes) {
    if (limit_m < 2 * kLargestLorry.length_m && t.lanes[lane].inbound_cm > 0) return false;
  }
  return std::none_of(t.order.begin(), t.order.end(), [&](uint64_t word) {
    if (key_of(word) != oncoming.index) return false;
    const Vehicle& other = t.vehicles[index_of(word)];
    const bool has_waited = t.seconds_since(other.stopped_since) > kOncomingPatienceS;
    const float reach_m =
        other.along_m + driving::stopping_m(other.speed_m_s, driving::kFirmMs2) + (has_waited ? 5 : 0);
    return reach_m > limit_m && other.rear_m() < passed_m;
  });
}

/// The least sideways move that clears every obstacle and stays on the carriageway.
std::optional<float> way_round_m(const TrafficView& t, uint32_t slot, RoadId oncoming) {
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

bool wants_to_overtake(const TrafficView& t, uint32_t slot) {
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

}  // namespace

void Obstacles::steer_round(const TrafficView& t, uint32_t rank) {
  const uint32_t slot = index_of(t.order[rank]);
  Vehicle& vehicle = t.vehicles[slot];
  auto own = std::find_if(overtakings_.begin(), overtakings_.end(),
                          [&](const Overtaking& overtaking) { return overtaking.agent == vehicle.agent; });
  if (own == overtakings_.end()) {
    const RoadId oncoming = oncoming_road(t, vehicle.road);
    if (!oncoming || runs_on_rails(vehicle.kind) || !wants_to_overtake(t, slot) ||
        !is_oncoming_side_clear(t, vehicle, oncoming))
      return;
    const std::optional<float> left_m = way_round_m(t, slot, oncoming);
    if (!left_m) return;
    own = overtakings_.insert(own, {vehicle.agent, vehicle.lane, *left_m});
  }
  const float to_m = t.blockages[own->lane].to_m;
  const bool is_past = vehicle.rear_m() > to_m;
  own->seen = vehicle.lane == own->lane && to_m >= 0 && (!is_past || std::fabs(vehicle.left_m) > 0.3F);
  if (!own->seen) return;
  t.following.top_m_s[slot] = maths::min(t.following.top_m_s[slot], kOvertakingMs);
  if (is_past) return;
  const float most_m_s = maths::min(0.8F + 0.2F * vehicle.speed_m_s, 1.3F);
  vehicle.leftward_m_s = maths::clamp((own->left_m - vehicle.left_m) / kBeatS, -most_m_s, most_m_s);
  if (rank < t.eventful.size()) t.eventful[rank] = 1;
}

void Obstacles::hold_oncoming(TrafficState& state, const TrafficView& t) {
  for (const LaneId lane : borrowed_) {
    if (!state.blockages.empty()) state.blockages[lane].borrowed = state.blockages[lane].shut = false;
  }
  borrowed_.clear();
  for (const Overtaking& overtaking : overtakings_) {
    const RoadId oncoming = oncoming_road(t, t.net.lanes[overtaking.lane].road);
    const float limit_m = oncoming_limit_m(t, overtaking.lane);
    for (const LaneId lane : t.net.roads[oncoming].lanes) {
      borrowed_.push_back(lane);
      state.blockages[lane].borrowed = true;
      state.blockages[lane].shut = limit_m < 2 * kLargestLorry.length_m;
    }
    for (const uint64_t word : t.order) {
      if (key_of(word) != oncoming.index) continue;
      const uint32_t slot = index_of(word);
      const float room_m = limit_m - t.vehicles[slot].along_m;
      if (room_m > -1) t.following.stop_m[slot] = maths::min(t.following.stop_m[slot], room_m);
    }
  }
}

}  // namespace boulevard
