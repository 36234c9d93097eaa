#include "places/settled.hpp"
#include "plan/town.hpp"

namespace boulevard {
namespace {

/// With no private parking, whose drives would break the rows.
Settled with_no_cars(const Block& map, const OsmOptions& options = {}) {
  return Settled(map.read(options), {{}, 0, false});
}

/// North of the street, and south.
std::pair<int, int> kerb_spaces(const Settled& city) {
  std::pair<int, int> sides;
  for (const Lot& lot : city.parking.lots)
    if (lot.kind == LotKind::kKerb)
      (lot.at.y > 0 ? sides.first : sides.second) += static_cast<int>(lot.spaces.count);
  return sides;
}

std::pair<int, int> kerb_spaces(std::string_view tags) { return kerb_spaces(with_no_cars(Block(tags))); }

TEST(Kerb, IsUsualOnSideStreetsAndNotOnFastOnes) {
  const auto [north, south] = kerb_spaces("highway=residential");
  EXPECT_NEAR(north, 60, 5);
  EXPECT_NEAR(south, 60, 5);
  for (const char* tags : {"highway=primary", "highway=tertiary maxspeed=70", "highway=service",
                           "highway=residential bridge=yes"})
    EXPECT_EQ(kerb_spaces(tags), std::pair(0, 0)) << tags;
}

TEST(Kerb, FollowsTheTagsOfEachSide) {
  for (const char* tags :
       {"highway=residential parking:left=no", "highway=residential parking:lane:left=no_stopping",
        "highway=primary parking:right=lane", "highway=primary parking:right=street_side",
        "highway=primary parking:right=half_on_kerb"}) {
    const auto [north, south] = kerb_spaces(tags);
    EXPECT_EQ(north, 0) << tags;
    EXPECT_NEAR(south, 60, 5) << tags;
  }
  EXPECT_NEAR(
      kerb_spaces("highway=primary parking:right=lane parking:right:orientation=perpendicular").second, 148,
      10);
  EXPECT_NEAR(kerb_spaces("highway=primary parking:right=lane parking:right:orientation=diagonal").second,
              100, 8);
}

TEST(Kerb, CarsFaceTheWayOfTheirSide) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    const std::vector<Stall> stalls = with_no_cars(Block(), {{}, side, 1}).stalls();
    ASSERT_FALSE(stalls.empty());
    for (const Stall& stall : stalls)
      EXPECT_EQ(stall.heading.x > 0, (stall.centre.y < 0) == (side == Side::kRight));
  }
}

TEST(Kerb, HasNoBayWhereAWallLeavesNoRoom) {
  const Settled city = with_no_cars(Block().rectangle(10, {-210, 5.5}, {0, 20}));
  EXPECT_NEAR(kerb_spaces(city).first, 30, 4);
  for (const Stall& stall : city.stalls()) EXPECT_TRUE(stall.centre.y < 0 || stall.centre.x > 0);
}

TEST(Kerb, BaysMoveOnlySidewalks) {
  const Network plain = compile(generate_town(0.6));
  const Settled lived(generate_town(0.6));
  ASSERT_EQ(plain.turns.size(), lived.network.turns.size());
  ASSERT_EQ(plain.walkways.size(), lived.network.walkways.size());
  int moved = 0;
  for (uint32_t k = 0; k < plain.walkways.count(); ++k) {
    const Walkway& walkway = lived.network.walkways[k];
    EXPECT_EQ(lived.network.line(walkway.path).front().at, plain.walk_nodes[walkway.from].at);
    EXPECT_EQ(lived.network.line(walkway.path).back().at, plain.walk_nodes[walkway.to].at);
    if (walkway.path.length_m == plain.walkways[k].path.length_m) continue;
    ++moved;
    EXPECT_EQ(walkway.kind, WalkwayKind::kSidewalk);
  }
  EXPECT_GT(moved, 10);
}

TEST(Kerb, LeavesAGapAtADrive) {
  const Settled city = with_no_cars(Block().point({50, 15}, "amenity=parking parking=underground"));
  for (const Stall& stall : city.stalls())
    EXPECT_TRUE(stall.centre.y < 0 || std::fabs(to_vec2(stall.centre).x - 50) > 3.3);
}

Settled with_car_park(std::string_view tags) {
  return with_no_cars(Block("highway=primary").rectangle(10, {0, 10}, {50, 42}, tags));
}

