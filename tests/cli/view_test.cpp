#include <csignal>
#include <thread>

#include "cli/program.hpp"

namespace boulevard {
namespace {

/// Gives the program a page of one line, whether or not it was built with the real one.
class Viewing : public Program {
 protected:
  // NOLINTBEGIN(concurrency-mt-unsafe): the tests have one thread
  void SetUp() override {
    Program::SetUp();
    setenv("BOULEVARD_PAGE",
           folder.write("page/index.html", R"(<html data-engine="server">)").parent_path().c_str(), 1);
  }
  void TearDown() override { unsetenv("BOULEVARD_PAGE"); }
  // NOLINTEND(concurrency-mt-unsafe)
};

TEST_F(Viewing, ViewGivesItsAddressAndEndsCleanlyOnASignal) {
  const pid_t child = start({"view", "map.osm", "--trips", "rush.csv", "--port", "0", "--no-open"});
  for (int tries = 0; tries < 6000 && folder.read(".out").empty(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  kill(child, SIGINT);
  const Outcome outcome = wait_for(child);
  EXPECT_TRUE(mentions(outcome.out, "http://127.0.0.1:"));
  EXPECT_EQ(outcome.status, 0);
}

TEST_F(Viewing, WithNoWebAssemblyPublishSaysWhatIsMissing) {
  const Outcome outcome = call({"publish", "--out", "site"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(mentions(outcome.err, "needs the Debian package emscripten"));
  EXPECT_FALSE(folder.list().contains("site"));
}

TEST_F(Viewing, BadInputExitsTwoAndWritesNothing) {
  folder.write("page/engine.wasm", "");
  folder.write("mine/engine.wasm", "my own");
  const std::vector<std::pair<CommandWords, const char*>> cases = {
      {{"view", "--port", "70000"}, "--port \"70000\""},
      {{"view", "missing.osm", "--port", "0"}, "missing.osm"},
      {{"view", "--trajectories", "1"}, "is not a flag of view"},
      {{"publish", "--out", "mine"}, "mine/engine.wasm was not published by Boulevard"},
      {{"publish"}, "publish needs --out DIR"},
      {{"publish", "map.osm", "--out", "rush.csv"}, "rush.csv: cannot be used as the output folder"},
      {{"publish", "map.osm", "--wander", "100000,0", "--out", "site"}, "streets hold at most"},
  };
  for (const auto& [words, message] : cases) {
    const Outcome outcome = call(words);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_TRUE(mentions(outcome.err, message));
  }
  EXPECT_FALSE(folder.list().contains("site"));
}

}  // namespace
}  // namespace boulevard
