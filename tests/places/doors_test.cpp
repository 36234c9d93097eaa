#include "base/error.hpp"
#include "places/settled.hpp"

namespace boulevard {
namespace {

Vec2 landing_of(const Settled& city, int64_t way) {
  return to_vec2(city.doors.points[city.door_of(way).path].back());
}

TEST(Door, IsInTheWallThatFacesTheStreet) {
  const Settled city(Block().rectangle(10, {0, 15}, {20, 30}).read());
  EXPECT_LT(distance(city.doorstep_of(10), {10, 15}), 0.2);
  EXPECT_EQ(city.door_of(10).kind, DoorKind::kGuessed);
  EXPECT_NEAR(city.door_of(10).outward.y, -1, 0.01);
  EXPECT_GT(landing_of(city, 10).y, 3) << "on its own side";
  EXPECT_NEAR(city.door_of(10).length_m, 15 - landing_of(city, 10).y, 0.2);
}

TEST(Door, IsTheMappedMainEntranceEvenAtTheBack) {
  Block map;
  map.point({12, 30}, "entrance=main").point({5, 15}, "entrance=emergency");
  map.line(10, {{0, 15}, {5, 15}, {20, 15}, {20, 30}, {12, 30}, {0, 30}}, "building=yes", true);
  const Settled city(map.read());
  EXPECT_EQ(city.door_of(10).kind, DoorKind::kMapped);
  EXPECT_LT(distance(city.doorstep_of(10), {12, 30}), 0.2);
  EXPECT_NEAR(city.door_of(10).length_m, 8 + 24.5, 2.5) << "round the nearer corner";
}

TEST(Door, OfABackBuildingLeadsRoundTheFrontOne) {
  const Settled city(Block().rectangle(10, {-25, 10}, {25, 20}).rectangle(11, {-5, 26}, {5, 36}).read());
  EXPECT_GT(city.door_of(11).path.count, 2U);
  EXPECT_GT(std::fabs(landing_of(city, 11).x), 25);
}

TEST(Door, OfABuildingInAClosedYardIsItsNeighbours) {
  Block map;
  map.rectangle(10, {-30, 10}, {30, 20}).rectangle(11, {-30, 50}, {30, 60});
  map.rectangle(12, {-30, 20}, {-20, 50}).rectangle(13, {20, 20}, {30, 50}).rectangle(14, {-5, 28}, {5, 38});
  const Settled city(map.read());
  EXPECT_EQ(city.door_of(14).kind, DoorKind::kShared);
  EXPECT_EQ(city.doorstep_of(14), city.doorstep_of(10));
}

TEST(Door, IsNeverInAPartyWall) {
  Block map;
  for (int k = 0; k < 3; ++k) map.rectangle(10 + k, {6.0 * k, 8}, {6.0 * k + 6, 28});
  const Settled city(map.read());
  EXPECT_LT(distance(city.doorstep_of(11), {9, 8}), 0.2);
}

TEST(Door, DoesNotLeadOverAMotorwayToANearerSidewalk) {
  Block map;
  map.line(2, {{-200, 20}, {190, 20}}, "highway=motorway").rectangle(10, {0, 32}, {10, 42});
  map.line(3, {{200, 0}, {200, 90}, {-200, 90}}, "highway=footway");
  map.line(4, {{-200, 0}, {-200, -90}}, "highway=footway");
  const Settled city(map.read());
  EXPECT_NEAR(landing_of(city, 10).y, 90, 0.5);
}

TEST(Door, PassesOverAFootwayThatLeadsNowhereAndOneUnderground) {
  Block map;
  map.rectangle(10, {0, 25}, {10, 35}).line(2, {{-20, 38}, {30, 38}}, "highway=footway");
  map.line(3, {{-200, 0}, {-150, 22}, {100, 22}}, "highway=footway tunnel=yes layer=-1");
  map.line(4, {{200, 0}, {200, -38}}, "highway=footway");
  const Settled city(map.read());
  EXPECT_LT(landing_of(city, 10).y, 8);
}

TEST(Door, HasItsDriveOnTheSideThatCarsKeepTo) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    const Settled city(Block().rectangle(10, {0, 15}, {20, 30}).read({{}, side, 1}));
    const RoadSpot drive = city.door_of(10).drive;
    const PathSample spot =
        sample(city.network.line(city.network.roads[drive.road].path), drive.along_m, drive.left_m);
    EXPECT_NEAR(spot.direction.x, side == Side::kRight ? -1 : 1, 0.01);
    EXPECT_LT(distance(to_vec2(spot.at), {10, 9}), 1);
  }
}

TEST(Door, NeedsAWalkwayButNoRoad) {
  const Settled car_free(Block("highway=footway").rectangle(10, {0, 15}, {20, 30}).read());
  EXPECT_TRUE(car_free.door_of(10).walk.walkway);
  EXPECT_FALSE(car_free.door_of(10).drive.road);
  EXPECT_EQ(car_free.parking.spaces, 0U);
  EXPECT_THROW(Settled(Block("highway=motorway").rectangle(10, {0, 15}, {20, 30}).read()), InputError);
}

}  // namespace
}  // namespace boulevard
