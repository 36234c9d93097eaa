// The cost of a frame in a pile-up, and of one pair by bitmaps and by exact polygons.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <numeric>
#include <vector>

#include "../validation/physics_scenes.hpp"

namespace boulevard::physics {
namespace {

constexpr uint32_t kRepeats = 5;

double cpu_s() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

/// Five seconds, in which all the cars arrive. In a crush they keep their throttles down afterwards. A frame
/// counts with its best time of the repeats.
void time_pile_up(uint32_t cars, Response response, const char* name, bool crush = false) {
  std::vector<double> frames_ms(5 * kFramesPerSecond, 1e30);
  size_t most_touches = 0;
  for (uint32_t repeat = 0; repeat < kRepeats; ++repeat) {
    World world = pile_up(cars, response);
    for (double& frame_ms : frames_ms) {
      const double before_s = cpu_s();
      most_touches = std::max(most_touches, crush ? world.step().size() : step_pile_up(world));
      frame_ms = std::min(frame_ms, (cpu_s() - before_s) * 1000);
    }
  }
  fmt::print("{:5} cars, {:8} {:6.3f} ms a frame, {:6.3f} in the worst; up to {} contacts\n", cars, name,
             std::accumulate(frames_ms.begin(), frames_ms.end(), 0.0) / static_cast<double>(frames_ms.size()),
             *std::max_element(frames_ms.begin(), frames_ms.end()), most_touches);
}

struct Trial {
  const Mask* mask_a = nullptr;
  const Mask* mask_b = nullptr;
  int32_t east = 0;
  int32_t north = 0;
  Outline outline_a;
  Outline outline_b;
};

template <class Test>
void time_pairs(const std::vector<Trial>& trials, const char* name, const Test& test) {
  double best_s = 1e30;
  uint32_t hits = 0;
  for (uint32_t repeat = 0; repeat < 10 * kRepeats; ++repeat) {
    const double before_s = cpu_s();
    hits = 0;
    for (const Trial& trial : trials) hits += test(trial) ? 1 : 0;
    best_s = std::min(best_s, cpu_s() - before_s);
  }
  const auto count = static_cast<double>(trials.size());
  fmt::print("{:15} {:5.1f} ns a pair, {:.1f}% touch\n", name, best_s * 1e9 / count, 100 * hits / count);
}

/// Pairs whose squares overlap. Both methods get their outlines ready turned.
void compare_methods() {
  const Shape shape(half_extent_of(Body().size));
  std::vector<Trial> trials(20000);
  Random random(1, 0, purpose("pairs"));
  const auto offset = [&] {
    return static_cast<int32_t>(random.below(4 * shape.half_square() - 1)) - 2 * shape.half_square() + 1;
  };
  const auto turn = [&](const Mask*& mask, Outline& outline) {
    const uint32_t heading = random.below(kFineHeadings);
    mask = &shape.mask(heading);
    outline = outline_of(shape.half_extent(), direction_of(2 * maths::kPi * heading / kFineHeadings));
  };
  for (Trial& trial : trials) {
    turn(trial.mask_a, trial.outline_a);
    turn(trial.mask_b, trial.outline_b);
    trial.east = offset();
    trial.north = offset();
  }
  time_pairs(trials, "bitmaps",
             [](const Trial& t) { return masks_overlap(*t.mask_a, *t.mask_b, t.east, t.north); });
  time_pairs(trials, "exact polygons", [](const Trial& t) {
    return overlap_m(t.outline_a, t.outline_b, Vec2{t.east * 1.0, t.north * 1.0} / (kPixelsPerMetre * 1.0),
                     0) > 0;
  });
}

}  // namespace
}  // namespace boulevard::physics

int main() {
  namespace physics = boulevard::physics;
  physics::time_pile_up(1000, physics::Response::kImpulse, "impulse");
  physics::time_pile_up(1000, physics::Response::kClassic, "classic");
  physics::time_pile_up(1000, physics::Response::kImpulse, "crush", true);
  physics::time_pile_up(4, physics::Response::kClassic, "classic");
  physics::compare_methods();
}
