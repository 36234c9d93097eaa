#include <gtest/gtest.h>

#include <algorithm>

#include "base/random.hpp"
#include "riders/paper_lines.hpp"
#include "routing/transit/service_level.hpp"

namespace boulevard {
namespace {

constexpr int32_t kNoArrivalS = 1'000'000;

Vec2 anywhere_in_town(Random& random) {
  const float x_m = random.between(-1400, 1400);
  return {x_m, random.between(-1400, 1400)};
}

/// With loops, runs that overtake, stations, transfer rules, and calls that are restricted or not served.
PaperLines tangle_of_lines(Random& random) {
  constexpr uint32_t kStops = 24;
  PaperLines paper;
  for (uint32_t k = 0; k < kStops; ++k)
    paper.add_stop(anywhere_in_town(random), k % 4 == 0 ? 70 : 0, k < 8 ? k % 4 : kNoIndex);
  for (uint32_t line = 0; line < 9; ++line) {
    std::vector<StopId> stops = {StopId(random.below(kStops))};
    while (stops.size() < 5) stops.emplace_back((stops.back().index + 1 + random.below(kStops - 1)) % kStops);
    const PatternId pattern = paper.add_pattern(stops);
    paper.timetable->patterns[pattern].calls[random.below(5)].boards = line % 3 != 0;
    paper.timetable->patterns[pattern].calls[random.below(5)].alights = line % 3 != 1;
    if (line % 4 == 0) paper.lines->patterns[pattern].halts[2] = {};
  }
  for (int32_t start_s = 0; start_s < 9000; start_s += 45) {
    const PatternId pattern(random.below(9));
    paper.add_run(pattern, start_s, static_cast<int32_t>(30 + random.below(150)));
  }
  for (uint32_t k = 0; k < kStops; k += 3)
    paper.timetable->transfers.push_back({StopId(k), StopId(k), 300, k % 2 == 0});
  return paper;
}

/// The arrival at each stop after one more ride, by trying every run between every two of its calls.
Table<int32_t> ride_every_run(const PaperLines& paper, const Table<int32_t>& ready_s) {
  const Timetable& timetable = *paper.timetable;
  Table<int32_t> arrive_s(ready_s.size(), kNoArrivalS);
  for (const RunId run : IdRange<RunId>{0, timetable.runs.count()}) {
    const std::vector<Call>& calls = timetable.pattern_of(run).calls;
    bool aboard = false;
    for (uint32_t k = 0; k < calls.size(); ++k) {
      if (!paper.lines->patterns[timetable.runs[run].pattern].halts[k].served()) continue;
      if (aboard && calls[k].alights)
        arrive_s[calls[k].stop] = std::min(arrive_s[calls[k].stop], timetable.arrive_s(run, k));
      aboard = aboard || (calls[k].boards && ready_s[calls[k].stop] <= timetable.depart_s(run, k));
    }
  }
  return arrive_s;
}

int32_t plainly_felt_s(const PaperLines& paper, const JourneyPlanner& planner, const RideQuery& query) {
  Table<int32_t> ready_s(paper.timetable->stops.size(), kNoArrivalS);
  for (const StopWalk start : query.starts) ready_s[start.stop] = query.depart_s + start.walk_s;
  int32_t best_s = kNoArrivalS;
  for (int32_t changes = 0; changes < static_cast<int32_t>(kMostRides); ++changes) {
    const Table<int32_t> arrive_s = ride_every_run(paper, ready_s);
    for (const StopWalk end : query.ends)
      best_s = std::min(best_s, arrive_s[end.stop] + end.walk_s + changes * kChangeDislikeS);
    for (uint32_t stop = 0; stop < arrive_s.count(); ++stop) {
      for (const Change& change : planner.changes()[stop])
        ready_s[change.to] = std::min(ready_s[change.to], arrive_s[stop] + change.least_s);
    }
  }
  return best_s;
}

/// When the rides, as given, bring someone to the goal; `kNoArrivalS` if one cannot be caught.
int32_t replayed_s(const Timetable& timetable, const JourneyPlanner& planner, const RideQuery& query,
                   const std::vector<Ride>& rides) {
  std::vector<StopWalk> ready = query.starts;
  int32_t time_s = query.depart_s;
  StopId at;
  const auto time_to = [&](const std::vector<StopWalk>& walks, StopId stop) {
    const auto walk =
        std::find_if(walks.begin(), walks.end(), [&](StopWalk one) { return one.stop == stop; });
    return walk == walks.end() ? kNoArrivalS : time_s + walk->walk_s;
  };
  for (const Ride& ride : rides) {
    const std::vector<Call>& calls = timetable.pattern_of(ride.run).calls;
    if (time_to(ready, calls[ride.board].stop) > timetable.depart_s(ride.run, ride.board)) return kNoArrivalS;
    time_s = timetable.arrive_s(ride.run, ride.alight);
    at = calls[ride.alight].stop;
    ready.clear();
    for (const Change& change : planner.changes()[at]) ready.push_back({change.to, change.least_s});
  }
  return time_to(query.ends, at);
}

TEST(SlowPlanner, FindsWhatAPlainSearchOfEveryRunFinds) {
  Random random(1, 0, purpose("planner test"));
  std::vector<uint32_t> by_rides(kMostRides + 1);
  for (int round = 0; round < 6; ++round) {
    const PaperLines paper = tangle_of_lines(random);
    const JourneyPlanner planner = paper.planner();
    const Processions processions = form_processions(*paper.timetable, *paper.lines);
    for (int k = 0; k < 150; ++k) {
      const RouteEnd from = PaperLines::spot(anywhere_in_town(random));
      const RouteEnd to = PaperLines::spot(anywhere_in_town(random));
      const RideQuery query = planner.query_for({from, to, static_cast<int32_t>(random.below(8500))});
      const TransitJourney journey = find_rides(*paper.timetable, processions, planner.changes(), query);
      ++by_rides[journey.rides.size()];
      ASSERT_EQ(journey.rides.empty() ? kNoArrivalS : journey.felt_s(),
                plainly_felt_s(paper, planner, query));
      if (journey.rides.empty()) continue;
      ASSERT_EQ(replayed_s(*paper.timetable, planner, query, journey.rides), journey.arrive_s);
    }
  }
  for (const size_t rides : {0, 1, 2, 3}) EXPECT_GT(by_rides[rides], 3U) << rides;
}

TEST(SlowPlanner, WalksToStopsTakeAsLongAsTheRoutersOwn) {
  Random random(2, 0, purpose("planner test"));
  const PaperLines paper = tangle_of_lines(random);
  const StopWalks walks(PaperLines::network(), *paper.timetable, *paper.lines, Driver());
  uint32_t compared = 0;
  for (int k = 0; k < 24; ++k) {
    const RouteEnd from =
        PaperLines::spot(k < 4 ? paper.timetable->stops[k].at + Vec2{3, 3} : anywhere_in_town(random));
    const std::vector<StopWalk> near = walks.near(*from.begin());
    for (const Call& call : paper.timetable->patterns[k % 9].calls) {
      const float routed_s =
          PaperLines::router().plan({from, spot_of(paper.lines->waiting[call.stop])}).duration_s;
      const auto walk =
          std::find_if(near.begin(), near.end(), [&](StopWalk one) { return one.stop == call.stop; });
      if (walk == near.end()) {
        EXPECT_GT(routed_s, longest_stop_walk_s(LineKind::kBus) - 3);
      } else {
        EXPECT_NEAR(walk->walk_s, routed_s, 3);
        ++compared;
      }
    }
  }
  EXPECT_GT(compared, 15U);
}

TEST(SlowPlanner, PeopleBoardAtTheNearestStopThatTheirVehicleCallsAt) {
  PaperLines paper;
  const PatternId line = paper.add_pattern(
      {paper.add_stop(kSouthWest), paper.add_stop(kSouthWest + Vec2{400, 0}), paper.add_stop(kNorthEast)});
  paper.add_run(line, 1000, 100);
  const PlannedJourney journey = paper.plan(kSouthWest + Vec2{380, 0}, kNorthEast, 0);
  ASSERT_EQ(journey.rides.size(), 1U);
  EXPECT_EQ(journey.rides[0].board, 1U);
}

TEST(SlowPlanner, AChangeKeepsToTheFeedsRules) {
  PaperLines paper;
  const StopId corner = paper.add_stop(kSouthEast);
  paper.add_run(paper.add_pattern({paper.add_stop(kSouthWest), corner}), 100, 200);
  const PatternId onward = paper.add_pattern({corner, paper.add_stop(kNorthEast)});
  const std::vector<RunId> runs = {paper.add_run(onward, 300, 200), paper.add_run(onward, 400, 200),
                                   paper.add_run(onward, 700, 200)};
  const auto second_run = [&] { return paper.plan(kSouthWest, kNorthEast, 0).rides.at(1).run; };
  EXPECT_EQ(second_run(), runs[1]);
  paper.timetable->transfers = {{corner, corner, 0, false}};
  EXPECT_EQ(second_run(), runs[0]);
  paper.timetable->transfers = {{corner, corner, 240, false}};
  EXPECT_EQ(second_run(), runs[2]);
  paper.timetable->transfers = {{corner, corner, 0, true}};
  EXPECT_STREQ(paper.plan(kSouthWest, kNorthEast, 0).failure,
               "no service reaches the destination within four hours");
}

TEST(SlowPlanner, PeopleWalkWhereThatIsQuickerAndSayWhyTheyCannotGo) {
  PaperLines paper;
  const Vec2 near = kSouthWest + Vec2{500, 0};
  paper.add_run(paper.add_pattern({paper.add_stop(kSouthWest), paper.add_stop(near)}), 1000, 60);
  EXPECT_EQ(paper.plan(kSouthWest, near, 900).rides.size(), 1U);
  for (const int32_t depart_s : {0, 2000}) {
    const PlannedJourney walk = paper.plan(kSouthWest, near, depart_s);
    EXPECT_TRUE(walk.rides.empty() && walk.failure == nullptr);
    EXPECT_NEAR(walk.arrive_s - depart_s, 450, 120);
  }
  EXPECT_STREQ(paper.plan(kSouthWest, kNorthEast, 900).failure,
               "no stop is within a walk of the destination");
  EXPECT_STREQ(paper.plan(kNorthEast, kSouthWest, 900).failure, "no stop is within a walk of the origin");
}

TEST(ServiceLevel, GuessesTheWalkTheWaitAndAChange) {
  StreetPlan town = generate_town(3);
  add_town_lines(town, 3);
  const ServiceLevel level(town.timetable);
  const NearbyService west = level.near({-1300, 0});
  EXPECT_NEAR(west.wait_s, 180, 5);  // The tram comes every six minutes.
  EXPECT_FALSE(level.near({-1400, 1400}));
  const float direct_s = guess_transit_s(west, level.near({1300, 0}), 2600).value();
  EXPECT_TRUE(direct_s > 600 && direct_s < 1500) << direct_s;
  EXPECT_GT(guess_transit_s(west, level.near({1300, 1400}), 2600).value(), direct_s + 180);
}

}  // namespace
}  // namespace boulevard
