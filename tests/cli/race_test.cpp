#include "cli/program.hpp"

namespace boulevard {
namespace {

using RaceCommand = Program;

TEST_F(RaceCommand, ItsReplayRunsToTheSameHashAndAnEditedOneIsCaught) {
  const Json first =
      ask({"race", "course:oval", "--laps", "2", "--headless", "--out", "out", "--trajectories", "1"});
  ASSERT_EQ(first["cars"].size(), 4U);
  EXPECT_EQ(first["cars"][3]["place"], 4);
  EXPECT_EQ(first["cars"][3]["laps"], 2);
  EXPECT_GT(first["cars"][3]["time_s"], first["cars"][0]["time_s"]);
  EXPECT_NEAR(rows_of("out/trajectories.csv").size(), 4 * first["cars"][3]["time_s"].get<double>(), 4);
  EXPECT_EQ(ask({"race", "--replay", "out/race.replay", "--headless"}), first);

  std::string text = folder.read("out/race.replay");
  folder.write("out/race.replay", text.replace(text.find("seed 1"), 6, "seed 2"));
  const Outcome edited = call({"race", "--replay", "out/race.replay", "--headless", "--out", "out"});
  EXPECT_EQ(edited.status, 1);
  EXPECT_TRUE(mentions(edited.err, first["state_hash"].get<std::string>()));
  EXPECT_EQ(folder.read("out/race.replay"), text);
}

TEST_F(RaceCommand, ARaceAndARunDoNotReplaceEachOthersResults) {
  ask({"run", "map.osm", "--trips", "rush.csv", "--for", "10s", "--trajectories", "1", "--out", "run"});
  ask({"race", "course:oval", "--laps", "1", "--headless", "--trajectories", "1", "--out", "race"});
  const std::string of_run = folder.read("run/collisions.csv");
  const std::string of_race = folder.read("race/collisions.csv");
  ASSERT_NE(of_run, of_race);

  const Outcome race = call({"race", "course:oval", "--laps", "1", "--headless", "--out", "run"});
  EXPECT_EQ(race.status, 2);
  EXPECT_TRUE(mentions(race.err, "run: holds the results of a run"));
  EXPECT_EQ(folder.read("run/collisions.csv"), of_run);

  const Outcome run = call({"run", "map.osm", "--for", "10s", "--out", "race"});
  EXPECT_EQ(run.status, 2);
  EXPECT_TRUE(mentions(run.err, "race: holds the results of a race"));
  EXPECT_EQ(folder.read("race/collisions.csv"), of_race);

  const Outcome again = call({"race", "course:oval", "--laps", "1", "--headless", "--out", "race"});
  EXPECT_EQ(again.status, 0);
  EXPECT_TRUE(mentions(again.err, "race/trajectories.csv is from an earlier run"));
}

TEST_F(RaceCommand, AMapWithNoLoopIsRacedUpAndDown) {
  const Json result = ask({"race", "map.osm", "--laps", "1", "--headless"});
  EXPECT_GT(result["lap_m"], 600);
  EXPECT_EQ(result["cars"][3]["laps"], 1);
}

TEST_F(RaceCommand, WrongUsageSaysWhatToDo) {
  const std::vector<std::pair<CommandWords, std::string>> cases = {
      {{"race", "--headless", "course:ovall"}, "did you mean \"oval\""},
      {{"race", "--headless", "--laps", "0"}, "--laps"},
      {{"race", "--headless", "--players", "1"}, "leave out --headless"},
      {{"race", "--headless", "old.replay"}, "give it after --replay"},
      {{"race", "--headless", "--replay", "rush.csv"}, "rush.csv:1: is not a replay"},
  };
  for (const auto& [words, advice] : cases) {
    const Outcome outcome = call(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(mentions(outcome.err, advice));
  }
}

TEST_F(Program, AStagedCrashIsInEveryResultAndRunsAgain) {
  folder.write("two.csv",
               "id,depart,mode,from_lon,from_lat,to_lon,to_lat\n"
               "first,08:00:00,car,10.0001,49.9985,10.0001,50.0012\n=second,08:00:04,car,10.0001,49.9985,10."
               "0001,50.0012\n");
  folder.write("crash.toml",
               "map = \"map.osm\"\nduration = \"3m\"\n[demand]\ntrips = \"two.csv\"\n"
               "[[crash]]\nat = [10.00002, 49.9993]\nstart = \"08:00\"\nclear_after = \"1m\"\n");
  const Json summary = ask({"run", "crash.toml", "--out", "out"});
  EXPECT_EQ(summary["collisions"], 1);
  EXPECT_EQ(summary["trips"]["crashed"], 2);
  EXPECT_EQ(rows_of("out/trips.csv")[0]["status"], "crashed");
  Row collision = rows_of("out/collisions.csv").at(0);
  EXPECT_EQ(collision["id"], "first");
  EXPECT_EQ(collision["other_id"], "'=second");
  EXPECT_NEAR(std::stod(collision["lat"]), 49.9993, 0.0001);
  EXPECT_GT(std::stod(collision["delta_v_m_s"]), 2.5);
  Row last = rows_of("out/incidents.csv").back();
  EXPECT_EQ(last["event"], "cleared");
  EXPECT_NEAR(std::stod(last["time_s"]), std::stod(collision["time_s"]) + 60, 0.3);
  EXPECT_EQ(ask({"run", "out/scenario.toml", "--out", "again"})["state_hash"], summary["state_hash"]);
  EXPECT_EQ(folder.read("again/incidents.csv"), folder.read("out/incidents.csv"));

  folder.write("late.toml", "extends = \"crash.toml\"\n[[crash]]\nat = [10, 50]\n");
  EXPECT_TRUE(mentions(call({"run", "late.toml"}).err, "late.toml:2: this crash has no \"start\""));
  folder.write("far.toml", "map = \"map.osm\"\n[[crash]]\nat = [10.012, 50.007]\nstart = \"08:00\"\n");
  EXPECT_TRUE(mentions(call({"run", "far.toml"}).err, "far.toml: crash 1 is at"));
}

}  // namespace
}  // namespace boulevard
