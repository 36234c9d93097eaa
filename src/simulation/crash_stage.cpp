#include "simulation/crash_stage.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "network/road_finder.hpp"

namespace boulevard {
namespace {

constexpr float kFarthestCrashM = 200;
constexpr float kSlidingMs2 = 7;  ///< With locked wheels.
constexpr float kOnTheSpotM = 2.5F;
constexpr float kStrikeFromM = 25;

}  // namespace

AgentId CrashStage::find_victim(Motion& motion) const {
  for (const Pose& pose : motion.vehicles_near({&at, 1}, 120)) {
    if (is_transit(pose.kind)) continue;
    const float slide_m = pose.speed_m_s * pose.speed_m_s / (2 * kSlidingMs2);
    const Vec2f offset = at - pose.centre;
    // The lane may bend on the way.
    const bool in_lane = std::fabs(cross(unit(pose.heading + direction), offset)) < 1.7F;
    const bool comes = dot(pose.heading, direction) > 0.5F && dot(offset, direction) > -kOnTheSpotM;
    if (pose.level == level && in_lane && comes && std::fabs(length(offset) - slide_m) < kOnTheSpotM)
      return pose.agent;
  }
  return {};
}

AgentId CrashStage::find_striker(Motion& motion, const physics::Body& victim) {
  const Pose struck = victim.pose();
  AgentId nearest;
  float least_m = kStrikeFromM;
  for (const Pose& pose : motion.vehicles_near({&struck.centre, 1}, kStrikeFromM)) {
    if (is_transit(pose.kind)) continue;
    const Vec2f offset = struck.centre - pose.centre;
    const bool behind = dot(pose.heading, unit(offset)) > 0.9F && dot(pose.heading, struck.heading) > 0.5F;
    if (pose.level != struck.level || !behind || length(offset) >= least_m) continue;
    nearest = pose.agent;
    least_m = length(offset);
  }
  return nearest;
}

std::vector<CrashStage> set_stages(const std::vector<StagedCrash>& crashes, double usual_clearing_s,
                                   const Projection& projection, const Network& network) {
  std::vector<CrashStage> stages;
  if (crashes.empty()) return stages;
  const RoadFinder finder(network);
  for (const StagedCrash& crash : crashes) {
    const Vec2 place = projection.to_plane(crash.place);
    std::vector<RoadId> roads;
    if (length(place) < 500'000) finder.near(to_point(place), kFarthestCrashM, roads);
    PathSample best;
    double least_m = kFarthestCrashM;
    for (const RoadId id : roads) {
      const Road& road = network.roads[id];
      const Span<const PathPoint> line = network.line(road.path);
      const float along_m =
          maths::clamp(place_beside(line, to_point(place)).along_m, 0.0F, road.path.length_m);
      for (const LaneId lane : road.lanes) {
        const PathSample point = sample(line, along_m, network.lanes[lane].left_m);
        if ((network.lanes[lane].modes & kCar) == 0 || distance(to_vec2(point.at), place) >= least_m)
          continue;
        least_m = distance(to_vec2(point.at), place);
        best = point;
      }
    }
    if (least_m >= kFarthestCrashM) {
      throw InputError(fmt::format("crash {} is at {},{}, more than {} m from any lane for cars",
                                   stages.size() + 1, crash.place.lon, crash.place.lat, kFarthestCrashM));
    }
    stages.push_back({best.at,
                      best.direction,
                      best.level,
                      ticks_of(crash.start_s),
                      ticks_of(crash.clear_after_s.value_or(usual_clearing_s)),
                      {}});
  }
  return stages;
}

}  // namespace boulevard
