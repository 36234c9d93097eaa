// How long the engine takes over an edit in the viewer. Usage: bench_edits [MAP or SCENARIO]

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <nlohmann/json.hpp>

#include "io/scenario/load.hpp"
#include "io/scenario/scenario_file.hpp"
#include "scene/edit/edit_json.hpp"
#include "scene/live/city_session.hpp"

namespace boulevard {
namespace {

constexpr double kRunInS = 300;
constexpr uint32_t kTimedEdits = 7;

double wall_s() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// From the page's command until the new map is sent to it. Each edit closes a block that has a car on it.
void print_edit_cost(const char* input) {
  RunParts parts = load_parts(scenario_of_input(input), [](const std::string&) {});
  parts.definition.warmup_s = kRunInS;
  uint32_t maps = 0;
  const auto count_maps = [&](ViewerId, const live::Message& message) {
    maps += static_cast<live::MessageKind>(message->back()) == live::MessageKind::kMap ? 1 : 0;
  };
  live::CitySession session({"", false, parts.plan, parts.network}, parts.definition, {wall_s, count_maps});
  const Simulation& simulation = session.simulation();
  const auto say = [&](const live::Json& command) { session.receive(1, command.dump()); };
  session.join(1);
  say({{"type", "map"}});
  while (simulation.now() < simulation.start() + ticks_of(kRunInS) && !simulation.finished()) session.work();
  say({{"type", "region"},
       {"minX", -400},
       {"minY", -400},
       {"maxX", 400},
       {"maxY", 400},
       {"focusX", 0},
       {"focusY", 0},
       {"bodyRadius", 400}});

  std::vector<double> took_s;
  for (const Pose& pose : simulation.poses()) {
    if (pose.kind != AgentKind::kCar || took_s.size() == kTimedEdits) continue;
    const uint32_t maps_before = maps;
    const size_t edits_before = simulation.edits().size();
    const double began_s = wall_s();
    say({{"type", "edit"},
         {"ticket", 0},
         {"edit", {{"kind", "close"}, {"at", live::point_json(to_vec2(pose.centre))}}}});
    if (simulation.edits().size() == edits_before) continue;
    for (; maps == maps_before && !simulation.finished(); session.work()) say({{"type", "ack"}});
    took_s.push_back(wall_s() - began_s);
  }
  std::sort(took_s.begin(), took_s.end());
  fmt::print("{}, {} on the street: an edit takes {:.2f} s, and the slowest of {} took {:.2f} s\n", input,
             simulation.poses().size(), took_s.at(took_s.size() / 2), took_s.size(), took_s.back());
}

}  // namespace
}  // namespace boulevard

int main(int argc, char** argv) try {
  boulevard::print_edit_cost(argc > 1 ? argv[1] : "town:2");
} catch (const std::exception& error) {
  fmt::print(stderr, "bench_edits: {}\n", error.what());
  return 1;
}
