#include "life/population/car_keeping.hpp"

#include "network/places/cell_sums.hpp"

namespace boulevard {

Table<float> car_keeping_of(const Table<Household>& households, const Opportunities& world, double scale) {
  constexpr double kCellM = 300;  // Nine of them are a neighbourhood.
  Box extent;
  for (const Vec2 at : world.positions) extent.add(at);
  siting::CellSums people(extent, kCellM);
  for (const Household& household : households)
    people.add(world.positions[household.home], household.members.count);
  people = people.widened();
  const double dense = world.rates.dense_per_km2 * scale * 9 * people.cell_m2() / 1e6;
  Table<float> keeping;
  keeping.reserve(households.size());
  for (const Household& household : households) {
    const double crowding = people.at(world.positions[household.home]) / dense;
    keeping.push_back(static_cast<float>(1 / (1 + crowding * crowding)));
  }
  return keeping;
}

}  // namespace boulevard
