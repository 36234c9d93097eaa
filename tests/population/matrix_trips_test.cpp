#include "life/matrix_trips.hpp"

#include <set>

#include "population/cities.hpp"

namespace boulevard {
namespace {

enum TestZone : uint32_t { kWest, kEast, kFarWest, kFarEast, kFarNorthEast };

Table<ScheduledTrip> trips_of_cells(std::vector<MatrixCell> cells, double scale = 1) {
  Demand demand;
  demand.zones = {{"W", {rectangle(-1000, -1000, 0, 1000)}},
                  {"E", {rectangle(0, -1000, 1000, 1000)}},
                  {"far W", {rectangle(-9000, -500, -8000, 500)}},
                  {"far E", {{Projection().to_lon_lat({9000, 0})}}},
                  {"far NE", {rectangle(8000, 8000, 9000, 9000)}}};
  demand.matrix = std::move(cells);
  demand.scale = scale;
  Table<ScheduledTrip> trips;
  add_matrix_trips(demand, lattice_city(2, 20), Projection(), 1, "od-", trips);
  return trips;
}

TEST(MatrixTrips, RunBetweenTheirZonesInTheirPeriod) {
  const Table<ScheduledTrip> trips =
      trips_of_cells({{kWest, kEast, 300, 3600, 7200}, {kWest, kEast, 20, 0, 60, TravelMode::kWalk}});
  ASSERT_EQ(trips.size(), 320U);
  std::set<std::string> names;
  std::set<double> origins;
  for (const ScheduledTrip& trip : trips) {
    const bool drives = trip.mode == TravelMode::kCar;
    ASSERT_TRUE(trip.from.x < 0 && trip.to.x > 0);
    ASSERT_TRUE(drives ? trip.depart >= 36'000 && trip.depart < 72'000 : trip.depart < 600);
    ASSERT_EQ(trip.kind, drives ? AgentKind::kCar : AgentKind::kPerson);
    names.insert(trip.name);
    origins.insert(trip.from.x * 1e4 + trip.from.y);
  }
  EXPECT_EQ(trips[0].name, "od-W-E-1");
  EXPECT_EQ(names.size(), 320U);
  EXPECT_GT(origins.size(), 100U);
}

TEST(MatrixTrips, WithinOneZoneStillGoSomewhere) {
  for (const ScheduledTrip& trip : trips_of_cells({{kWest, kWest, 500, 0, 60}}))
    ASSERT_FALSE(trip.from == trip.to);
}

TEST(MatrixTrips, FractionsAddUpAndScaleKeepsTheSameTrips) {
  std::vector<MatrixCell> cells(1000);
  for (uint32_t k = 0; k < cells.size(); ++k) cells[k] = {kWest, kEast, 0.3, k * 60.0, k * 60.0 + 60};
  EXPECT_NEAR(trips_of_cells(cells).count(), 300, 45);
  const Table<ScheduledTrip> all = trips_of_cells({{kWest, kEast, 10, 0, 3600}});
  const Table<ScheduledTrip> half = trips_of_cells({{kWest, kEast, 10, 0, 3600}}, 0.5);
  ASSERT_EQ(half.size(), 5U);
  EXPECT_TRUE(half[4].depart == all[4].depart && half[4].to == all[4].to);
}

TEST(MatrixTrips, ZonesBeyondTheMapUseTheGatewayOnTheirSide) {
  const Table<ScheduledTrip> trips = trips_of_cells(
      {{kFarWest, kEast, 20, 0, 60}, {kFarWest, kFarEast, 20, 0, 60}, {kFarEast, kFarNorthEast, 20, 0, 60}});
  ASSERT_EQ(trips.size(), 40U) << "the last cell does not cross the map";
  uint32_t from_the_west = 0;
  for (const ScheduledTrip& trip : trips) from_the_west += trip.from == Vec2{-1000, 0} ? 1 : 0;
  EXPECT_GE(from_the_west, 36U);
  uint32_t to_the_east = 0;
  for (const ScheduledTrip& trip : trips) to_the_east += trip.to == Vec2{1000, 0} ? 1 : 0;
  EXPECT_GE(to_the_east, 16U);
}

TEST(MatrixTrips, ZonesThatArePointsShareOutThePlaces) {
  const Places places = lattice_city(2, 20);
  const auto centre = [](double x_m) { return DemandZone{"", {{Projection().to_lon_lat({x_m, 0})}}}; };
  const DemandZone antipode = {"", {{{90, 0}}}};
  const PlacedZones placed =
      place_zones({centre(-900), centre(-100), centre(5000), antipode}, places, Projection());
  EXPECT_EQ(placed.zones[0].places.size(), 100U);
  EXPECT_EQ(placed.zones[1].places.size(), 300U);
  EXPECT_TRUE(placed.zones[2].places.empty() && placed.zones[3].places.empty());
}

}  // namespace
}  // namespace boulevard
