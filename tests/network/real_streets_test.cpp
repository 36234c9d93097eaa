#include <filesystem>

#include "io/osm/read_osm.hpp"
#include "network/streets.hpp"
#include "osm/map_text.hpp"

namespace boulevard {
namespace {

TEST(RealStreetsSlow, KeepTheirContractsAndAlmostNowhereLetCarsOverlap) {
  const std::filesystem::path folder = osm::shared_data("maps");
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no maps in " << folder;
  for (const char* name : {"monaco.osm.pbf", "helsinki-centre.osm.pbf", "london-city.osm.pbf",
                           "tokyo-shibuya.osm.pbf", "scottsdale-interchange-overpass.osm.gz"}) {
    const Streets streets(read_osm(folder / name));
    std::vector<Fault> faults = structure_faults(streets);
    std::erase_if(faults, [](const Fault& fault) { return fault.cosmetic; });
    EXPECT_EQ(describe(faults), "") << name;
    faults = body_faults(streets, kLargestCar, kLargestCar);
    EXPECT_LE(faults.size(), streets.turns.size() / 500) << name << ": " << describe(faults);
  }
}

}  // namespace
}  // namespace boulevard
