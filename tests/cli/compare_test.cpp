#include "cli/program.hpp"

namespace boulevard {
namespace {

class Compare : public Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    folder.write("base.toml", "map = \"map.osm\"\ncounts = \"counts.csv\"\n[demand]\ntrips = \"rush.csv\"\n");
    folder.write("slow.toml",
                 "extends = \"base.toml\"\n[[edit]]\nkind = \"speed_limit\"\nway = 101\nspeed_kmh = 10\n");
    folder.write("counts.csv", "name,lon,lat,bearing,period,count\n=A1,9.999,50,E,08:00-08:15,1\n");
  }
};

TEST_F(Compare, GivesEachDifferenceWithItsIntervalAndAReport) {
  const Json answer = ask({"compare", "base.toml", "slow.toml", "--seeds", "4", "--out", "study"});
  EXPECT_EQ(answer, Json::parse(folder.read("study/compare.json")));
  EXPECT_EQ(answer["format"], 1);
  EXPECT_EQ(answer["seeds"], 4);
  EXPECT_EQ(answer["trips_lost"], 0);
  const Json& cars = answer["measures"]["car.mean_trip_s"];
  EXPECT_NEAR(cars["difference"], cars["change"].get<double>() - cars["base"].get<double>(), 1e-3);
  EXPECT_GT(cars["ci95"][0], 0);
  EXPECT_EQ(cars["verdict"], "higher");
  EXPECT_EQ(answer["change"]["edits"][0]["kind"], "speed_limit");
  EXPECT_EQ(answer["base"]["counts"]["geh_under_5"], 1);
  EXPECT_NE(folder.read("study/report.html").find("<h1>What if: "), std::string::npos);
  EXPECT_EQ(rows_of("study/count_check.csv").at(0).at("name"), "'=A1");
  for (const Row& row : rows_of("study/segment_differences.csv"))
    EXPECT_FALSE(row.at("name").starts_with('='));
}

TEST_F(Compare, ARunWritesItsOwnReportAndMeasures) {
  const Json summary = ask({"run", "base.toml", "--out", "results"});
  EXPECT_EQ(summary["measures"]["car.trips"], 2);
  EXPECT_NEAR(summary["measures"]["car.mean_trip_s"], summary["modes"]["car"]["mean_trip_s"], 0.01);
  EXPECT_GT(summary["measures"]["total.co2_kg"], 0.05);
  EXPECT_EQ(rows_of("results/count_check.csv").at(0).at("modelled_per_hour"), "4");
  EXPECT_NE(folder.read("results/report.html").find("people made 3 trips"), std::string::npos);
  EXPECT_EQ(ask({"run", "results/scenario.toml"})["counts"], summary["counts"]);
}

TEST_F(Compare, RefusesBadUsageAndAFolderWhoseReportWouldBeLost) {
  const auto refusal = [&](const CommandWords& words) {
    const Outcome outcome = call(words);
    EXPECT_EQ(outcome.status, 2);
    return outcome.err;
  };
  EXPECT_TRUE(mentions(refusal({"compare", "base.toml", "--out", "study"}), "needs a CHANGE"));
  EXPECT_TRUE(mentions(refusal({"compare", "base.toml", "slow.toml"}), "needs --out DIR"));
  EXPECT_TRUE(
      mentions(refusal({"compare", "base.toml", "slow.toml", "--seeds", "1", "--out", "study"}), "--seeds"));
  ask({"run", "base.toml", "--out", "results"});
  EXPECT_TRUE(mentions(refusal({"compare", "base.toml", "slow.toml", "--out", "results"}), "would be lost"));
  ask({"compare", "base.toml", "slow.toml", "--seeds", "2", "--out", "study"});
  EXPECT_TRUE(mentions(refusal({"run", "base.toml", "--out", "study"}), "would be lost"));
}

}  // namespace
}  // namespace boulevard
