#include <gtest/gtest.h>

#include "io/scenario/scenario_file.hpp"
#include "support/messages.hpp"
#include "support/scratch_folder.hpp"

namespace boulevard {
namespace {

constexpr const char* kFullScenario = R"(format = 1
map = "maps/city.osm.pbf"
bbox = [7.4, 43.72, 7.44, 43.76]
driving_side = "left"
start = "07:30"
duration = "2h"
warmup = 900
seed = 9007199254740993

[demand]
trips = "rush.csv"
scale = 1.5
wander = [100, 2000]

[traffic]
informed_share = 0.3
signals = "fixed"

[[event]]
name = "Cup \"final\""
at = [7.4155, 43.7276]
people = 10_000
start = 08:00:00
within = "5m"

[[event]]
kind = "gather"
at = [7.42, 43.73]
people = 50
start = "9:00"
radius_m = 250
group_share = "25%"
)";

class ScenarioFile : public testing::Test {
 protected:
  Scenario read(const std::string& bytes) const { return read_scenario(folder.write("s.toml", bytes)); }
  std::string refusal(const std::string& bytes) const {
    return refusal_of([&] { read(bytes); });
  }

  ScratchFolder folder;
};

TEST_F(ScenarioFile, EveryKeyReachesTheRun) {
  const Scenario scenario = read(kFullScenario);
  EXPECT_EQ(scenario.map.file, folder.path() / "maps/city.osm.pbf");
  EXPECT_EQ(scenario.map.bbox->north, 43.76);
  EXPECT_EQ(scenario.map.driving_side, Side::kLeft);
  EXPECT_EQ(scenario.trips_file, folder.path() / "rush.csv");
  const RunDefinition& run = scenario.run;
  EXPECT_EQ(run.start_s, 27000);
  EXPECT_EQ(run.duration_s, 7200);
  EXPECT_EQ(run.warmup_s, 900);
  EXPECT_EQ(run.seed, 9007199254740993U);
  EXPECT_EQ(run.demand.scale, 1.5);
  EXPECT_EQ(run.demand.wandering_people, 2000U);
  EXPECT_EQ(run.informed_share, 0.3F);
  EXPECT_TRUE(run.fixed_time_signals);
  ASSERT_EQ(run.demand.events.size(), 2U);
  EXPECT_EQ(run.demand.events[0].name, "Cup \"final\"");
  EXPECT_EQ(run.demand.events[0].people, 10000U);
  EXPECT_EQ(run.demand.events[0].start_s, 28800);
  EXPECT_EQ(run.demand.events[0].within_s, 300);
  EXPECT_FALSE(run.demand.events[1].leaving);
  EXPECT_EQ(run.demand.events[1].radius_m, 250);
  EXPECT_EQ(run.demand.events[1].group_share, 0.25);
}

TEST_F(ScenarioFile, WhatIsWrittenReadsBackFromAnotherFolder) {
  const std::string written = to_toml(read(kFullScenario), folder.path() / "out");
  EXPECT_TRUE(mentions(written, "map = \"../maps/city.osm.pbf\"\n"));
  EXPECT_TRUE(mentions(written, "informed_share = 0.3\n"));
  EXPECT_EQ(to_toml(read_scenario(folder.write("out/scenario.toml", written)), folder.path() / "out"),
            written);
}

TEST_F(ScenarioFile, UntidyFormsGiveTheCleanResult) {
  const std::string clean =
      to_toml(read("map = \"a/caf\u00E9.osm\"\ndriving_side = \"left\"\nstart = \"08:00\"\n[demand]\ntrips = "
                   "\"t.csv\"\nscale = 0.5\nwander = [1, 2]\n"),
              folder.path());
  for (const char* form : {
           "\uFEFFMap = 'a\\caf\u00E9.osm'\r\nDriving-Side = \"Left\"\r\nSTART = "
           "\"8:00\"\r\n[Demand]\r\ntrips = \" t.csv \"\r\nscale = \"0,5\"\r\nwander = \"1,2\"\r\n",
           "map = \"a/caf\xE9.osm\"\ndriving_side = \"left\"\nstart = 08:00:00\ndemand = {trips = "
           "\"./t.csv\", scale = 5e-1, wander = [1.0, \"2\"]}",
           "```toml\nmap = \"a/caf\u00E9.osm\"\ndriving_side = left\nstart = 8:00  # bare\n[demand]\ntrips = "
           "\u201Ct.csv\u201D\nscale = 0,5\nwander = 1,2\n",
       }) {
    EXPECT_EQ(to_toml(read(form), folder.path()), clean) << form;
  }
}

TEST_F(ScenarioFile, ExtendsOverridesValuesAndAddsEvents) {
  folder.write("base/base.toml", kFullScenario);
  const Scenario scenario =
      read("seed = 2\nextends = \"base/base.toml\"\n[[event]]\nat = [1, 2]\npeople = 3\nstart = \"10:00\"\n");
  EXPECT_EQ(scenario.run.seed, 2U);
  EXPECT_EQ(scenario.run.duration_s, 7200);
  EXPECT_EQ(scenario.trips_file, folder.path() / "base/rush.csv");
  EXPECT_EQ(scenario.run.demand.events.size(), 3U);
}

TEST_F(ScenarioFile, ACycleOfExtendsIsRefused) {
  folder.write("other.toml", "\nextends = \"./s.toml\"");
  EXPECT_TRUE(
      mentions(refusal("extends = \"other.toml\""), "other.toml:2: extends \"./s.toml\" makes a cycle"));
  EXPECT_TRUE(mentions(refusal("extends = \"s.toml\""), "makes a cycle"));
}

TEST_F(ScenarioFile, ARefusalNamesTheLineAndTheCause) {
  std::string deep_key = "a";
  for (int k = 0; k < 100000; ++k) deep_key += ".a";
  const std::vector<std::pair<std::string, const char*>> cases = {
      {"format = 1\nmapp = \"x.osm\"", "s.toml:2: \"mapp\" is not a key here; did you mean \"map\"?"},
      {"trips = \"x.csv\"", "did you mean \"trips\" under [demand]?"},
      {"[demand]\nseed = 2", "s.toml:2: \"seed\" is not a key here; did you mean \"seed\" at the top"},
      {"for = \"2h\"", "did you mean \"duration\"?"},
      {"[traffic]\ncolour = 1", "the keys here are informed_share, signals"},
      {"[demnad]",
       "s.toml:1: table \"demnad\" is not one of demand, population, traffic, event, crash, edit; did you "
       "mean "
       "\"demand\"?"},
      {"[traffic]\nsignals = \"fixd\"",
       "s.toml:2: signals \"fixd\" is not one of actuated, fixed; did you mean \"fixed\"?"},
      {"[traffic]\ninformed_share = 70", "is not between 0 and 1"},
      {"seed = 1\nSeed = 2", "s.toml:2: \"seed\" is given twice"},
      {"format = 2\nnew_key = 1", "s.toml:1: format 2 needs a newer Boulevard"},
      {"\n[[event]]\nat = [1, 2]\nstart = \"8:00\"", "s.toml:2: this event has no \"people\""},
      {"bbox = [1, 5, 2, 4]", "the order is west, south, east, north"},
      {"extends = \"gone.toml\"", "gone.toml: cannot be read"},
      {"seed = 1\nmap: x.osm", "s.toml:2: \"map: x.osm\" is not valid TOML; write key = value"},
      {"# nothing", "s.toml: is empty"},
      {deep_key + " = 1", "s.toml:1: is nested beyond the limit"},
      {"seed = " + std::string(100000, '['), "s.toml:1:"},
  };
  for (const auto& [bytes, message] : cases) EXPECT_TRUE(mentions(refusal(bytes), message));
}

}  // namespace
}  // namespace boulevard
