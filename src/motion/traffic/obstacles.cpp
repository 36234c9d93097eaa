#include "motion/traffic/obstacles.hpp"

#include <algorithm>

#include "motion/traffic/pose.hpp"

namespace boulevard {
namespace {

constexpr float kObstacleSightM = 150;
constexpr float kObstacleSideGapM = 0.2F;
constexpr float kObstacleStopGapM = 3;  ///< Leaves room to steer round.
constexpr float kBlocksWithinM = 1.2F;  ///< Of a lane's centre: half a van, and its gap.
constexpr float kRoomAfterTurnM = 10;

/// The stretch of a path from which a standing obstacle keeps vehicles.
Blockage stretch_blocked(Span<const PathPoint> line, float left_m, const VehicleBody& obstacle) {
  Blockage found;
  const float middle_m = place_beside(line, obstacle.centre).along_m;
  const auto reach = static_cast<int32_t>(obstacle.size.length_m / 2) + 3;
  for (int32_t step = -reach; step <= reach; ++step) {
    const float along_m = middle_m + static_cast<float>(step);
    if (along_m < 0 || along_m > line.back().along_m) continue;
    const PathSample point = sample(line, along_m, left_m);
    if (obstacle.level != point.level || distance_to(obstacle, point.at) > kBlocksWithinM) continue;
    found.from_m = maths::min(found.from_m, along_m);
    found.to_m = along_m;
  }
  return found;
}

/// Looks along the vehicle's own path, for where the obstacle is and, if it cuts across, soon will be.
void brake_for(const TrafficView& t, uint32_t slot, const Pose& own, const VehicleBody& obstacle) {
  const Vehicle& vehicle = t.vehicles[slot];
  const float next_m_s = own.speed_m_s + 2;
  const float oncoming_m_s = maths::max(-dot(obstacle.velocity, own.heading), 0.0F);
  const float sight_m = maths::min(
      driving::stopping_m(next_m_s, driving::kBrakeMs2) + next_m_s + 2 * oncoming_m_s + 2 * kObstacleStopGapM,
      vehicle.to_line_m + 1);
  const Vec2f offset = obstacle.centre - own.centre;
  const Vec2f soon = obstacle.velocity * 1.2F;
  if (length(offset) > sight_m + length(soon) + own.size.length_m + obstacle.size.length_m) return;
  const bool cuts_in = dot(offset, own.heading) > own.size.length_m / 2 ||
                       std::fabs(cross(own.heading, obstacle.velocity)) > dot(own.heading, obstacle.velocity);
  const float half_width_m = own.size.width_m / 2 + kObstacleSideGapM;
  for (uint32_t step = 0; static_cast<float>(step) < sight_m; ++step) {
    const auto ahead_m = static_cast<float>(step);
    const PathSample point = path_point(t, slot, ahead_m, vehicle.left_m);
    if (obstacle.level != point.level) continue;
    const auto meets = [&](float share) {
      return distance_to(obstacle, point.at + soon * -share) < half_width_m;
    };
    const bool now = meets(0);
    if (!now && !(cuts_in && (meets(0.33F) || meets(0.67F) || meets(1)))) continue;
    const float away_m_s = now ? dot(obstacle.velocity, point.direction) : 0;
    const float gap_m = ahead_m + half_width_m - kObstacleStopGapM;
    float room_m = away_m_s < -1 ? gap_m / 2 : gap_m + driving::stopping_m(away_m_s, driving::kHardestMs2);
    // Nobody stops shorter than the tyres allow. So a driver who is cut up may crash.
    room_m = maths::max(room_m, driving::stopping_m(own.speed_m_s, driving::kHardestMs2));
    t.following.stop_m[slot] = maths::min(t.following.stop_m[slot], room_m);
    return;
  }
}

void stay_off(const TrafficView& t, uint32_t slot, const Pose& own, const VehicleBody& obstacle) {
  Vehicle& vehicle = t.vehicles[slot];
  if (vehicle.leftward_m_s == 0 || obstacle.level != own.level) return;
  for (const float share : {-0.5F, 0.0F, 0.5F}) {
    const Point at = own.centre + own.heading * (own.size.length_m * share);
    const float then_m = distance_to(obstacle, at + left_of(own.heading) * vehicle.leftward_m_s);
    if (then_m < own.size.width_m / 2 + kObstacleSideGapM && then_m < distance_to(obstacle, at))
      vehicle.leftward_m_s = 0;
  }
}

}  // namespace

const RoadFinder& Obstacles::road_finder() {
  if (!road_finder_) road_finder_ = std::make_shared<const RoadFinder>(*network_);
  return *road_finder_;
}

std::vector<uint32_t> Obstacles::ranks_near(const TrafficState& state, Span<const Point> places,
                                            float within_m) {
  std::vector<RoadId> roads;
  for (const Point place : places) road_finder().near(place, within_m + kLargestLorry.length_m, roads);
  road_flags_.resize(network_->roads.size());
  for (const RoadId road : roads) road_flags_[road] = 1;
  std::vector<uint32_t> ranks;
  for (uint32_t rank = 0; rank < state.order.count(); ++rank) {
    if (road_flags_[key_of(state.order[rank])] != 0) ranks.push_back(rank);
  }
  for (const RoadId road : roads) road_flags_[road] = 0;
  return ranks;
}

void Obstacles::place(TrafficState& state, const std::vector<VehicleBody>& obstacles, uint32_t standing) {
  state.obstacles.assign(obstacles);
  const auto alike = [](const VehicleBody& a, const VehicleBody& b) {
    return a.centre == b.centre && a.heading == b.heading;
  };
  if (std::equal(standing_.begin(), standing_.end(), obstacles.begin(), obstacles.begin() + standing, alike))
    return;
  standing_.assign(obstacles.begin(), obstacles.begin() + standing);
  mark_blockages(state);
}

void Obstacles::mark_blockages(TrafficState& state) {
  const Network& network = *network_;
  Table<Blockage> blockages(standing_.empty() ? 0 : network.lanes.size());
  state.blocked_turns = Buffer<uint8_t>(standing_.empty() ? 0 : network.turns.size());
  for (const VehicleBody& obstacle : standing_) {
    std::vector<RoadId> roads;
    road_finder().near(obstacle.centre, obstacle.size.length_m, roads);
    for (const RoadId id : roads) {
      const Road& road = network.roads[id];
      for (const LaneId lane : road.lanes) {
        const Blockage found = stretch_blocked(network.line(road.path), network.lanes[lane].left_m, obstacle);
        blockages[lane].from_m = maths::min(blockages[lane].from_m, found.from_m);
        blockages[lane].to_m = maths::max(blockages[lane].to_m, found.to_m);
      }
      for (const TurnId turn_id : network.junctions[road.from].turns) {
        const Turn& turn = network.turns[turn_id];
        if (!road.lanes.contains(turn.to)) continue;
        if (blockages[turn.to].from_m < kRoomAfterTurnM ||
            stretch_blocked(network.line(turn.path), 0, obstacle).to_m >= 0)
          state.blocked_turns[turn_id] = 1;
      }
    }
  }
  for (const LaneId lane : borrowed_) {
    if (blockages.empty() || state.blockages.empty()) break;
    blockages[lane].borrowed = state.blockages[lane].borrowed;
    blockages[lane].shut = state.blockages[lane].shut;
  }
  state.blockages.assign(blockages);
}

Span<const VehicleBody> Obstacles::heed(TrafficState& state, Tick now, Span<const VehicleBody> near_people) {
  const TrafficView t = state.view(network_->view(), now);
  std::vector<Point> places;
  for (const VehicleBody& obstacle : t.obstacles) places.push_back(obstacle.centre);
  for (Overtaking& overtaking : overtakings_) overtaking.seen = false;
  for (const uint32_t rank : ranks_near(state, places, kObstacleSightM)) {
    const uint32_t slot = index_of(t.order[rank]);
    const Pose own = vehicle_pose(t, slot, 0);
    if (!t.blockages.empty()) steer_round(t, rank);
    for (const VehicleBody& obstacle : t.obstacles) {
      brake_for(t, slot, own, obstacle);
      stay_off(t, slot, own, obstacle);
    }
  }
  std::erase_if(overtakings_, [](const Overtaking& overtaking) { return !overtaking.seen; });
  hold_oncoming(state, t);
  for_crowd_.assign(near_people.begin(), near_people.end());
  for_crowd_.insert(for_crowd_.end(), t.obstacles.begin(), t.obstacles.end());
  return for_crowd_;
}

}  // namespace boulevard
