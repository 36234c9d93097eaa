#include "validation/crowd_streets.hpp"

#include "base/random.hpp"

namespace boulevard::scenes {
namespace {

/// Starts people at random, each way along each route. One in six has a companion.
void send_people(Scene& scene, uint64_t seed, const std::vector<std::vector<Traversal>>& routes,
                 float each_per_s) {
  Random random(seed, scene.now, purpose("street scene"));
  for (const std::vector<Traversal>& route : routes) {
    for (const std::vector<Traversal>& steps : {route, reversed(route)}) {
      if (!random.chance(each_per_s * kBeatS)) continue;
      scene.start_group(steps, random.chance(1.0F / 6) ? 2 : 1);
    }
  }
}

/// All at once, from doors along the first few metres.
void send_crowd(Scene& scene, const std::vector<Traversal>& steps, uint32_t people) {
  for (uint32_t k = 0; k < people; ++k) scene.start(scene.leg(steps, static_cast<float>(2 + k % 8)));
}

}  // namespace

CrossedStreet::CrossedStreet() {
  constexpr double kY = kKerbM + kInsetM;
  Paths paths;
  south_west = paths.add({{-30, -kY}, {0, -kY}}, 3, WalkwayKind::kSidewalk);
  south_east = paths.add({{0, -kY}, {30, -kY}}, 3, WalkwayKind::kSidewalk);
  north_west = paths.add({{-30, kY}, {0, kY}}, 3, WalkwayKind::kSidewalk);
  north_east = paths.add({{0, kY}, {30, kY}}, 3, WalkwayKind::kSidewalk);
  crossing = paths.add_crossing({0, -kY}, {0, kY}, 4, kInsetM);
  paths.network().walkways[south_west].side = paths.network().walkways[south_east].side = Side::kRight;
  network = paths.take();
}

Scene busy_crossing(uint64_t seed) {
  const CrossedStreet street;
  const std::vector<std::vector<Traversal>> routes = {
      street.northwards(),
      {backward(street.south_east), forward(street.crossing), backward(street.north_west)},
      street.along_the_south(),
      {forward(street.north_west), forward(street.north_east)}};
  Scene scene(street.network, seed);
  scene.answer = [=](Scene& on) {
    on.crossing().gate = on.now % ticks_of(60) >= ticks_of(40) ? Gate::kOpen : Gate::kHurry;
    send_people(on, seed, routes, 0.15F);
  };
  return scene;
}

Scene crossing_streams(float width_m, uint32_t people, uint64_t seed) {
  Paths paths;
  std::vector<WalkwayId> arms;
  for (const Vec2 end : {Vec2{25, 0}, Vec2{0, 25}, Vec2{-25, 0}, Vec2{0, -25}})
    arms.push_back(paths.add({end, {0, 0}}, width_m));
  Scene scene(paths.take(), seed);
  for (uint32_t k = 0; k < people; ++k)
    scene.start(scene.leg({forward(arms[k % 4]), backward(arms[(k + 1 + k / 4 % 3) % 4])}, 3));
  return scene;
}

Scene crossing_into_a_corner(uint32_t people, uint32_t against, uint64_t seed) {
  Paths paths;
  const std::vector<Traversal> steps = {
      forward(paths.add({{0, -30}, {0, 0}}, 6)), forward(paths.add_crossing({0, 0}, {0, 16}, 4, 1.2F)),
      forward(paths.add({{0, 16}, {3, 17}, {5, 21}}, 1)), forward(paths.add({{5, 21}, {5, 45}}, 3))};
  Scene scene(paths.take(), seed);
  scene.answer = [](Scene& on) { on.crossing().gate = Gate::kOpen; };
  send_crowd(scene, steps, people);
  send_crowd(scene, reversed(steps), against);
  return scene;
}

Scene passage_both_ways(float width_m, uint32_t people, uint64_t seed) {
  Paths paths;
  const std::vector<Traversal> steps = {forward(paths.add({{-30, 0}, {-3, 0}}, 6)),
                                        forward(paths.add({{-3, 0}, {11, 0}}, width_m)),
                                        forward(paths.add({{11, 0}, {38, 0}}, 6))};
  Scene scene(paths.take(), seed);
  send_crowd(scene, steps, people);
  send_crowd(scene, reversed(steps), people);
  return scene;
}

Scene busy_corner(uint64_t seed) {
  Paths paths;
  const WalkwayId west = paths.add({{-30, 0}, {0, 0}}, 3.5F, WalkwayKind::kSidewalk);
  const WalkwayId north = paths.add({{0, 0}, {0, 30}}, 3.5F, WalkwayKind::kSidewalk);
  Scene scene(paths.take(), seed);
  scene.answer = [=](Scene& on) { send_people(on, seed, {{forward(west), forward(north)}}, 0.6F); };
  return scene;
}

}  // namespace boulevard::scenes
