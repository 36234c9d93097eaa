#include "places/settled.hpp"

namespace boulevard {
namespace {

/// A ring of side streets round a crossing, with no bounds, as an extract of whole ways has.
Block ring_town() {
  Block map("highway=footway");
  map.line(2, {{-400, 0}, {-400, 400}, {0, 400}, {400, 400}, {400, 0}, {400, -400}, {0, -400}, {-400, -400}},
           "highway=residential", true);
  map.line(3, {{0, -400}, {0, 0}, {0, 400}}, "highway=secondary");
  return map;
}

Vec2 place_of(const Settled& city, const RoadSpot& spot) {
  return to_vec2(sample(city.network.line(city.network.roads[spot.road].path), spot.along_m).at);
}

TEST(Gateways, AreWhereMainRoadsEndOutsideEvenWithNoBounds) {
  Block map = ring_town();
  map.line(4, {{-900, 0}, {-400, 0}}, "highway=primary").line(5, {{400, 0}, {900, 0}}, "highway=tertiary");
  map.line(6, {{0, 0}, {100, 100}}, "highway=tertiary")
      .line(7, {{400, 400}, {600, 400}}, "highway=residential");
  const Settled city(map.read());
  std::vector<uint32_t> far;
  for (uint32_t k = 0; k < city.places.gateways.count(); ++k) {
    const Vec2 at = city.places.gateways[k].at;
    EXPECT_GT(distance(at, {100, 100}), 50) << "a dead end in the middle";
    EXPECT_GT(distance(at, {600, 400}), 50) << "a side street";
    if (std::fabs(at.x) > 890) far.push_back(k);
  }
  ASSERT_EQ(far.size(), 2U);
  EXPECT_EQ(city.places.gateways[far[0]].weight, 4 * city.places.gateways[far[1]].weight);
  const GatewayRoads& roads = city.doors.gateways[far[0]];
  EXPECT_TRUE(city.network.roads[roads.in.road].enters_map && roads.in.along_m == 0);
  EXPECT_TRUE(city.network.roads[roads.out.road].leaves_map);
  EXPECT_LT(distance(place_of(city, roads.out), {-900, 0}), 20);
}

TEST(Gateways, JoinTheHalvesOfADividedRoadThoughTheyAreCutApart) {
  Block map = ring_town();
  map.line(4, {{-1200, -15}, {-500, -15}, {-400, 0}}, "highway=trunk oneway=yes");
  map.line(5, {{-400, 0}, {-500, 15}, {-800, 15}}, "highway=trunk oneway=yes");
  map.line(6, {{400, 0}, {1200, 0}}, "highway=primary");
  const Settled city(map.read());
  int trunks = 0;
  for (uint32_t k = 0; k < city.places.gateways.count(); ++k) {
    if (city.places.gateways[k].way_class != WayClass::kTrunk) continue;
    ++trunks;
    EXPECT_LT(distance(place_of(city, city.doors.gateways[k].in), {-1200, -15}), 20);
    EXPECT_LT(distance(place_of(city, city.doors.gateways[k].out), {-800, 15}), 20);
  }
  EXPECT_EQ(trunks, 1);
}

TEST(Gateways, LeaveOutAMotorwayThatOnlyPassesBy) {
  Block map = ring_town();
  map.line(4, {{-900, 600}, {900, 600}}, "highway=motorway")
      .line(5, {{900, 620}, {-900, 620}}, "highway=motorway");
  const Places places = make_places(map.read());
  ASSERT_FALSE(places.gateways.empty());
  for (const Gateway& gateway : places.gateways) EXPECT_EQ(gateway.way_class, WayClass::kSecondary);
}

TEST(Gateways, CountForLittleIfOnlyAServiceRoadLeadsIntoTown) {
  const auto trunk_weight = [](const char* link) {
    Block map = ring_town();
    map.line(4, {{-900, 0}, {-600, 0}}, "highway=trunk").line(5, {{400, 0}, {900, 0}}, "highway=primary");
    map.line(6, {{-600, 0}, {-400, 0}}, link);
    float weight = 0;
    const Places places = make_places(map.read());
    for (const Gateway& gateway : places.gateways)
      if (gateway.at.x < -890) weight = gateway.weight;
    return weight;
  };
  EXPECT_FLOAT_EQ(trunk_weight("highway=primary"), 1.5F);
  EXPECT_FLOAT_EQ(trunk_weight("highway=service"), 0.06F);
}

TEST(Gateways, AreAtTheEdgeOfABox) {
  Block map = ring_town();
  map.line(4, {{-900, 0}, {-400, 0}}, "highway=primary").line(5, {{400, 0}, {900, 0}}, "highway=primary");
  const Places places = make_places(map.read({map.box({-600, -600}, {600, 600}), {}, 1}));
  const auto at_edge = [](const Gateway& gateway) { return std::fabs(std::fabs(gateway.at.x) - 600) < 2; };
  EXPECT_EQ(std::count_if(places.gateways.begin(), places.gateways.end(), at_edge), 2);
}

}  // namespace
}  // namespace boulevard
