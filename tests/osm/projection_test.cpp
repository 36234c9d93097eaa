#include "base/projection.hpp"

#include <gtest/gtest.h>

namespace boulevard {
namespace {

TEST(Projection, AgreesWithProjToAMillimetre) {
  struct Sample {
    LonLat origin;
    LonLat place;
    Vec2 by_proj;
  };
  // From pyproj, given each projection's `proj_string`.
  for (const Sample& sample : {Sample{{7.42, 43.73}, {7.45, 43.75}, {2416.2662, 2222.5808}},
                               Sample{{179.99, 68}, {-179.5, 68.3}, {21052.3299, 33548.3827}},
                               Sample{{-46.6, -23.5}, {-49.6, -20.5}, {-313046.8019, 329319.3983}}}) {
    const Projection projection = {sample.origin};
    EXPECT_LT(distance(projection.to_plane(sample.place), sample.by_proj), 1e-3);
    EXPECT_NEAR(projection.to_lon_lat(sample.by_proj).lon, sample.place.lon, 1e-8);
    EXPECT_NEAR(projection.to_lon_lat(sample.by_proj).lat, sample.place.lat, 1e-8);
  }
}

TEST(Projection, NamesItsOriginInFull) {
  const Projection projection = {{-0.10368, 51.51699}};
  EXPECT_EQ(projection.proj_string(),
            "+proj=tmerc +lat_0=51.51699 +lon_0=-0.10368 +k=1 +x_0=0 +y_0=0 +datum=WGS84 +units=m +no_defs");
}

}  // namespace
}  // namespace boulevard
