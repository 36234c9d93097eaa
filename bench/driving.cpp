// What each frame of 1/60 s costs while a player drives in a busy city: input, physics, the traffic tick on
// every sixth, and the picture's data. `bench_driving [MAP]`.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <numeric>
#include <vector>

#include "base/random.hpp"
#include "io/scenario/load.hpp"
#include "scene/live/city_session.hpp"
#include "simulation/free_cars.hpp"

namespace boulevard {
namespace {

constexpr uint32_t kCars = 1500;
constexpr uint32_t kPeople = 5000;
constexpr uint32_t kFramesPerCar = 10 * physics::kFramesPerSecond;
constexpr uint32_t kCarsTaken = 30;

double thread_ms() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) * 1e-6;
}

std::string region_round(Vec2 at) {
  return fmt::format(
      R"({{"type":"region","minX":{},"minY":{},"maxX":{},"maxY":{},"focusX":{},"focusY":{},"bodyRadius":400}})",
      at.x - 1000, at.y - 1000, at.x + 1000, at.y + 1000, at.x, at.y);
}

/// The player takes another car every ten seconds, and drives it flat out into whatever comes.
void time_frames(const std::filesystem::path& map) {
  Scenario scenario;
  if (exists(map)) scenario.map.file = map;
  scenario.map.town_km = 3;
  scenario.run.threads = 1;
  scenario.run.demand.wandering_cars = kCars;
  scenario.run.demand.wandering_people = kPeople;
  scenario.wander_given = true;
  const RunParts parts = load_parts(scenario, [](const std::string&) {});
  double clock_s = 0;
  live::CitySession session({"", false, parts.plan, parts.network}, parts.definition,
                            {[&] { return clock_s; }, [](ViewerId, const live::Message&) {}});
  const FreeCars& free_cars = session.simulation().free_cars();
  session.join(1);

  std::vector<double> frames_ms;
  size_t most_free = 0;
  for (uint32_t frame = 0; frame < kCarsTaken * kFramesPerCar; ++frame) {
    const AgentId car(frame / kFramesPerCar * (kCars / kCarsTaken));
    const double steer = Random(1, frame / 30, purpose("joyride")).between(-0.15F, 0.15F);
    const double before_ms = thread_ms();
    if (frame % kFramesPerCar == 0)
      session.receive(1, fmt::format(R"({{"type":"take","id":{}}})", car.index));
    if (const FreeCar* driven = free_cars.find(car))
      session.receive(1, region_round(free_cars.body_of(*driven).centre));
    session.receive(
        1,
        fmt::format(R"({{"type":"controls","steer":{},"throttle":1,"brake":0,"handbrake":false}})", steer));
    session.receive(1, R"({"type":"ack"})");
    clock_s += physics::kFrameS;
    session.work();
    frames_ms.push_back(thread_ms() - before_ms);
    most_free = std::max(most_free, free_cars.cars().size());
  }

  const auto count_of = [&](Incident::Kind kind) {
    return std::count_if(free_cars.incidents().begin(), free_cars.incidents().end(),
                         [&](const Incident& incident) { return incident.kind == kind; });
  };
  fmt::print(
      "{}, {} cars and {} people: {} collisions between cars, {} wrecks, {} cars rejoined, up to {} free at "
      "once\n",
      name_of(scenario.map), kCars, kPeople, free_cars.log().between_bodies(), count_of(Incident::kWrecked),
      count_of(Incident::kRejoined), most_free);
  fmt::print("taking the first car, which builds the walls: {:.1f} ms\n", frames_ms[0]);
  frames_ms.erase(frames_ms.begin());
  std::sort(frames_ms.begin(), frames_ms.end());
  fmt::print(
      "{} frames: {:.2f} ms on average, {:.2f} at the 99th percentile, {:.2f} in the worst; {} took over "
      "16.7\n",
      frames_ms.size(),
      std::accumulate(frames_ms.begin(), frames_ms.end(), 0.0) / static_cast<double>(frames_ms.size()),
      frames_ms[frames_ms.size() * 99 / 100], frames_ms.back(),
      frames_ms.end() - std::upper_bound(frames_ms.begin(), frames_ms.end(), 1000 * physics::kFrameS));
}

}  // namespace
}  // namespace boulevard

int main(int argc, char** argv) {
  boulevard::time_frames(argc > 1 ? argv[1] : "../shared/data/maps/monaco.osm.pbf");
}
