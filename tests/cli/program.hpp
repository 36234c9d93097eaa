#pragma once

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "io/text/csv_reader.hpp"
#include "support/messages.hpp"
#include "support/scratch_folder.hpp"

namespace boulevard {

using Json = nlohmann::json;
using Row = std::map<std::string, std::string>;
using CommandWords = std::vector<std::string>;

/// A signalled crossroads with arms of 200 m at 10 E, 50 N; a street apart from it; a building; a way whose
/// name would break careless output.
inline constexpr const char* kCrossroads = R"(<osm version="0.6">
<node id="1" lon="10" lat="50"><tag k="highway" v="traffic_signals"/></node>
<node id="2" lon="9.9972" lat="50"/><node id="3" lon="10.0028" lat="50"/>
<node id="4" lon="10" lat="49.9982"/><node id="5" lon="10" lat="50.0018"/>
<node id="6" lon="10.008" lat="50.005"/><node id="7" lon="10.009" lat="50.005"/>
<node id="11" lon="10.0005" lat="50.0005"/><node id="12" lon="10.0008" lat="50.0005"/>
<node id="13" lon="10.0008" lat="50.0007"/>
<way id="101"><nd ref="2"/><nd ref="1"/><nd ref="3"/><tag k="highway" v="secondary"/><tag k="lanes" v="3"/>
  <tag k="lanes:forward" v="2"/><tag k="maxspeed" v="25 mph"/><tag k="sidewalk" v="both"/>
  <tag k="name" v="=Rue &quot;A\B&quot;&#10;é"/></way>
<way id="102"><nd ref="4"/><nd ref="1"/><nd ref="5"/><tag k="highway" v="secondary"/>
  <tag k="sidewalk" v="both"/><tag k="name" v="North Road"/></way>
<way id="103"><nd ref="6"/><nd ref="7"/><tag k="highway" v="residential"/></way>
<way id="104"><nd ref="11"/><nd ref="12"/><nd ref="13"/><nd ref="11"/><tag k="building" v="house"/></way>
</osm>)";

inline constexpr const char* kCrossroadsTrips =
    "id,depart,mode,from_lon,from_lat,to_lon,to_lat\n"
    "east,08:00:05,car,9.998,50,10.002,50\n"
    "=1+1,08:00:10,car,10,49.9988,10,50.0012\n"
    "stroll,08:00:10,walk,9.9996,50.0001,10.0004,50.0001\n"
    "sea,08:00:20,car,9.998,50,11,51\n";

/// Runs the built program in a scratch folder that holds map.osm and rush.csv.
class Program : public testing::Test {
 protected:
  struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
  };

  void SetUp() override {
    folder.write("map.osm", kCrossroads);
    folder.write("rush.csv", kCrossroadsTrips);
  }

  /// `err_path` takes standard error in place of a file of the folder.
  pid_t start(CommandWords words, const char* err_path = ".err") const {
    words.insert(words.begin(), BOULEVARD_PROGRAM);
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    const pid_t child = fork();
    if (child != 0) return child;
    if (chdir(folder.path().c_str()) == 0) {
      dup2(open(".out", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
      dup2(open(err_path, O_WRONLY | O_CREAT | O_TRUNC | O_NOCTTY, 0600), STDERR_FILENO);
      execv(argv[0], argv.data());
    }
    _exit(127);
  }

  Outcome wait_for(pid_t child) const {
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, folder.read(".out"), folder.read(".err")};
  }

  Outcome call(const CommandWords& words) const { return wait_for(start(words)); }

  /// Adds --json, expects success, and gives the answer.
  Json ask(CommandWords words) const {
    words.emplace_back("--json");
    const Outcome outcome = call(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return Json::parse(outcome.out);
  }

  std::vector<Row> rows_of(const std::string& name) const {
    const std::string text = folder.read(name);
    CsvReader reader(text, ',');
    reader.next();
    const std::vector<std::string> header = reader.cells();
    std::vector<Row> rows;
    while (reader.next()) {
      EXPECT_EQ(reader.cells().size(), header.size()) << name << ":" << reader.line();
      Row& row = rows.emplace_back();
      for (size_t k = 0; k < header.size(); ++k) row[header[k]] = reader.cells().at(k);
    }
    return rows;
  }

  ScratchFolder folder;
};

}  // namespace boulevard
