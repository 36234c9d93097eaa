#include "cli/program.hpp"

namespace boulevard {

using SlowWalk = Program;

TEST_F(SlowWalk, ALoneWalkerGetsThroughWhereTheEdgesOfSeveralSquaresMeet) {
  const std::filesystem::path map = BOULEVARD_SOURCE_DIR "/../shared/data/maps/manhattan-lower.osm.pbf";
  if (!exists(map)) GTEST_SKIP() << "needs " << map;
  // By Bowling Green, a fence turns this one back on every third beat.
  folder.write("walk.csv",
               "id,depart,mode,from_lon,from_lat,to_lon,to_lat\n"
               "8889,08:53:37,walk,-74.007224,40.709691,-74.015999,40.704831\n");
  EXPECT_EQ(ask({"run", map.string(), "--trips", "walk.csv", "--for", "30m"})["trips"]["arrived"], 1);
}

}  // namespace boulevard
