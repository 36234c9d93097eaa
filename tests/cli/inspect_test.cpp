#include "cli/program.hpp"

namespace boulevard {
namespace {

using Inspect = Program;
using FindRoute = Program;

TEST_F(Inspect, CountsWhatTheMapHolds) {
  const Json found = ask({"inspect", "map.osm"});
  EXPECT_EQ(found["junctions"], 1);
  EXPECT_EQ(found["signal_junctions"], 1);
  EXPECT_EQ(found["buildings"], 1);
  EXPECT_EQ(found["driving_side"], "right");
  EXPECT_GE(found["crossings"], 4);
  EXPECT_NEAR(found["lane_km"].get<double>(), 3 * 0.4 + 2 * 0.4 + 2 * 0.07, 0.3);
  EXPECT_NEAR(found["sidewalk_km"].get<double>(), 4 * 0.4 + 2 * 0.07, 0.3);
  EXPECT_EQ(ask({"inspect", "map.osm", "--driving-side", "left"})["driving_side"], "left");
}

TEST_F(Inspect, LinksToWhatCannotBeReached) {
  const Json found = ask({"inspect", "map.osm"});
  std::map<std::string, Json> warnings;
  for (const Json& warning : found["warnings"]) warnings[warning["kind"]] = warning;
  EXPECT_EQ(warnings["street_cut_off"]["count"], 1);
  EXPECT_EQ(warnings["street_cut_off"]["examples"], Json::array({"https://www.openstreetmap.org/way/103"}));
  EXPECT_GT(found["unreachable"]["lane_km"], 0.05);
  EXPECT_GT(found["unreachable"]["walkway_km"], 0.05);
  EXPECT_TRUE(mentions(call({"inspect", "map.osm"}).out, "https://www.openstreetmap.org/way/103"));
}

TEST_F(Inspect, ShowsAWayFromLeftToRight) {
  const Json way = ask({"inspect", "map.osm", "--way", "way/101"});
  EXPECT_EQ(way["lanes"], Json({{"forward", 2}, {"backward", 1}}));
  EXPECT_EQ(way["speed_kmh"], 40.23);
  EXPECT_EQ(way["name"], "=Rue \"A\\B\"\n\u00E9");
  std::string strips;
  for (const Json& strip : way["cross_section"]) {
    strips += strip["kind"].get<std::string>() + "/" + strip["direction"].get<std::string>() + " ";
  }
  EXPECT_EQ(strips, "sidewalk/both lane/backward lane/forward lane/forward sidewalk/both ");
}

/// Twice the area, positive if the ring runs anticlockwise, as GeoJSON wants of an outer one.
double turning_of_ring(const Json& ring) {
  double sum = 0;
  for (size_t k = 1; k < ring.size(); ++k) {
    sum += (ring[k - 1][0].get<double>() - ring[k][0].get<double>()) *
           (ring[k - 1][1].get<double>() + ring[k][1].get<double>() - 100);
  }
  return sum;
}

TEST_F(Inspect, DrawsEverySurfaceAsAClosedPolygon) {
  ask({"inspect", "map.osm", "--geojson", "new/map.geojson"});
  const Json drawn = Json::parse(folder.read("new/map.geojson"));
  std::map<std::string, int> kinds;
  for (const Json& feature : drawn["features"]) {
    ++kinds[feature["properties"]["kind"]];
    const Json& geometry = feature["geometry"];
    const bool row_of_spaces =
        feature["properties"]["kind"] == "parking" && feature["properties"]["seen"] > 1;
    ASSERT_EQ(geometry["type"], row_of_spaces ? "MultiPolygon" : "Polygon");
    const Json& ring = row_of_spaces ? geometry["coordinates"][0][0] : geometry["coordinates"][0];
    EXPECT_EQ(ring.front(), ring.back());
    EXPECT_GT(turning_of_ring(ring), 0) << feature["properties"];
    EXPECT_NEAR(ring[0][0].get<double>(), 10, 0.01);
  }
  for (const char* kind : {"lane", "sidewalk", "crossing", "junction", "building", "door", "parking"})
    EXPECT_GT(kinds[kind], 0) << kind;
}

TEST_F(FindRoute, GivesTheLengthTheTimeAndALine) {
  const Json route = ask({"route", "map.osm", "--mode", "car", "--from", "9.998,50", "--to", "10.002,50"});
  EXPECT_NEAR(route["length_m"].get<double>(), 287, 5);
  EXPECT_GT(route["duration_s"], 287 / 11.2);
  EXPECT_NEAR(route["geometry"]["coordinates"].back()[0].get<double>(), 10.002, 1e-4);
  EXPECT_TRUE(
      mentions(call({"route", "map.osm", "--mode", "walk", "--from", "9.998,50", "--to", "10,50.001"}).out,
               "North Road"));
}

TEST_F(FindRoute, TakesANegativeLongitude) {
  EXPECT_GT(ask({"route", "town:0.3", "--mode", "walk", "--from", "-0.001,-0.001", "--to",
                 "0.001,0.001"})["length_m"],
            250);
}

TEST_F(FindRoute, NoticesSwappedLatitudeAndLongitude) {
  const Outcome outcome =
      call({"route", "map.osm", "--mode", "car", "--from", "50,9.998", "--to", "10.002,50"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(mentions(outcome.err, "--from has its latitude and longitude swapped"));
}

TEST_F(FindRoute, SaysWhyThereIsNone) {
  const Outcome apart =
      call({"route", "map.osm", "--mode", "car", "--from", "9.998,50", "--to", "10.0085,50.005"});
  EXPECT_EQ(apart.status, 2);
  EXPECT_TRUE(mentions(apart.err, "map.osm: "));
  EXPECT_TRUE(mentions(call({"route", "map.osm", "--mode", "car", "--from", "2,48", "--to", "10,50"}).err,
                       "--from 2,48 is off the map"));
}

}  // namespace
}  // namespace boulevard
