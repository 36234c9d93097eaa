#include "network/places/parking.hpp"

#include <algorithm>
#include <tuple>

#include "network/places/kerbs.hpp"
#include "network/places/off_street.hpp"

namespace boulevard {
namespace {

bool lies_before(const RoadSpot& a, const RoadSpot& b) {
  return std::tie(a.road.index, a.along_m) < std::tie(b.road.index, b.along_m);
}

/// Takes the spaces that would block a drive out of the rows at the kerb.
void open_drives(const Network& network, Table<Lot>& lots) {
  std::vector<RoadSpot> drives;
  for (const Lot& lot : lots)
    if (lot.kind != LotKind::kKerb) drives.push_back(lot.road);
  std::sort(drives.begin(), drives.end(), lies_before);
  const auto blocks_a_drive = [&](const Lot& row, uint32_t k) {
    const float reach_m = row.angle_deg == 0 ? 3.4F : 2.3F;
    const float along_m = row.road.along_m + row.pitch_m * static_cast<float>(k);
    auto drive = std::lower_bound(drives.begin(), drives.end(), RoadSpot{row.road.road, along_m - reach_m},
                                  lies_before);
    for (; drive != drives.end() && drive->road == row.road.road && drive->along_m < along_m + reach_m;
         ++drive)
      if (drive->left_m * row.road.left_m > 0) return true;
    return false;
  };
  Table<Lot> kept;
  for (const Lot& lot : lots) {
    if (lot.kind != LotKind::kKerb) {
      kept.push_back(lot);
      continue;
    }
    uint32_t first = 0;
    for (uint32_t k = 0; k <= lot.spaces.count; ++k) {
      if (k < lot.spaces.count && !blocks_a_drive(lot, k)) continue;
      if (k > first) kept.push_back(siting::part_of_row(network, lot, first, k - first));
      first = k + 1;
    }
  }
  lots = std::move(kept);
}

void number_lots(const Network& network, const Places& places, Parking& parking) {
  std::stable_sort(parking.lots.begin(), parking.lots.end(), [](const Lot& a, const Lot& b) {
    return bool{a.owner} != bool{b.owner} ? bool{b.owner} : lies_before(a.road, b.road);
  });
  parking.private_lot.resize(places.all.size());
  parking.lots_on.resize(network.roads.size());
  for (const LotId id : IdRange<LotId>{0, parking.lots.count()}) {
    Lot& lot = parking.lots[id];
    lot.spaces.first = parking.spaces;
    parking.spaces += lot.spaces.count;
    if (lot.owner) {
      parking.private_lot[lot.owner] = id;
      continue;
    }
    Range& on_road = parking.lots_on[lot.road.road];
    if (on_road.count++ == 0) on_road.first = parking.public_lots;
    parking.road_lots.push_back(id);
    ++parking.public_lots;
  }
}

}  // namespace

LotId Parking::lot_of(SpaceId space) const {
  const auto after = std::partition_point(lots.begin(), lots.end(),
                                          [&](const Lot& lot) { return lot.spaces.first <= space.index; });
  return LotId(static_cast<uint64_t>(after - lots.begin() - 1));
}

Space Parking::space(const Network& network, SpaceId id) const { return space(network, lot_of(id), id); }

Space Parking::space(const Network& network, LotId within, SpaceId id) const {
  const Lot& lot = lots[within];
  const uint32_t k = id.index - lot.spaces.first;
  Space found = {within, lot.road, lot.walk, std::nullopt};
  if (lot.kind == LotKind::kKerb) {
    found.road.along_m += lot.pitch_m * static_cast<float>(k);
    found.walk.along_m = maths::clamp(lot.walk.along_m + lot.walk_step_m * static_cast<float>(k), 0.0F,
                                      network.walkways[lot.walk.walkway].path.length_m);
    found.stall = siting::kerb_stall(network, lot, k);
  } else if (k < lot.stalls.count) {
    found.stall = stalls[lot.stalls.first + k];
  }
  return found;
}

Parking make_parking(const StreetPlan& plan, const Network& network, const Places& places, const Doors& doors,
                     const ParkingNeed& need, const Driver& driver) {
  Parking parking;
  const siting::City city = {plan, network, places, doors};
  const siting::WalkFinder walkways(network);
  if (!walkways.empty()) {
    const siting::Ground ground(plan, plan.buildings, network, siting::kEverySurface);
    parking.lots = siting::find_kerb_rows(plan, network, ground, walkways, driver);
    siting::add_car_parks(city, ground, walkways, parking);
  }
  siting::add_private_lots(city, need, parking);
  open_drives(network, parking.lots);
  number_lots(network, places, parking);
  return parking;
}

}  // namespace boulevard
