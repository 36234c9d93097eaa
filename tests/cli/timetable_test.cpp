#include "cli/program.hpp"

namespace boulevard {
namespace {

/// The crossroads, with a bus from west to east every five minutes on the weekdays of a fortnight.
class WithFeed : public Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    create_directory(folder.path() / "feed");
    folder.write("feed/stops.txt",
                 "stop_id,stop_name,stop_lat,stop_lon\nW,West,49.99995,9.9976\nE,East,49.99995,10.0024\n");
    folder.write("feed/routes.txt", "route_id,route_short_name,route_type\nR,7,3\n");
    folder.write("feed/trips.txt", "route_id,service_id,trip_id\nR,WK,T\n");
    folder.write("feed/calendar.txt",
                 "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\n"
                 "WK,1,1,1,1,1,0,0,20240304,20240315\n");
    folder.write("feed/stop_times.txt",
                 "trip_id,arrival_time,departure_time,stop_id,stop_sequence\nT,0:00:00,0:00:00,W,1\n"
                 "T,0:01:00,0:01:00,E,2\n");
    folder.write("feed/frequencies.txt",
                 "trip_id,start_time,end_time,headway_secs\nT,00:00:00,24:00:00,300\n");
    folder.write("ride.csv",
                 "id,depart,mode,from_lon,from_lat,to_lon,to_lat\n"
                 "late,23:59:00,transit,9.9976,49.9999,10.0024,49.9999\n");
  }
};

TEST_F(WithFeed, ARunReportsItsDateAndRunsAgainFromItsScenario) {
  const Outcome first =
      call({"run", "map.osm", "--gtfs", "feed/", "--trips", "ride.csv", "--out", "out", "--json"});
  EXPECT_TRUE(mentions(first.err, "Monday 2024-03-04 was chosen"));
  const Json summary = Json::parse(first.out);
  EXPECT_TRUE(summary["inputs"].contains("feed"));
  EXPECT_EQ(summary["transit"]["date"], "2024-03-04");
  EXPECT_EQ(summary["transit"]["boardings"], 1);  // On Tuesday's first bus.
  EXPECT_EQ(rows_of("out/trips.csv").at(0)["status"], "arrived");
  EXPECT_TRUE(mentions(folder.read("out/scenario.toml"), "date = \"2024-03-04\""));
  EXPECT_EQ(ask({"run", "out/scenario.toml"})["state_hash"], summary["state_hash"]);
  const Json without = ask({"run", "out/scenario.toml", "--gtfs", "none"});
  EXPECT_FALSE(without.contains("transit"));
  EXPECT_EQ(without["trips"]["unroutable"], 1);
}

TEST_F(WithFeed, ADateWithNoServiceIsRefusedWithThoseThatHaveSome) {
  folder.write("sunday.toml", "map = \"map.osm\"\ngtfs = \"feed\"\ndate = 2024-03-10\n");
  for (const char* command : {"run", "inspect"}) {
    const Outcome outcome = call({command, "sunday.toml"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(
        mentions(outcome.err, "Sunday 2024-03-10; it has on 2024-03-04 to 2024-03-08, 2024-03-11 to"));
  }
  EXPECT_EQ(ask({"inspect", "sunday.toml", "--date", "2024-03-11"})["lines"].size(), 1U);
}

TEST_F(WithFeed, ResultsNeverReplaceItsFiles) {
  rename(folder.path() / "feed/stops.txt", folder.path() / "feed/stops.csv");
  EXPECT_TRUE(
      mentions(call({"run", "map.osm", "--gtfs", "feed", "--out", "feed"}).err, "stops.csv: is an input"));
}

TEST_F(WithFeed, RouteGivesTheLegsOfAJourneyOrTheWalkThatBeatsIt) {
  const auto journey_at = [&](const char* start) {
    return ask({"route", "map.osm", "--gtfs", "feed", "--mode", "transit", "--from", "9.9976,49.9999", "--to",
                "10.0024,49.9999", "--start", start});
  };
  const Json ridden = journey_at("08:04");
  ASSERT_EQ(ridden["legs"].size(), 3U);
  EXPECT_EQ(ridden["legs"][1]["line"], "7");
  EXPECT_EQ(ridden["legs"][1]["depart_s"], 8 * 3600 + 300);
  EXPECT_NEAR(ridden["duration_s"].get<double>(), 130, 15);
  EXPECT_EQ(journey_at("08:00")["legs"].size(), 1U);
}

TEST_F(WithFeed, OnlyAGeneratedTownHasLinesOfItsOwn) {
  EXPECT_EQ(ask({"inspect", "town:0.6", "--gtfs", "town"})["lines"].size(), 2U);
  EXPECT_TRUE(ask({"run", "town:0.6", "--population", "20", "--for", "1"}).contains("transit"));
  EXPECT_FALSE(ask({"run", "town:0.6", "--wander", "5,5", "--for", "1"}).contains("transit"));
  EXPECT_TRUE(mentions(call({"run", "map.osm", "--gtfs", "town"}).err, "is not a generated town"));
  EXPECT_TRUE(
      mentions(call({"route", "map.osm", "--mode", "transit", "--from", "9.998,50", "--to", "10.002,50"}).err,
               "give --gtfs"));
}

}  // namespace
}  // namespace boulevard
