#include "cli/program.hpp"

namespace boulevard {
namespace {

using Usage = Program;

TEST_F(Usage, EveryHelpGivesExamples) {
  for (const CommandWords& words :
       std::vector<CommandWords>{{"--help"}, {"run", "--help"}, {"inspect", "-h"}, {"route", "--help"}}) {
    const Outcome outcome = call(words);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(mentions(outcome.out, "Examples:\n  boulevard "));
  }
}

TEST_F(Usage, TheVersionIsThatOfTheSummary) {
  const std::string version = ask({"run", "map.osm", "--for", "1"})["version"];
  EXPECT_EQ(call({"--version"}).out, "boulevard " + version + "\n");
}

TEST_F(Usage, BadInputExitsTwoAndNamesTheCause) {
  folder.write("typo.toml", "format = 1\nmapp = \"x.osm\"\n");
  folder.write("page.osm", "<html><body>Too many requests</body></html>");
  const std::vector<std::pair<CommandWords, const char*>> cases = {
      {{}, "give a command"},
      {{"rnu"}, "did you mean \"run\"?"},
      {{"map.osm"}, "try boulevard run map.osm"},
      {{"run", "--trip", "rush.csv"}, "did you mean \"--trips\"?"},
      {{"run", "--duration=5"}, "did you mean \"--for\"?"},
      {{"run", "map.osm", "rush.csv"}, "\"rush.csv\" is one word too many"},
      {{"run", "rush.csv"}, "give trips after --trips"},
      {{"run", "--for"}, "--for"},
      {{"run", "--out", "--json"}, "--out needs its DIR"},
      {{"run", "--for", "soon"}, "--for \"soon\" is not a duration"},
      {{"run", "--start", "8"}, "--start \"8\" may be a clock time"},
      {{"run", "--wander", "100"}, "--wander \"100\" is not of the form CARS,PEOPLE"},
      {{"run", "--wander", "10,000"}, "looks like one number"},
      {{"run", "--wander", "2000000000,0"}, "limit of 20000000"},
      {{"run", "--threads", "-1"}, "--threads \"-1\""},
      {{"run", "--trajectories", "1"}, "--trajectories needs --out"},
      {{"run", "--trajectories", "0", "--out", "o"}, "shorter than one tick"},
      {{"run", "town:100000"}, "\"town:100000\" is not a town from 0.3 to 100 km"},
      {{"run", "typo.toml"}, "typo.toml:2: \"mapp\" is not a key here; did you mean \"map\"?"},
      {{"run", "missing.osm"}, "missing.osm"},
      {{"run", "page.osm"}, "page.osm"},
      {{"run", "map.osm", "--trips", "missing.csv"}, "missing.csv: cannot be read"},
      {{"inspect"}, "inspect needs an INPUT"},
      {{"inspect", "map.osm", "--way", "7"},
       "map.osm: has no street, footway or track in use with the way id 7"},
      {{"inspect", "map.osm", "--geojson", "map.osm"}, "is the input"},
      {{"route", "map.osm", "--mode", "car", "--from", "10,50"}, "route needs --to LON,LAT"},
  };
  for (const auto& [words, message] : cases) {
    const Outcome outcome = call(words);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(mentions(outcome.err, message));
  }
}

TEST_F(Usage, AMissingGpuIsNamedBeforeTheMapIsRead) {
  if (std::filesystem::exists("/dev/nvidiactl")) GTEST_SKIP() << "this machine has a GPU";
  const Outcome outcome = call({"run", "missing.osm", "--device", "cuda"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(outcome.err.find("has no CUDA") != std::string::npos ||
              outcome.err.find("there is no GPU") != std::string::npos)
      << outcome.err;
}

TEST_F(Usage, TheOutputFolderIsCheckedBeforeTheMapIsRead) {
  const Outcome outcome = call({"run", "missing.osm", "--out", "rush.csv/results"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(mentions(outcome.err, "rush.csv/results: cannot be used as the output folder"));
}

TEST_F(Usage, ResultsNeverReplaceAnInput) {
  folder.write("trips.csv", kCrossroadsTrips);
  folder.write("scenario.toml", "map = \"map.osm\"");
  EXPECT_TRUE(
      mentions(call({"run", "map.osm", "--trips", "trips.csv", "--out", "."}).err, "trips.csv: is an input"));
  EXPECT_TRUE(mentions(call({"run", "scenario.toml", "--out", "."}).err, "scenario.toml: is an input"));
  EXPECT_EQ(folder.read("trips.csv"), kCrossroadsTrips);
}

}  // namespace
}  // namespace boulevard
