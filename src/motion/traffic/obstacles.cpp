#include "motion/traffic/obstacles.hpp"

#include <algorithm>

#include "motion/traffic/heeding.hpp"
#include "motion/traffic/tallies.hpp"

namespace boulevard {
namespace {

constexpr float kObstacleSightM = 150;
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

}  // namespace

const RoadFinder& Obstacles::road_finder() {
  if (!road_finder_) road_finder_ = std::make_shared<const RoadFinder>(*network_);
  return *road_finder_;
}

std::vector<uint8_t> Obstacles::roads_near(Span<const Point> places, float within_m) {
  std::vector<RoadId> roads;
  for (const Point place : places) road_finder().near(place, within_m + kLargestLorry.length_m, roads);
  std::vector<uint8_t> flags(network_->roads.size());
  for (const RoadId road : roads) flags[road.index] = 1;
  return flags;
}

std::vector<Pose> Obstacles::vehicles_near(const Beat& beat, TrafficState& state, Span<const Point> places,
                                           float within_m) {
  const PhaseDriver& driver = beat.driver;
  const std::vector<uint8_t> roads = roads_near(places, within_m);
  std::vector<RankedPose> found;
  driver.each<pose_nearby_vehicle>({state.view(beat.network_view(), beat.now), driver.lend(roads),
                                    driver.collect(found, state.most_sections()), state.has_rails},
                                   state.order.count(), kOnOneThread);
  driver.settle();
  std::stable_sort(found.begin(), found.end(),
                   [](const RankedPose& a, const RankedPose& b) { return a.rank < b.rank; });
  std::vector<Pose> poses;
  for (const RankedPose& ranked : found) {
    const auto is_near = [&](Point place) { return length(ranked.pose.centre - place) < within_m; };
    if (std::any_of(places.begin(), places.end(), is_near)) poses.push_back(ranked.pose);
  }
  return poses;
}

void Obstacles::place(TrafficState& state, const std::vector<VehicleBody>& obstacles, uint32_t standing) {
  bodies_ = obstacles;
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
  Table<uint8_t> blocked_turns(standing_.empty() ? 0 : network.turns.size());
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
          blocked_turns[turn_id] = 1;
      }
    }
  }
  for (const LaneId lane : borrowed_) {
    if (blockages.empty() || blockages_.empty()) break;
    blockages[lane].borrowed = blockages_[lane].borrowed;
    blockages[lane].shut = blockages_[lane].shut;
  }
  blockages_ = std::move(blockages);
  state.blockages.assign(blockages_);
  state.blocked_turns.assign(blocked_turns);
}

List<const VehicleBody> Obstacles::heed(const Beat& beat, TrafficState& state) {
  const PhaseDriver& driver = beat.driver;
  std::vector<Point> places;
  places.reserve(bodies_.size());
  for (const VehicleBody& obstacle : bodies_) places.push_back(obstacle.centre);
  const std::vector<uint8_t> roads = roads_near(places, kObstacleSightM);
  std::vector<Overtaking> going_on;
  driver.each<heed_obstacles>({state.view(beat.network_view(), beat.now), driver.lend(roads),
                               driver.lend(overtakings_), driver.collect(going_on, state.order.size())},
                              state.order.count(), kOnOneThread);
  driver.settle();
  overtakings_ = std::move(going_on);
  if (!overtakings_.empty() || !borrowed_.empty()) borrow_lanes(beat, state);
  state.bodies.append(bodies_);
  return state.bodies;
}

void Obstacles::borrow_lanes(const Beat& beat, TrafficState& state) {
  for (const LaneId lane : borrowed_) {
    if (!blockages_.empty()) blockages_[lane].borrowed = blockages_[lane].shut = false;
  }
  borrowed_.clear();
  std::vector<OncomingLimit> limits;
  for (const Overtaking& overtaking : overtakings_) {
    const RoadId road = network_->lanes[overtaking.lane].road;
    const OncomingLimit limit = {oncoming_road(network_->view(), road),
                                 oncoming_limit_m(network_->roads[road], blockages_[overtaking.lane])};
    limits.push_back(limit);
    for (const LaneId lane : network_->roads[limit.road].lanes) {
      borrowed_.push_back(lane);
      blockages_[lane].borrowed = true;
      blockages_[lane].shut = limit.along_m < 2 * kLargestLorry.length_m;
    }
  }
  state.blockages.assign(blockages_);
  beat.driver.each<hold_oncoming>({state.view(beat.network_view(), beat.now), beat.driver.lend(limits)},
                                  state.order.count());
}

}  // namespace boulevard
