#pragma once

#include "base/random.hpp"
#include "validation/crowd_scene.hpp"

namespace boulevard::scenes {

/// A chain of walkways of every awkward sort: tiny, narrow, wide, doubling back, and over streets.
struct Tangle {
  Network network;
  std::vector<Traversal> steps;
  float length_m = 0;
};

inline Tangle make_tangle(uint64_t seed) {
  constexpr int kWalkways = 12;
  Random random(seed, 0, purpose("tangle"));
  Paths paths;
  Tangle tangle;
  Vec2 at;
  double angle = 0;
  const auto go = [&](double metres) {
    angle += random.chance(0.5F) ? random.between(-3.1F, 3.1F) : random.between(-0.5F, 0.5F);
    at = at + Vec2{maths::cos(angle), maths::sin(angle)} * metres;
    return at;
  };
  for (int k = 0; k < kWalkways; ++k) {
    const float width_m = random.chance(0.3F) ? random.between(0.5F, 1.2F) : random.between(1.2F, 6);
    std::vector<Vec2> line = {at};
    for (uint32_t pieces = 1 + random.below(3); pieces > 0; --pieces) {
      line.push_back(go(random.chance(0.4F) ? random.between(0.02F, 0.8F) : random.between(0.8F, 9)));
    }
    const WalkwayId id = paths.add(line, width_m);
    const float length_m = paths.network().walkways[id].path.length_m;
    if (random.chance(0.25F)) {
      const float near_m = random.chance(0.3F) ? 0 : random.between(0, 0.4F);
      const float far_m = random.chance(0.3F) ? 1 : random.between(0.6F, 1);
      paths.add_kerbs(id, near_m * length_m, far_m * length_m);
    }
    tangle.steps.push_back(forward(id));
    tangle.length_m += length_m;
  }
  tangle.network = paths.take();
  return tangle;
}

inline void open_all_gates(Scene& scene) {
  for (CrossingState& crossing : scene.meeting.view().crossings) crossing.gate = Gate::kOpen;
}

}  // namespace boulevard::scenes
