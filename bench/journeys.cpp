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
constexpr uint32_t kJourneys = 10'000;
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

void time_journeys(const StreetPlan& plan, const Network& network) {
  const Timetable& timetable = plan.timetable;
  const auto lines = std::make_shared<const MatchedLines>(match_lines(plan, network));
  const Driver driver;
  lap_s();
  const JourneyPlanner planner(network, timetable, lines, driver);
  Router router(network, TravelMode::kWalk);
  const double prepare_s = lap_s();

  Random random(1, 0, purpose("bench journeys"));
  Table<JourneyRequest> requests;
  while (requests.size() < kJourneys) {
    const Vec2 from = somewhere_served(timetable, random);
    const RouteEnds ends = router.snap(from, somewhere_served(timetable, random), AgentKind::kPerson);
    if (ends.failure == nullptr)
      requests.push_back({ends.from, ends.to, static_cast<int32_t>(7 * 3600 + random.below(12 * 3600))});
  }
  const std::vector<PlannedJourney> journeys = planner.plan(requests, router, driver);
  const double plan_s = lap_s();

  Table<RouteRequest> walks;
  size_t rides = 0;
  size_t ridden = 0;
  for (uint32_t k = 0; k < kJourneys; ++k) {
    if (journeys[k].failure == nullptr) add_walks(timetable, *lines, requests[k], journeys[k], walks);
    rides += journeys[k].rides.size();
    ridden += journeys[k].rides.empty() ? 0 : 1;
  }
  router.plan(walks, driver);
  const double walks_s = lap_s();

  fmt::print("  {} journeys: {} with rides, {} rides and {} walks in all\n", kJourneys, ridden, rides,
             walks.size());
  fmt::print("  {:<58}{:>8.2f}\n", "CPU-seconds to prepare", prepare_s);
  fmt::print("  {:<58}{:>8.0f}\n", "journeys per CPU-second, snapped and with walks timed",
             kJourneys / plan_s);
  fmt::print("  {:<58}{:>8.0f}\n", "  with a route for each walk too", kJourneys / (plan_s + walks_s));
  fmt::print("  {:<58}{:>8.0f}\n", "  and with the preparation", kJourneys / (plan_s + walks_s + prepare_s));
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
