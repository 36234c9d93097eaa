#include "simulation/autopilot.hpp"

#include "physics/tyres.hpp"

namespace boulevard {
namespace {

constexpr double kLiningUpMs = 5;
constexpr double kManoeuvringMs = 2.5;
constexpr double kCalmBrakeMs2 = 3;

Vec2 widened(Vec2f vector) { return {vector.x, vector.y}; }

/// Roughly the metres that it would take to line up on a lane.
double cost_of_lane(const Network& network, LaneId id, const physics::Body& car) {
  const Lane& lane = network.lanes[id];
  const Road& road = network.roads[lane.road];
  if ((lane.modes & kCar) == 0 || road.path.length_m < car.size.length_m + 2) return 1e9;
  const Span<const PathPoint> line = network.line(road.path);
  const PathPlace place = place_beside(line, to_point(car.centre));
  const float half_m = car.size.length_m / 2;
  const PathSample nearest =
      sample(line, maths::clamp(place.along_m, half_m, road.path.length_m - half_m), lane.left_m);
  const Vec2 direction = widened(nearest.direction);
  const double run_up_m = 6 * maths::max(std::fabs(place.left_m - lane.left_m) - 0.8, 0.0) +
                          12 * maths::max(distance(direction, car.forward) - 0.05, 0.0) +
                          maths::square(car.forward_m_s()) / (2 * kCalmBrakeMs2);
  const bool too_short = maths::max<double>(place.along_m + run_up_m, half_m) + half_m > road.path.length_m;
  return distance(to_vec2(nearest.at), car.centre) + 6 * (1 - dot(direction, car.forward)) +
         (too_short ? 25 : 0) + 10 * std::fabs(nearest.z_m - car.height.z_m) +
         (road.part == kNoIndex ? 30 : 0);
}

/// To the nearest body in the strip that the car would sweep along `course`.
double clear_m(const physics::Body& car, Vec2 course, Span<const physics::Body> bodies) {
  double least_m = 1e9;
  for (const physics::Body& other : bodies) {
    if (other.id == car.id || !other.height.meets(car.height)) continue;
    const Vec2 offset = other.centre - car.centre;
    const double along = std::fabs(dot(other.forward, course));
    const double across = std::fabs(cross(other.forward, course));
    const double half_width_m =
        (car.size.width_m + other.size.length_m * across + other.size.width_m * along) / 2;
    const double half_length_m =
        (car.size.length_m + other.size.length_m * along + other.size.width_m * across) / 2;
    if (dot(offset, course) > 0 && std::fabs(cross(course, offset)) < half_width_m)
      least_m = maths::min(least_m, dot(offset, course) - half_length_m);
  }
  return least_m;
}

}  // namespace

void Autopilot::choose_lane(const Network& network, const RoadFinder& roads, const physics::Body& car) {
  if (lane_) {
    const Path& path = network.roads[network.lanes[lane_].road].path;
    if (place_beside(network.line(path), to_point(car.centre)).along_m + car.size.length_m / 2 <
        path.length_m)
      return;
  }
  double least = 1e9;
  for (const float within_m : {40.0F, 400.0F}) {
    std::vector<RoadId> near;
    roads.near(to_point(car.centre), within_m, near);
    for (const RoadId road : near) {
      for (const LaneId lane : network.roads[road].lanes) {
        const double cost = cost_of_lane(network, lane, car);
        lane_ = cost < least ? lane : lane_;
        least = maths::min(least, cost);
      }
    }
    if (least < within_m) return;
  }
}

physics::Controls Autopilot::drive(const Network& network, const physics::Body& car,
                                   Span<const physics::Body> bodies) {
  constexpr uint32_t kStuckFrames = 2 * physics::kFramesPerSecond;
  constexpr uint32_t kReverseFrames = 2 * physics::kFramesPerSecond;
  if (!lane_) return physics::Controls::of(0, 0, 0, true);
  const Span<const PathPoint> line = network.line(network.roads[network.lanes[lane_].road].path);
  const double speed_m_s = car.forward_m_s();
  const auto look_m = static_cast<float>(car.size.length_m * 0.8 + 0.5 * std::fabs(speed_m_s));
  const float along_m = maths::max(place_beside(line, to_point(car.centre)).along_m + look_m, 1.0F);
  const Vec2 target = to_vec2(sample(line, along_m, network.lanes[lane_].left_m).at);
  const double steer = physics::steer_towards(car, target);

  if (reverse_frames_ > 0) {
    --reverse_frames_;
    if (clear_m(car, -car.forward, bodies) < 0.6 + 0.3 * std::fabs(speed_m_s)) reverse_frames_ = 0;
    return physics::Controls::of(steer > 0 ? -1 : 1, 0, speed_m_s > -1.5 ? 0.5 : 0);
  }
  stuck_frames_ = std::fabs(speed_m_s) < 0.3 ? stuck_frames_ + 1 : 0;
  if (stuck_frames_ > kStuckFrames) {
    stuck_frames_ = 0;
    reverse_frames_ = kReverseFrames;
  }
  const double room_m = maths::max(clear_m(car, car.forward, bodies) - 1, 0.0);
  const double calm_m_s = dot(car.forward, unit(target - car.centre)) < 0.8 ? kManoeuvringMs : kLiningUpMs;
  const double wanted_m_s = maths::min(calm_m_s, std::sqrt(2 * kCalmBrakeMs2 * room_m));
  if (speed_m_s < -0.3) return physics::Controls::of(0, 0.6, 0);
  if (wanted_m_s < 0.3 && speed_m_s < 0.5) return physics::Controls::of(steer, 0, 0, true);
  const double hardest = speed_m_s * speed_m_s > 2 * kCalmBrakeMs2 * room_m ? 1 : 0.45;
  return physics::Controls::of(steer, maths::min((wanted_m_s - speed_m_s) / 2, 0.5),
                               maths::min(speed_m_s - wanted_m_s, hardest));
}

}  // namespace boulevard
