// A game's loop: take a car, chase the nearest other one through the city, and hit it.
// Usage: crash [MAP]

#include <algorithm>
#include <boulevard/boulevard.hpp>
#include <cmath>
#include <cstdio>

using boulevard::Pose;

namespace {

float metres_between(const Pose& a, const Pose& b) {
  return std::hypot(b.centre.x - a.centre.x, b.centre.y - a.centre.y);
}

/// The angle to another body, in radians; positive to the left.
float bearing(const Pose& from, const Pose& to) {
  const float x = to.centre.x - from.centre.x;
  const float y = to.centre.y - from.centre.y;
  return std::atan2(from.heading.x * y - from.heading.y * x, from.heading.x * x + from.heading.y * y);
}

/// Steers for the nearest car that is more or less straight ahead.
boulevard::Controls chase(const Pose& mine, std::span<const Pose> poses) {
  const Pose* prey = nullptr;
  for (const Pose& other : poses) {
    if (other.id == mine.id || other.kind != boulevard::Kind::kCar || std::abs(bearing(mine, other)) > 0.2F)
      continue;
    if (prey == nullptr || metres_between(mine, other) < metres_between(mine, *prey)) prey = &other;
  }
  return {.steer = prey == nullptr ? 0 : 2 * bearing(mine, *prey), .throttle = 1};
}

int play(const char* map) {
  auto city = boulevard::Simulation::load(map, {.settings = {{"demand.wander", "600,300"}}});
  city.run(30);
  const auto cars = city.poses();
  const boulevard::Id player = std::ranges::max(cars, {}, &Pose::speed_m_s).id;

  for (int frame = 0; frame < 60 * 60; ++frame) {
    const auto poses = city.poses();  // A game would draw these, over city.meshes().
    city.drive(player, chase(*std::ranges::find(poses, player, &Pose::id), poses));
    city.frame();
    for (const boulevard::Event& event : city.events()) {
      if (event.kind != boulevard::EventKind::kCollided || (event.id != player && event.other != player))
        continue;
      std::printf("crashed into %s at %.0f km/h, after %.1f s\n",
                  event.other == boulevard::kNobody ? "a wall" : "a car", event.closing_m_s * 3.6,
                  frame * boulevard::Simulation::kFrameS);
      return 0;
    }
  }
  std::puts("drove for a minute and hit nothing");
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return play(argc > 1 ? argv[1] : "town:2");
  } catch (const boulevard::InputError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