TEST(CarPark, HoldsItsMappedCapacityOrWhatItsAreaAllows) {
  const Settled open = with_car_park("amenity=parking");
  EXPECT_NEAR(open.spaces(LotKind::kCarPark), 72, 9);
  EXPECT_EQ(open.stalls().size(), open.spaces(LotKind::kCarPark));
  EXPECT_EQ(with_car_park("amenity=parking capacity=12").stalls().size(), 12U);
  EXPECT_EQ(with_car_park("amenity=parking capacity=500").spaces(LotKind::kCarPark), 500U);
  EXPECT_EQ(with_car_park("amenity=parking capacity=lots").spaces(LotKind::kCarPark),
            open.spaces(LotKind::kCarPark));
  const Settled storeys =
      with_car_park("amenity=parking parking=multi-storey building=yes building:levels=6");
  EXPECT_NEAR(storeys.spaces(LotKind::kGarage), 1600 * 6 / 30.0, 2);
  EXPECT_TRUE(storeys.stalls().empty());
  EXPECT_EQ(with_car_park("amenity=parking access=no").parking.spaces, 0U);
}

TEST(CarPark, MappedThriceIsOneGarageThatIsEnteredWhereTheMapSays) {
  Block map("highway=primary");
  map.rectangle(10, {0, 10}, {80, 42}, "amenity=parking parking=underground capacity=300");
  map.point({40, 20}, "amenity=parking parking=underground").point({-20, 9}, "amenity=parking_entrance");
  const Settled city = with_no_cars(map);
  ASSERT_EQ(city.parking.lots.size(), 1U);
  EXPECT_EQ(city.parking.spaces, 300U);
  const RoadSpot drive = city.parking.lots[0].road;
  EXPECT_NEAR(to_vec2(sample(city.network.line(city.network.roads[drive.road].path), drive.along_m).at).x,
              -20, 1);
}

TEST(CarPark, APrivateOneBelongsToTheBuildingBesideIt) {
  Block map("highway=primary");
  map.rectangle(10, {0, 10}, {50, 42}, "amenity=parking access=private")
      .rectangle(11, {55, 10}, {80, 42}, "building=office");
  const Settled city = with_no_cars(map);
  EXPECT_EQ(city.parking.public_lots, 0U);
  ASSERT_TRUE(city.parking.private_lot[city.place_of(11)]);
  EXPECT_GT(city.stalls().size(), 50U);
}

TEST(Parking, HoldsAnyNumberOfHouseholdCars) {
  const Settled town(generate_town(0.6));
  for (const uint32_t each : {1U, 40U}) {
    ParkingNeed need;
    for (const Premises& place : town.places.all)
      need.home_cars.push_back(place.sizes.residents > 0 ? each : 0);
    const Parking parking = make_parking(town.plan, town.network, town.places, town.doors, need);
    uint32_t in_public = 0;
    for (uint32_t k = 0; k < town.places.all.count(); ++k) {
      const LotId own = parking.private_lot[k];
      in_public += need.home_cars[k] - std::min(need.home_cars[k], own ? parking.lots[own].spaces.count : 0);
    }
    EXPECT_LT(in_public, parking.lots[parking.public_lots].spaces.first) << each;
  }
}

TEST(Parking, PrivateSpacesCanBeMadeScarce) {
  const Settled town(generate_town(0.6));
  const auto private_lots = [&](double share) {
    const Parking parking =
        make_parking(town.plan, town.network, town.places, town.doors, {{}, 1, true, share});
    return static_cast<double>(parking.lots.count() - parking.public_lots);
  };
  EXPECT_NEAR(private_lots(0.5) / private_lots(1), 0.5, 0.12);
  EXPECT_EQ(private_lots(0), 0);
}

TEST(Parking, ListsEachRoadsPublicLotsInOrder) {
  const Settled town(generate_town(0.6));
  uint32_t listed = 0;
  for (uint32_t road = 0; road < town.network.roads.count(); ++road) {
    float last_m = 0;
    for (const LotId id : town.parking.road_lots[town.parking.lots_on[road]]) {
      const Lot& lot = town.parking.lots[id];
      EXPECT_TRUE(lot.road.road == RoadId(road) && !lot.owner && lot.road.along_m >= last_m);
      last_m = lot.road.along_m;
      ++listed;
    }
  }
  EXPECT_EQ(listed, town.parking.public_lots);
}

}  // namespace
}  // namespace boulevard
