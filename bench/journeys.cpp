// bench_journeys [MAP FEED]: the cost of journeys by transit between random places, with their walks.
#include <fmt/core.h>

#include <ctime>
#include <exception>
#include <filesystem>
#include <utility>

#include "base/random.hpp"
#include "io/gtfs/read_gtfs.hpp"
#include "io/scenario/load.hpp"
#include "io/scenario/scenario_file.hpp"
#include "network/compile.hpp"
#include "network/tracks/lay_tracks.hpp"
#include "routing/transit/journey_planner.hpp"

namespace boulevard {
namespace {

constexpr const char* kMilan = "../shared/data/maps/milan.osm.pbf";
constexpr const char* kMilanFeed = "../shared/data/gtfs/milan.gtfs.zip";
constexpr uint32_t kBatchJourneys = 10'000;
constexpr uint32_t kBatches = 5;
constexpr float kNearStopM = 500;

/// The CPU time since it was last asked.
double lap_s() {
  static std::clock_t last = std::clock();
  const std::clock_t before = std::exchange(last, std::clock());
  return static_cast<double>(last - before) / CLOCKS_PER_SEC;
}

/// Near a stop, since a place with none needs no search.
Vec2 somewhere_served(const Timetable& timetable, Random& random) {
  const Vec2 stop = timetable.stops[random.below(timetable.stops.count())].at;
  const float east_m = random.between(-kNearStopM, kNearStopM);
  return stop + Vec2{east_m, random.between(-kNearStopM, kNearStopM)};
}

/// The walks of a journey: to its first stop, between its rides and on from its last.
void add_walks(const Timetable& timetable, const MatchedLines& lines, const JourneyRequest& request,
               const PlannedJourney& journey, Table<RouteRequest>& walks) {
  RouteEnd from = request.from;
  for (const Ride& ride : journey.rides) {
    const std::vector<Call>& calls = timetable.pattern_of(ride.run).calls;
    walks.push_back({{from, spot_of(lines.waiting[calls[ride.board].stop])}});
    from = spot_of(lines.waiting[calls[ride.alight].stop]);
  }
  walks.push_back({{from, request.to}});
}

/// Snaps, plans and routes one batch, and gives how many rides it has.
size_t plan_batch(const Timetable& timetable, const MatchedLines& lines, const JourneyPlanner& planner,
                  Router& router, Random& random) {
  const Driver driver;
  Table<JourneyRequest> requests;
  while (requests.size() < kBatchJourneys) {
    const Vec2 from = somewhere_served(timetable, random);
    const RouteEnds ends = router.snap(from, somewhere_served(timetable, random), AgentKind::kPerson);
    if (ends.failure == nullptr)
      requests.push_back({ends.from, ends.to, static_cast<int32_t>(7 * 3600 + random.below(12 * 3600))});
  }
  const std::vector<PlannedJourney> journeys = planner.plan(requests, router, driver);
  Table<RouteRequest> walks;
  size_t rides = 0;
  for (uint32_t k = 0; k < kBatchJourneys; ++k) {
    if (journeys[k].failure == nullptr) add_walks(timetable, lines, requests[k], journeys[k], walks);
    rides += journeys[k].rides.size();
  }
  router.plan(walks, driver);
  return rides;
}

/// The first batch also pays for the planner's tables and for the walk router's hierarchy, which a run builds
/// once and shares with all its walkers.
void time_journeys(const StreetPlan& plan, const Network& network) {
  const auto lines = std::make_shared<const MatchedLines>(match_lines(plan, network));
  lap_s();
  const JourneyPlanner planner(network, plan.timetable, lines, Driver());
  Router router(network, TravelMode::kWalk);
  Random random(1, 0, purpose("bench journeys"));
  size_t rides = plan_batch(plan.timetable, *lines, planner, router, random);
  const double first_s = lap_s();
  for (uint32_t batch = 1; batch < kBatches; ++batch)
    rides += plan_batch(plan.timetable, *lines, planner, router, random);
  const double rest_s = lap_s();

  constexpr uint32_t kJourneys = kBatches * kBatchJourneys;
  fmt::print("  {} journeys with {} rides, each snapped, planned and given a route for every walk\n",
             kJourneys, rides);
  fmt::print("  {:<58}{:>8.0f}\n", "journeys per CPU-second, all preparation included",
             kJourneys / (first_s + rest_s));
  fmt::print("  {:<58}{:>8.0f}\n", "  once prepared", (kJourneys - kBatchJourneys) / rest_s);
  fmt::print("  {:<58}{:>8.2f}\n", fmt::format("CPU-seconds to prepare, with the first {}", kBatchJourneys),
             first_s);
}

}  // namespace

void bench_journeys(const MapSource& map, const char* feed) {
  StreetPlan plan = load_plan(map, 1);
  lap_s();
  if (feed == nullptr) {
    add_town_lines(plan, map.town_km);
  } else {
    plan.timetable = gtfs::read_gtfs(gtfs::open_source(feed), plan, {}).timetable;
  }
  const Timetable& timetable = plan.timetable;
  fmt::print("Journeys on {}: {} stops, {} patterns, {} runs, read in {:.2f} CPU-seconds; one thread\n",
             name_of(map), timetable.stops.size(), timetable.patterns.size(), timetable.runs.size(), lap_s());
  lay_tracks(plan);
  time_journeys(plan, compile(plan));
}

}  // namespace boulevard

int main(int argc, char** argv) try {
  const bool has_milan = std::filesystem::exists(boulevard::kMilanFeed);
  const char* map = has_milan ? boulevard::kMilan : "town:6";
  const char* feed = has_milan ? boulevard::kMilanFeed : nullptr;
  boulevard::bench_journeys(boulevard::scenario_of_input(argc > 2 ? argv[1] : map).map,
                            argc > 2 ? argv[2] : feed);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "bench_journeys: {}\n", error.what());
  return 1;
}
