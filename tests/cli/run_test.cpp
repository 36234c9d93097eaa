#include <chrono>
#include <csignal>
#include <thread>

#include "cli/program.hpp"
#include "io/files/input_file.hpp"

namespace boulevard {
namespace {

class RunCommand : public Program {
 protected:
  Json run_rush() const {
    return ask({"run", "map.osm", "--trips", "rush.csv", "--out", "out", "--trajectories", "2"});
  }

  std::map<std::string, Row> trips_by_id() const {
    std::map<std::string, Row> trips;
    for (Row& row : rows_of("out/trips.csv")) trips[row["id"]] = row;
    return trips;
  }

  std::string header_of(const std::string& name) const {
    const std::string text = folder.read(name);
    return text.substr(0, text.find('\n'));
  }
};

TEST_F(RunCommand, TheSummaryAccountsForEveryTrip) {
  const Json summary = run_rush();
  EXPECT_EQ(summary, Json::parse(folder.read("out/summary.json")));
  EXPECT_EQ(summary["trips"], Json({{"total", 4},
                                    {"arrived", 3},
                                    {"under_way", 0},
                                    {"waiting", 0},
                                    {"unroutable", 1},
                                    {"crashed", 0}}));
  EXPECT_EQ(summary["modes"]["car"]["arrived"], 2);
  EXPECT_EQ(summary["inputs"],
            Json({{"map.osm", digest_of_text(kCrossroads)}, {"rush.csv", digest_of_text(kCrossroadsTrips)}}));
  EXPECT_EQ(summary["partial"], false);
  EXPECT_EQ(summary["timing"]["device"], "cpu");
  EXPECT_NEAR(summary["timing"]["ticks"].get<double>(), 10 * summary["simulated_s"].get<double>(), 0.01);
  EXPECT_EQ(folder.list("out"),
            (std::set<std::string>{"collisions.csv", "halts.csv", "incidents.csv", "lines.csv",
                                   "near_misses.csv", "report.html", "scenario.toml", "segments.csv",
                                   "stops.csv", "streets.geojson", "summary.json", "trajectories.csv",
                                   "trips.csv", "turns.csv", "walkways.geojson"}));
}

TEST_F(RunCommand, TripsHaveTheirTimesOrTheirReason) {
  run_rush();
  EXPECT_EQ(header_of("out/trips.csv"), "id,mode,status,depart_s,arrive_s,length_m,delay_s,reason");
  auto trips = trips_by_id();
  EXPECT_EQ(trips["east"]["status"], "arrived");
  EXPECT_EQ(trips["east"]["depart_s"], "28805");
  EXPECT_GT(std::stod(trips["east"]["arrive_s"]), 28805 + 287 / 14.0);
  EXPECT_NEAR(std::stod(trips["east"]["length_m"]), 287, 15);
  EXPECT_EQ(trips["sea"]["status"], "unroutable");
  EXPECT_EQ(trips["sea"]["arrive_s"], "");
  EXPECT_NE(trips["sea"]["reason"], "");
  EXPECT_TRUE(trips.contains("'=1+1"));
}

TEST_F(RunCommand, TrajectoriesGivePlaceAndCompassHeading) {
  run_rush();
  EXPECT_EQ(header_of("out/trajectories.csv"),
            "time_s,id,agent,kind,x_m,y_m,z_m,level,heading_deg,speed_m_s,length_m,width_m,lon,lat");
  std::map<std::string, std::vector<Row>> tracks;
  double time_s = 0;
  for (Row& row : rows_of("out/trajectories.csv")) {
    EXPECT_LE(time_s, std::stod(row["time_s"]));
    time_s = std::stod(row["time_s"]);
    tracks[row["id"]].push_back(row);
  }
  std::vector<Row>& east = tracks["east"];
  ASSERT_GT(east.size(), 10U);
  EXPECT_EQ(std::stod(east[1]["time_s"]) - std::stod(east[0]["time_s"]), 2);
  EXPECT_NEAR(std::stod(east[5]["heading_deg"]), 90, 10);
  EXPECT_NEAR(std::stod(east.back()["lon"]), 10.002, 3e-4);
  EXPECT_NEAR(std::stod(east.back()["x_m"]) - std::stod(east[0]["x_m"]), 287, 25);
  EXPECT_EQ(tracks["stroll"].at(0)["kind"], "person");
  EXPECT_TRUE(tracks.contains("'=1+1"));
}

TEST_F(RunCommand, StreetFilesShareTheirSegmentIds) {
  run_rush();
  std::map<std::string, Json> segments;
  for (const char* name : {"out/streets.geojson", "out/walkways.geojson"}) {
    const Json lines = Json::parse(folder.read(name));
    for (const Json& line : lines["features"])
      EXPECT_TRUE(segments.emplace(line["properties"]["segment"], line["properties"]).second);
  }
  EXPECT_EQ(segments.at("w101n2")["name"], "=Rue \"A\\B\"\n\u00E9");
  EXPECT_EQ(segments.at("w101n2")["cars"], 1);
  for (Row& row : rows_of("out/segments.csv"))
    EXPECT_TRUE(segments.contains(row["segment"])) << row["segment"];
  std::set<std::string> turns;
  for (Row& row : rows_of("out/turns.csv")) {
    EXPECT_TRUE(segments.contains(row["from_segment"])) << row["from_segment"];
    turns.insert(row["start_s"] + " " + row["node"] + " " + row["from_segment"] + " " + row["turn"] + " " +
                 row["count"]);
  }
  EXPECT_TRUE(turns.contains("28800 1 w101n2 through 1"));
}

TEST_F(RunCommand, TheSavedScenarioRunsAgainToTheSameHash) {
  folder.write("s.toml",
               "map = \"map.osm\"\nseed = 5\n[demand]\ntrips = \"rush.csv\"\nscale = 2.5\n[traffic]\nsignals "
               "= \"fixed\"\n"
               "[[event]]\nat = [10.001, 50]\npeople = 12\nstart = \"08:00\"\nwithin = 20\nradius_m = 150\n");
  const Json first =
      ask({"run", "s.toml", "--seed", "7", "--wander", "3,4", "--for", "40.5", "--out", "a/b"});
  EXPECT_EQ(first["seed"], 7);
  EXPECT_EQ(ask({"run", "a/b/scenario.toml", "--out", "a/b", "--trajectories", "0.3", "--threads",
                 "3"})["state_hash"],
            first["state_hash"]);
  EXPECT_NE(ask({"run", "a/b/scenario.toml", "--seed", "8"})["state_hash"], first["state_hash"]);
}

TEST_F(RunCommand, WithNoDemandTheTownHasItsPopulationAndSaysSo) {
  const Outcome outcome = call({"run", "town:0.3", "--for", "5"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(mentions(outcome.err, "no demand was given, and the map is estimated to house"));
  EXPECT_TRUE(mentions(outcome.out, "\nParking: "));
  EXPECT_TRUE(mentions(outcome.out, "town:0.3, 08:00:00 to 08:00:05, seed 1"));
  EXPECT_TRUE(mentions(outcome.out, "\nCars "));
  EXPECT_TRUE(mentions(outcome.out, "\nPeople "));
}

TEST_F(RunCommand, UnfinishedAndEarlyTripsAreSaid) {
  const Outcome outcome =
      call({"run", "map.osm", "--trips", "rush.csv", "--start", "08:00:08", "--for", "10"});
  EXPECT_TRUE(mentions(outcome.err, "1 of the trips depart before the start"));
  EXPECT_TRUE(mentions(outcome.out, "Not finished: 2 under way"));
}

TEST_F(RunCommand, CtrlCKeepsTheResultsSoFarAndMarksThem) {
  const pid_t child = start({"run", "map.osm", "--wander", "5,5", "--for", "300d", "--out", "out",
                             "--trajectories", "1h", "--json"});
  // The draft of the trajectories appears once the signal is being listened for.
  const auto draft = folder.path() / ("out/.trajectories.csv." + std::to_string(child) + ".part");
  for (int tries = 0; tries < 6000 && !exists(draft); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  kill(child, SIGINT);
  const Outcome outcome = wait_for(child);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(mentions(outcome.err, "the results are partial"));
  const Json summary = Json::parse(folder.read("out/summary.json"));
  EXPECT_EQ(summary["partial"], true);
  EXPECT_EQ(folder.list("out").size(), 15U);
  EXPECT_GE(rows_of("out/trajectories.csv").size(), 10U);
  EXPECT_EQ(ask({"run", "out/scenario.toml"})["state_hash"], summary["state_hash"]);
}

TEST_F(RunCommand, ATerminalGetsAProgressBar) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  std::string name(64, '\0');
  if (terminal < 0 || unlockpt(terminal) != 0 || ptsname_r(terminal, name.data(), name.size()) != 0) {
    GTEST_SKIP() << "this system gives no pseudo-terminal";
  }
  const pid_t child = start({"run", "map.osm", "--wander", "5,5", "--for", "300d"}, name.c_str());
  std::string shown;
  for (char c = 0; shown.find("real time") == std::string::npos && read(terminal, &c, 1) == 1;) shown += c;
  kill(child, SIGINT);
  EXPECT_TRUE(mentions(wait_for(child).out, "partial"));
  close(terminal);
  EXPECT_TRUE(mentions(shown, "\r["));
  EXPECT_TRUE(mentions(shown, "x real time"));
}

}  // namespace
}  // namespace boulevard
