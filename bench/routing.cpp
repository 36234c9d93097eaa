// bench_routing [INPUT]: the cost of car routes between random places, and of preparing for them.
#include <fmt/core.h>

#include <ctime>
#include <exception>
#include <filesystem>

#include "base/random.hpp"
#include "io/scenario/load.hpp"
#include "io/scenario/scenario_file.hpp"
#include "network/compile.hpp"
#include "routing/graph/plain_search.hpp"
#include "routing/router.hpp"

namespace boulevard {
namespace {

constexpr const char* kMilan = "../shared/data/maps/milan.osm.pbf";
constexpr uint32_t kRoutes = 10'000;
constexpr uint32_t kCheckedPaths = 100;
constexpr uint32_t kWeightChanges = 5;

template <class Work>
double cpu_s(const Work& work) {
  const std::clock_t before = std::clock();
  work();
  return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
}

/// Half the roads are delayed, by up to a minute.
Table<float> random_delays_s(const Network& network, Random& random) {
  Table<float> delays_s(network.roads.size());
  for (float& delay_s : delays_s) delay_s = maths::max(0.0F, random.between(-60, 60));
  return delays_s;
}

/// From a place to a list of roads, through the router that a run uses.
void time_routes(const Network& network) {
  Random random(1, 0, purpose("routing bench"));
  const auto anywhere = [&] {
    return to_vec2(network.junctions[random.below(network.junctions.count())].centre);
  };
  Router router(network, TravelMode::kCar);
  Table<RouteRequest> requests(kRoutes);
  const double snap_s = cpu_s([&] {
    for (RouteRequest& request : requests) {
      const Vec2 from = anywhere();
      request.ends = router.snap(from, anywhere(), AgentKind::kCar);
    }
  });
  std::erase_if(requests, [](const RouteRequest& request) { return request.ends.failure != nullptr; });
  router.plan(requests, Driver());  // By now it has built its hierarchy.

  double weights_s = 0;
  for (uint32_t k = 0; k < kWeightChanges; ++k) {
    router.set_delays(random_delays_s(network, random));
    router.refresh(0);
    weights_s += cpu_s([&] { router.plan(requests[0].ends); }) / kWeightChanges;
    router.plan(requests[Range{0, maths::min(requests.count(), kRoutes / 10)}], Driver());
  }
  std::vector<Route> routes;
  const double plan_s = cpu_s([&] { routes = router.plan(requests, Driver()); });
  double mean_km = 0;
  for (const Route& route : routes) mean_km += route.length_m / 1000 / static_cast<double>(routes.size());
  fmt::print("  {:<46}{:>8.0f}   (mean {:.1f} km)\n", "routes per CPU-second, snapped and unpacked",
             1 / (plan_s / requests.count() + snap_s / kRoutes), mean_km);
  fmt::print("  {:<46}{:>8.1f}\n", "of which snapping, microseconds a route", snap_s * 1e6 / kRoutes);
  fmt::print("  {:<46}{:>8.3f}\n", "new weights, CPU seconds", weights_s);
}

/// Says whether the hierarchy gave the same costs as Dijkstra's algorithm.
bool time_against_dijkstra(const Network& network) {
  const TravelGraph travel = car_graph(network);
  Table<Weight> weights;
  for (const TravelArc& arc : travel.arcs)
    weights.push_back(1 + static_cast<Weight>(1000 * (arc.time_s + arc.dislike_s)));
  Hierarchy hierarchy;
  fmt::print("  {:<46}{:>8.3f}\n", "building the hierarchy, CPU seconds",
             cpu_s([&] { hierarchy = contract(travel.graph, Driver()); }));
  HierarchyWeights customised;
  customise(hierarchy, weights, Driver(), customised);

  Random random(2, 0, purpose("routing bench"));
  uint32_t equal = 0;
  const double plain_s = cpu_s([&] {
    for (uint32_t k = 0; k < kCheckedPaths; ++k) {
      const PathQuery query = {{{random.below(network.roads.count()), 0}},
                               {{random.below(network.roads.count()), 0}}};
      if (plain_search(travel.graph, weights, query).cost ==
          hierarchy_search(hierarchy, customised, query).cost)
        ++equal;
    }
  });
  fmt::print("  {:<46}{:>8}\n", "links in the hierarchy",
             hierarchy.links[kAway].upper.size() + hierarchy.links[kTowards].upper.size());
  fmt::print("  {:<46}{:>8.0f}   ({} of {} costs equal the hierarchy's)\n",
             "paths per CPU-second by Dijkstra", kCheckedPaths / plain_s, equal, kCheckedPaths);
  return equal == kCheckedPaths;
}

}  // namespace
}  // namespace boulevard

int main(int argc, char** argv) try {
  const char* usual = std::filesystem::exists(boulevard::kMilan) ? boulevard::kMilan : "town:15";
  const boulevard::MapSource map = boulevard::scenario_of_input(argc > 1 ? argv[1] : usual).map;
  const boulevard::Network network = boulevard::compile(boulevard::load_plan(map, 1));
  fmt::print("Car routes on {}: {} roads, {} movements, one thread\n", name_of(map), network.roads.size(),
             network.movements.size());
  boulevard::time_routes(network);
  return boulevard::time_against_dijkstra(network) ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "bench_routing: {}\n", error.what());
  return 1;
}
