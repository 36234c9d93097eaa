#include <filesystem>

#include "io/osm/read_osm.hpp"
#include "osm/map_text.hpp"
#include "walkways/checks.hpp"

namespace boulevard {
namespace {

TEST(SlowRealWalkways, AreSafeAndNearlyAllConnected) {
  const std::filesystem::path map = osm::shared_data("maps") / "tokyo-shibuya.osm.pbf";
  if (!std::filesystem::exists(map)) GTEST_SKIP() << "needs " << map;
  const Network network = compile_checked(read_osm(map));
  double all_m = 0;
  double connected_m = 0;
  for (const Walkway& walkway : network.walkways) {
    all_m += walkway.path.length_m;
    if (network.walk_nodes[walkway.from].part == 0) connected_m += walkway.path.length_m;
  }
  EXPECT_GT(connected_m, 0.99 * all_m);
}

}  // namespace
}  // namespace boulevard
