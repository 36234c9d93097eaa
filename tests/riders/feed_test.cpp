#include <gtest/gtest.h>

#include <algorithm>

#include "riders/small_feed.hpp"
#include "support/messages.hpp"

namespace boulevard {
namespace {

class SmallFeed : public testing::Test {
 protected:
  void set_times(const std::string& rows) { texts["stop_times.txt"] = kStopTimesHeader + rows; }
  void set_shape(const std::vector<Vec2>& points) {
    texts["trips.txt"] = "route_id,service_id,trip_id,shape_id\nR,WK,T,S\n";
    std::string& shapes = texts["shapes.txt"] = "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\n";
    for (size_t k = points.size(); k-- > 0;)
      shapes += fmt::format("S,{},{}\n", lat_lon(points[k].x, points[k].y), 5 * k);
  }
  std::string runs() const { return runs_of(read_texts(texts).timetable); }
  std::string runs_on(const char* date, int32_t last_day = 0) const {
    return runs_of(read_texts(texts, {parse_date(date), 0, last_day}).timetable);
  }
  std::string notes() const {
    std::string all;
    for (const std::string& note : read_texts(texts).notes) all += note + "\n";
    return all;
  }

  FeedTexts texts = small_feed();
};

TEST_F(SmallFeed, GivesItsLineStopsAndRun) {
  const Timetable timetable = read_texts(texts).timetable;
  EXPECT_EQ(runs_of(timetable), kSmallFeedRuns);
  EXPECT_EQ(timetable.date, "2024-03-06");
  EXPECT_EQ(timetable.stops.size(), 3U);
  const TransitLine& line = timetable.lines.at(0);
  EXPECT_EQ(fmt::format("{} {} {:06X}", name_of(line.kind), line.name, line.colour), "bus 7 00A0E0");
  const Pattern& pattern = timetable.patterns.at(0);
  EXPECT_FALSE(pattern.drawn || pattern.enters || pattern.leaves);
  EXPECT_NEAR(pattern.calls[2].shape_m, 400, 0.1);
  EXPECT_EQ(notes(), "");
}

TEST_F(SmallFeed, ExceptionsAddAndRemoveDates) {
  texts["calendar_dates.txt"] = "service_id,date,exception_type\nWK,20240306,2\nWK,20240309,1\n";
  EXPECT_EQ(runs_on("2024-03-09"), kSmallFeedRuns);
  EXPECT_EQ(runs_on("2024-03-15"), kSmallFeedRuns);
  EXPECT_TRUE(
      mentions(refusal_of([&] { runs(); }),
               "has no service on the map on Wednesday 2024-03-06; it has on 2024-03-04 to 2024-03-05, "
               "2024-03-07 to 2024-03-09, 2024-03-11 to 2024-03-15."));
  texts.erase("calendar.txt");
  EXPECT_EQ(read_texts(texts, {}).timetable.date, "2024-03-09");
}

TEST_F(SmallFeed, ALongCalendarIsNamedByItsNearestDates) {
  texts["calendar.txt"].replace(texts["calendar.txt"].find("20240315"), 8, "20301231");
  const std::string refusal = refusal_of([&] { runs_on("2025-06-01"); });
  EXPECT_TRUE(mentions(refusal, "some days from 2024-03-04 to 2030-12-31, such as"));
  EXPECT_TRUE(mentions(refusal, "2025-05-26 to 2025-05-30, 2025-06-02 to 2025-06-06"));
}

TEST_F(SmallFeed, WithNoDateTheWeekdayWithMostRunsOnTheMapIsChosen) {
  texts["trips.txt"] += "R,THU,extra,,\nR,SAT,match,,\nR,TUE,far,,\n";
  texts["calendar_dates.txt"] =
      "service_id,date,exception_type\nTHU,20240314,1\nSAT,20240309,1\nTUE,20240305,1\n";
  texts["frequencies.txt"] =
      "trip_id,start_time,end_time,headway_secs\nmatch,12:00:00,18:00:00,60\nfar,12:00:00,18:00:00,60\n";
  texts["stop_times.txt"] +=
      "extra,9:00:00,,A,1\nextra,9:02:00,,C,2\nmatch,9:00:00,,A,1\nmatch,9:02:00,,C,2\nfar,9:00:00,,W,1\nfar,"
      "9:09:00,,E,2\n";
  EXPECT_EQ(read_texts(texts, {}).timetable.date, "2024-03-14");
}

TEST_F(SmallFeed, FrequenciesRepeatATripUpToButNotAtTheirEnd) {
  set_times("T,00:00:00,00:00:20,A,1\nT,00:02:20,00:02:20,C,2\n");
  for (const char* exact : {"", "0", "1"}) {
    texts["frequencies.txt"] = fmt::format(
        "trip_id,start_time,end_time,headway_secs,exact_times\n"
        "T,01:20:00,01:21:00,900,{0}\nT,01:00:00,01:20:00,600,{0}\nT,01:00:00,01:20:00,600,{0}\n",
        exact);
    EXPECT_EQ(runs(),
              "T@01:00:00 A 3580-3600 C 3720; T@01:10:00 A 4180-4200 C 4320; T@01:20:00 A 4780-4800 C 4920");
  }
}

TEST_F(SmallFeed, TimesPastMidnightBelongToTheDayBefore) {
  for (const char* end : {"24:03:00", "00:03:00"}) {
    set_times(fmt::format("T,23:59:00,,A,1\nT,{},,C,2\n", end));
    EXPECT_EQ(runs_on("2024-03-04"), "T A 86340 C 86580");
    EXPECT_EQ(runs_on("2024-03-05", 1), "T-1d A -60 C 180; T A 86340 C 86580; T+1d A 172740 C 172980");
  }
  set_times("T,20:00:00,,A,1\nT,49:00:00,,C,2\n");
  EXPECT_EQ(runs(), "T-2d A -100800 C 3600; T-1d A -14400 C 90000; T A 72000 C 176400");
}

TEST_F(SmallFeed, StopsWithoutTimesAreTimedByDistance) {
  set_times("T,08:04:00,08:04:00,C,30\nT,,,B,20\nT,08:00:00,08:00:00,A,4\n");
  EXPECT_EQ(runs(), "T A 28800 B 28860 C 29040");
  texts["stop_times.txt"] =
      "trip_id,departure_time,stop_id,stop_sequence,shape_dist_traveled\nT,08:00:00,A,1,1.0\nT,,B,2,1.5\nT,"
      "08:04:00,C,3,2.0\n";
  EXPECT_EQ(runs(), "T A 28800 B 28920 C 29040");
  texts["stop_times.txt"].replace(texts["stop_times.txt"].find("1.5"), 3, "NaN");
  EXPECT_EQ(runs(), "T A 28800 B 28860 C 29040");
}

TEST_F(SmallFeed, WhatIsMendedOrLeftOutIsSaid) {
  set_times(
      "T,,,W,0\nT,08:00:00,,A,1\nT,08:00:00,08:00:30,A,2\nT,07:59:00,,B,3\nT,08:03:00,,gone,4\nT,08:04:00,,C,"
      "5\nghost,8:00:00,,A,1\n");
  EXPECT_EQ(runs(), "T A 28800-28830 B 28830 C 29040");
  for (const char* note : {"gives their stop no place: 1, \"gone\"", "an end has no time: 1, \"T\"",
                           "times fall", "trips.txt lacks them: 1, \"ghost\""}) {
    EXPECT_TRUE(mentions(notes(), note));
  }
}

TEST_F(SmallFeed, RouteTypesGiveAKindOrAreLeftOut) {
  const std::map<int, std::string> kinds = {{0, "tram"},    {1, "metro"},  {2, "train"},   {5, "tram"},
                                            {11, "bus"},    {12, "metro"}, {109, "train"}, {204, "bus"},
                                            {401, "metro"}, {714, "bus"},  {800, "bus"},   {900, "tram"}};
  for (const auto& [type, kind] : kinds) {
    texts["routes.txt"] = fmt::format("route_id,route_type\nR,{}\n", type);
    const TransitLine line = read_texts(texts).timetable.lines.at(0);
    EXPECT_EQ(name_of(line.kind), kind) << type;
    EXPECT_EQ(line.name, "R");
  }
  for (const int type : {4, 6, 7, 1000, 1300, 1400, 1501, 1700}) {
    texts["routes.txt"] = fmt::format("route_id,route_type\nR,{}\n", type);
    EXPECT_TRUE(mentions(refusal_of([&] { runs(); }), "routes, which are not simulated: 1, \"R\"")) << type;
  }
}

TEST_F(SmallFeed, PickupAndDropOffTypesAreKept) {
  texts["stop_times.txt"] =
      "trip_id,arrival_time,stop_id,stop_sequence,pickup_type,drop_off_type\nT,8:00:00,A,1,,1\nT,8:01:00,B,2,"
      "3,2\nT,8:04:00,C,3,1,0\n";
  const Timetable timetable = read_texts(texts).timetable;
  std::string flags;
  for (const Call& call : timetable.patterns.at(0).calls)
    flags += fmt::format("{:d}{:d} ", call.boards, call.alights);
  EXPECT_EQ(flags, "10 11 01 ");
}

TEST_F(SmallFeed, PlatformsTakeFromTheirStationItsPlaceAndItsTransfers) {
  texts["stops.txt"] = fmt::format(
      "stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station\n"
      "A,,,,0,S\nS,Central,{},1,\nB,Platform 2,{},0,S\nC,Cedar,{},,\n",
      lat_lon(-200, -8), lat_lon(-100, -8), lat_lon(200, -8));
  texts["transfers.txt"] =
      "from_stop_id,to_stop_id,transfer_type,min_transfer_time,from_trip_id\n"
      "B,A,3,,\nS,S,2,240,\nC,C,1,,\nA,C,0,,\nC,A,2,60,T\n";
  const Timetable timetable = read_texts(texts).timetable;
  EXPECT_EQ(timetable.stops[0U].name, "Central");
  EXPECT_NEAR(timetable.stops[0U].at.x, -200, 0.1);
  EXPECT_EQ(timetable.stops[0U].station, timetable.stops[1U].station);
  EXPECT_EQ(timetable.stops[2U].station, kNoIndex);
  std::string rules;
  for (const Transfer& rule : timetable.transfers) {
    rules += fmt::format("{}{}:{} ", timetable.stops[rule.from].id, timetable.stops[rule.to].id,
                         rule.forbidden ? -1 : rule.least_s);
  }
  EXPECT_EQ(rules, "AA:240 AB:240 BA:-1 BB:240 CC:0 ");
  EXPECT_TRUE(mentions(notes(), "transfers for particular routes or trips"));
}

TEST_F(SmallFeed, ATripIsClippedToTheMapAndSplitWhereItLeavesIt) {
  set_times("T,07:50:00,,W,1\nT,08:00:00,,A,2\nT,08:04:00,,C,3\nT,08:14:00,,E,4\nT,08:30:00,,B,5\n");
  const Timetable timetable = read_texts(texts).timetable;
  EXPECT_EQ(runs_of(timetable), "T A 28800 C 29040; T~2 B 30600");
  const Pattern& through = timetable.patterns.at(0);
  EXPECT_TRUE(through.enters && through.leaves);
  EXPECT_TRUE(timetable.patterns.at(1).enters && !timetable.patterns.at(1).leaves);
  // It takes 600 s for the 2 km from West, and crosses the edge in proportion.
  const double outside_m = -200 - through.shape.front().x;
  EXPECT_TRUE(outside_m > 50 && outside_m < 400) << outside_m;
  EXPECT_NEAR(through.calls[0].shape_m, outside_m, 0.1);
  EXPECT_NEAR(timetable.runs[0U].start_s, 28800 - outside_m * 0.3, 1);
  EXPECT_NEAR(timetable.runs[0U].end_s, 29040 + (through.shape.back().x - 200) * 0.3, 1);
}

TEST_F(SmallFeed, StopsLieInOrderOnAShapeThatGoesThereAndBack) {
  set_times("T,08:00:00,,A,1\nT,08:01:00,,B,2\nT,08:04:00,,C,3\nT,08:07:00,,B,4\nT,08:08:00,,A,5\n");
  set_shape({{-250, 0}, {200, 0}, {-250, 0}});
  const Pattern pattern = read_texts(texts).timetable.patterns.at(0);
  EXPECT_TRUE(pattern.drawn);
  const std::vector<float> expected_m = {0, 100, 400, 700, 800};
  for (size_t k = 0; k < expected_m.size(); ++k) EXPECT_NEAR(pattern.calls.at(k).shape_m, expected_m[k], 0.1);
}

TEST_F(SmallFeed, AShapeDrawnBackwardsIsTurnedAndOneElsewhereIsNotUsed) {
  set_shape({{200, 0}, {0, 50}, {-100, 0}, {-200, 0}});
  const Pattern turned = read_texts(texts).timetable.patterns.at(0);
  EXPECT_TRUE(turned.drawn);
  EXPECT_NEAR(turned.shape.front().x, -200, 0.1);
  set_shape({{-200, 900}, {200, 900}});
  EXPECT_FALSE(read_texts(texts).timetable.patterns.at(0).drawn);
  EXPECT_TRUE(mentions(notes(), "shape is missing or astray"));
}

TEST(SlowRealFeeds, GiveTheirKnownRuns) {
  const std::filesystem::path folder = BOULEVARD_SOURCE_DIR "/../shared/data/gtfs";
  if (!exists(folder)) GTEST_SKIP() << "there is no " << folder;
  // A grid of streets over all of São Paulo, so that nothing is clipped.
  StreetPlan plan;
  plan.projection.origin = {-46.63, -23.55};
  for (int row = -200; row <= 200; ++row) {
    plan.ways.emplace_back().nodes = {NodeId(plan.nodes.size()), NodeId(plan.nodes.size() + 1)};
    for (const double x_m : {-60'000, 60'000}) plan.nodes.push_back({{x_m, row * 300.0}});
  }
  const Timetable timetable =
      gtfs::read_gtfs(gtfs::open_source(folder / "sao-paulo.gtfs.zip"), plan, {parse_date("2020-03-04")})
          .timetable;
  EXPECT_EQ(timetable.lines.size(), 19U);
  EXPECT_EQ(timetable.patterns.size(), 36U);

  plan.projection.origin = {9.19, 45.46};
  const Timetable milan =
      gtfs::read_gtfs(gtfs::open_source(folder / "milan.gtfs.zip"), plan, {parse_date("2014-10-22")})
          .timetable;
  const auto is_of_the_day = [](const TransitRun& run) { return !run.name.ends_with("-1d"); };
  EXPECT_EQ(std::count_if(milan.runs.begin(), milan.runs.end(), is_of_the_day), 3359);
}

}  // namespace
}  // namespace boulevard
