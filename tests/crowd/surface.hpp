#pragma once

#include <algorithm>

#include "validation/crowd_scene.hpp"

namespace boulevard::scenes {

/// How far a place lies outside every walkway; negative on one.
inline float off_surface_m(const Network& network, Point at) {
  float least_m = 1e9F;
  for (const Walkway& walkway : network.walkways) {
    const Span<const PathPoint> line = network.line(walkway.path);
    for (uint32_t k = 0; k + 1 < line.size(); ++k) {
      const Vec2f piece = line[k + 1].at - line[k].at;
      const Vec2f offset = at - line[k].at;
      const float share = std::clamp(dot(offset, piece) / std::max(dot(piece, piece), 1e-9F), 0.0F, 1.0F);
      least_m = std::min(least_m, length(offset - piece * share) - walkway.path.width_m / 2);
    }
  }
  return least_m;
}

inline size_t count_overlapping(const std::vector<Pose>& poses) {
  if (closest_pair_m(poses) >= kPersonRadiusM) return 0;
  return static_cast<size_t>(std::count_if(poses.begin(), poses.end(), [&](const Pose& a) {
    return std::any_of(poses.begin(), poses.end(), [&](const Pose& b) {
      return &a != &b && a.level == b.level && length(a.centre - b.centre) < kPersonRadiusM;
    });
  }));
}

/// The worst that has been seen of a scene.
struct Watch {
  float off_surface_m = -1000;
  float closest_m = 1000;
  float densest_m2 = 0;
  float fastest_m_s = 0;  ///< By the distance between two looks, so a jump shows.

  size_t sightings = 0;
  size_t overlaps = 0;  ///< Sightings of someone whose centre is within a radius of another's.

  void look(const Scene& scene) {
    const std::vector<Pose> poses = scene.poses();
    sightings += poses.size();
    overlaps += count_overlapping(poses);
    densest_m2 = std::max(densest_m2, peak_density_m2(poses));
    closest_m = std::min(closest_m, closest_pair_m(poses));
    auto was = before_.begin();
    for (const Pose& pose : poses) {
      off_surface_m = std::max(off_surface_m, scenes::off_surface_m(scene.network, pose.centre));
      while (was != before_.end() && was->agent < pose.agent) ++was;
      if (was == before_.end() || !(was->agent == pose.agent)) continue;
      fastest_m_s = std::max(
          fastest_m_s, length(pose.centre - was->centre) / static_cast<float>(scene.seconds() - then_s_));
    }
    before_ = poses;
    then_s_ = scene.seconds();
  }

  /// Runs until all have arrived or the time is up.
  void run(Scene& scene, double longest_s, double every_s = 0.7) {
    while (!scene.all_arrived() && scene.seconds() < longest_s) {
      scene.run(every_s);
      look(scene);
    }
  }

 private:
  std::vector<Pose> before_;
  double then_s_ = 0;
};

}  // namespace boulevard::scenes
