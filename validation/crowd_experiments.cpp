#include "validation/crowd_experiments.hpp"

#include <cmath>

#include "base/random.hpp"

namespace boulevard::scenes {

float peak_density_m2(std::vector<Pose> poses) {
  constexpr float kRadiusM = 1.128F;
  std::sort(poses.begin(), poses.end(), [](const Pose& a, const Pose& b) { return a.centre.x < b.centre.x; });
  std::vector<int> counts(poses.size(), 1);
  int most = 0;
  for (size_t i = 0; i < poses.size(); ++i) {
    for (size_t j = i + 1; j < poses.size() && (poses[j].centre - poses[i].centre).x < kRadiusM; ++j) {
      const int near = length(poses[j].centre - poses[i].centre) < kRadiusM ? 1 : 0;
      counts[i] += near;
      counts[j] += near;
    }
    most = std::max(most, counts[i]);
  }
  return static_cast<float>(most) / 4;
}

Scene fill_corridor(const Corridor& corridor) {
  constexpr int kCorners = 64;

  constexpr size_t kLaps = 40;
  std::vector<Vec2> ring;
  for (int k = 0; k <= kCorners; ++k) {
    const double angle = 2 * maths::kPi * (k % kCorners) / kCorners;
    ring.push_back(Vec2{maths::cos(angle), maths::sin(angle)} * corridor.radius_m());
  }
  Paths paths;
  const WalkwayId walkway = paths.add(ring, corridor.width_m);
  Scene scene(paths.take(), corridor.seed, corridor.keep_to_one_side);

  const auto count =
      static_cast<uint32_t>(std::lround(corridor.density_m2 * corridor.width_m * corridor.length_m));
  std::vector<uint32_t> places(count);
  Random random(corridor.seed, 0, purpose("corridor"));
  for (uint32_t k = 0; k < count; ++k) {
    places[k] = k;
    std::swap(places[k], places[random.below(k + 1)]);
  }
  const float lap_m = scene.network.walkways[walkway].path.length_m;
  for (uint32_t k = 0; k < count; ++k) {
    const bool back = corridor.goes_back(AgentId(k));
    const float along_m = lap_m * static_cast<float>(places[k]) / static_cast<float>(count);
    // Steps of the golden ratio across the width keep each place clear of the last few.
    const double across = std::fmod(places[k] * 0.618034, 1.0) - 0.5;
    const float left_m = static_cast<float>(across) * (corridor.width_m - 2 * kPersonRadiusM);
    const std::vector<Traversal> laps(kLaps, Traversal::of(walkway, back));
    scene.place(scene.leg(laps, back ? lap_m - along_m : along_m), back ? -left_m : left_m);
  }
  return scene;
}

double measure_speed(Scene& scene, const Corridor& corridor, int seconds) {
  constexpr int kEveryS = 5;
  std::vector<Pose> before = scene.poses();
  double turned = 0;
  for (int passed = 0; passed < seconds; passed += kEveryS) {
    scene.run(kEveryS);
    const std::vector<Pose> after = scene.poses();
    for (size_t k = 0; k < after.size(); ++k) {
      const Vec2 a = to_vec2(before[k].centre);
      const Vec2 b = to_vec2(after[k].centre);
      turned += maths::atan2(cross(a, b), dot(a, b)) * (corridor.goes_back(after[k].agent) ? -1 : 1);
    }
    before = after;
  }
  return turned * corridor.radius_m() / static_cast<double>(before.size()) / seconds;
}

double corridor_speed(const Corridor& corridor, int settle_s, int measure_s) {
  Scene scene = fill_corridor(corridor);
  scene.run(settle_s);
  return measure_speed(scene, corridor, measure_s);
}

double share_in_lanes(const std::vector<Pose>& poses, const Corridor& corridor) {
  uint32_t alike = 0;
  for (const Pose& pose : poses) {
    float least_m2 = 1e9F;
    AgentId nearest;
    for (const Pose& other : poses) {
      const Vec2f offset = other.centre - pose.centre;
      if (other.agent == pose.agent || dot(offset, offset) >= least_m2) continue;
      least_m2 = dot(offset, offset);
      nearest = other.agent;
    }
    alike += corridor.goes_back(nearest) == corridor.goes_back(pose.agent) ? 1 : 0;
  }
  return static_cast<double>(alike) / static_cast<double>(poses.size());
}

double count_lanes(const std::vector<Pose>& poses, const Corridor& corridor) {
  constexpr double kBandM = 0.5;
  const auto sectors = static_cast<size_t>(corridor.length_m / 4);
  const auto bands = static_cast<size_t>(corridor.width_m / kBandM) + 1;
  std::vector<std::vector<int>> votes(sectors, std::vector<int>(bands));
  for (const Pose& pose : poses) {
    const Vec2 at = to_vec2(pose.centre);
    const double turn = maths::atan2(at.y, at.x) / (2 * maths::kPi) + 0.5;
    const double out_m = std::max(length(at) - corridor.radius_m() + corridor.width_m / 2, 0.0);
    votes[static_cast<size_t>(turn * static_cast<double>(sectors)) % sectors][std::min(
        static_cast<size_t>(out_m / kBandM), bands - 1)] += corridor.goes_back(pose.agent) ? -1 : 1;
  }
  uint32_t lanes = 0;
  for (const std::vector<int>& sector : votes) {
    int last = 0;
    for (const int vote : sector) {
      if (vote != 0 && vote * last <= 0) ++lanes;
      if (vote != 0) last = vote;
    }
  }
  return static_cast<double>(lanes) / static_cast<double>(sectors);
}

Scene fill_room(float opening_m, uint32_t people, uint64_t seed) {
  constexpr float kRoomM = 7;
  constexpr float kApartM = 0.6F;
  constexpr uint32_t kAbreast = 11;
  constexpr float kDepthM = 40;
  Paths paths;
  const WalkwayId room = paths.add({{-kDepthM - kRoomM / 2, 0}, {-kRoomM / 2, 0}}, kRoomM);
  const WalkwayId passage = paths.add({{-kRoomM / 2, 0}, {3 + kRoomM / 2, 0}}, opening_m);
  const WalkwayId outside = paths.add({{3 + kRoomM / 2, 0}, {15, 0}}, kRoomM);
  Scene scene(paths.take(), seed);
  for (uint32_t k = 0; k < people; ++k) {
    const uint32_t rank = k / kAbreast;
    const StartLeg leg = scene.leg({forward(room), forward(passage), forward(outside)},
                                   kDepthM - static_cast<float>(rank) * kApartM);
    scene.place(leg, (static_cast<float>(k % kAbreast) - (kAbreast - 1) / 2.0F) * kApartM);
  }
  return scene;
}

double opening_flow(float opening_m, uint32_t people, uint64_t seed) {
  constexpr double kLongestS = 900;
  Scene scene = fill_room(opening_m, people, seed);
  while (!scene.all_arrived() && scene.seconds() < kLongestS) scene.run(1);
  if (!scene.all_arrived()) return 0;
  const uint32_t skipped = people / 10;
  const std::vector<Arrived>& arrived = scene.events.arrived;
  return (people - 1 - 2 * skipped) / seconds_of(arrived[people - 1 - skipped].tick - arrived[skipped].tick);
}

}  // namespace boulevard::scenes
