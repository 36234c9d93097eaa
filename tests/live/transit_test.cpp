#include <gtest/gtest.h>

#include <algorithm>

#include "bundle/bundle.hpp"
#include "life/life.hpp"
#include "live/rig.hpp"
#include "network/tracks/lay_tracks.hpp"

namespace boulevard::live {
namespace {

const Venue& town_with_lines() {
  static const Venue venue = [] {
    StreetPlan plan = generate_town(1.2);
    add_town_lines(plan, 1.2);
    lay_tracks(plan);
    return venue_of(std::move(plan));
  }();
  return venue;
}

/// Three people who are at the tram's first stop by 08:05, for the one that leaves at 08:06.
RunDefinition tram_riders() {
  const Timetable& timetable = town_with_lines().plan->timetable;
  const std::vector<Call>& calls = timetable.patterns[0].calls;
  RunDefinition definition;
  definition.threads = 1;
  definition.start_s = kEightS;
  for (const char* name : {"a", "b", "c"}) {
    definition.demand.trips.push_back({name, kEightS + 240, TravelMode::kTransit, AgentKind::kCar,
                                       Projection().to_lon_lat(timetable.stops[calls.front().stop].at),
                                       Projection().to_lon_lat(timetable.stops[calls.back().stop].at)});
  }
  return definition;
}

TEST(WatchedTransit, ATramComesAsSectionsInItsLinesColourFromAnyDistance) {
  Rig rig(tram_riders(), town_with_lines());
  const Rig::Page& page = rig.open(1, 1000, 0);
  rig.go_to(30);
  const SentFrame& frame = page.frames.back();
  const auto look_of = [&](uint32_t id) {
    return frame.looks.at(std::find(frame.ids.begin(), frame.ids.end(), id) - frame.ids.begin());
  };
  const auto third =
      std::find_if(frame.ids.begin(), frame.ids.end(), [](uint32_t id) { return id / kAgentIds == 2; });
  ASSERT_NE(third, frame.ids.end());
  const uint32_t tram = *third % kAgentIds;
  EXPECT_EQ(look_of(tram), 0x2D1495BU);
  EXPECT_EQ(look_of(tram + kAgentIds), 0x3D1495BU);
  EXPECT_EQ(look_of(*third), 0x1D1495BU);
  const Json details = rig.details("agent", *third);
  EXPECT_EQ(details["id"], tram);
  EXPECT_EQ(details["run"]["line"]["name"], "T1");
}

TEST(WatchedTransit, PeopleAreSeenAtTheirStopAndFollowedIntoTheTram) {
  Rig rig(tram_riders(), town_with_lines());
  const Rig::Page& page = rig.open();
  rig.go_to(290);
  ASSERT_EQ(page.stops.size(), 1U);
  const SentBodies& stops = page.stops[0];
  EXPECT_EQ(stops.ids.size(), town_with_lines().plan->timetable.stops.size());
  const SentFrame frame = page.frames.back();
  std::vector<uint32_t> waiting;
  for (size_t k = 0; k < frame.ids.size(); ++k) {
    if (frame.ids[k] < kFirstWaitingId) continue;
    waiting.push_back(frame.ids[k]);
    EXPECT_LT(distance(Vec2{frame.x[k], frame.y[k]}, Vec2{stops.x[0], stops.y[0]}), 3);
  }
  ASSERT_EQ(waiting.size(), 3U);
  const Json stop = rig.details("stop", 0);
  EXPECT_EQ(stop["waiting"], 3);
  EXPECT_EQ(stop["departures"][0]["due"], kEightS + 360);
  EXPECT_EQ(rig.details("agent", waiting[0])["journey"]["stage"], "waits");

  rig.go_to(400);
  EXPECT_EQ(page.latest.at("details")["kind"], "rider");
  EXPECT_EQ(page.latest.at("details")["agent"]["run"]["load"], 3);
  EXPECT_EQ(page.latest.at("status")["riders"], (Json{{"waiting", 0}, {"riding", 3}}));
}

TEST(Bundle, CarriesATimetableAndItsTracks) {
  const Bundle opened = bundle_from(to_bytes({"", false, town_with_lines().plan, tram_riders()}));
  Simulation original(town_with_lines().plan, town_with_lines().network, tram_riders());
  Simulation copy(*opened.plan, opened.definition);
  for (Simulation* simulation : {&original, &copy}) run_to_end(*simulation);
  EXPECT_EQ(copy.summary().transit.value().boardings, 3U);
  EXPECT_EQ(copy.state_hash(), original.state_hash());
}

}  // namespace
}  // namespace boulevard::live
