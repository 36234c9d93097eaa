#include "scene/live/parked_cars.hpp"

#include <algorithm>
#include <utility>

#include "motion/traffic/driving.hpp"
#include "scene/live/gauges.hpp"

namespace boulevard::live {
namespace {

/// The page's `Flag.parked`: no lamp is lit.
constexpr Lamps kParkedLook = 128;

uint32_t spaces_in_sight(const Lot& lot) {
  return lot.kind == LotKind::kKerb ? lot.spaces.count : lot.stalls.count;
}

/// The body that it has in traffic, but no larger than its space was laid out for.
Pose parked_pose(CarId id, const Car& car, const Lot& lot, const Stall& stall, uint64_t seed) {
  const bool roomy = lot.kind == LotKind::kKerb && lot.angle_deg == 0;
  Pose pose = {AgentId(id.index), stall.centre, stall.heading, stall.z_m, 0, {}};
  Random random(seed, car.traits, purpose("driver"));
  pose.size.length_m = driving::draw_traits(car.kind, random, pose.size.width_m).length_m;
  pose.size = {std::min(pose.size.length_m, (roomy ? kLargestVan : kLargestCar).length_m),
               std::min(pose.size.width_m, kLargestCar.width_m)};
  pose.kind = car.kind == AgentKind::kCar ? AgentKind::kCar : AgentKind::kVan;
  return pose;
}

uint64_t hash_of_region(const Region& region) {
  uint64_t hash = 0;
  for (const double value : {region.box.low.x, region.box.low.y, region.box.high.x, region.box.high.y,
                             region.focus.x, region.focus.y, region.body_radius_m})
    hash = mix(hash, maths::bits_as<uint64_t>(value));
  return hash;
}

}  // namespace

std::vector<Pose> parked_poses(const Fleet& fleet, LotId id, uint64_t seed) {
  const Habitat& habitat = fleet.habitat();
  const Lot& lot = habitat.parking->lots[id];
  std::vector<Pose> poses;
  for (uint32_t k = 0; k < spaces_in_sight(lot); ++k) {
    const CarId car = fleet.parked_in(lot.spaces[k]);
    if (!car) continue;
    const Stall stall = *habitat.parking->space(*habitat.network, id, lot.spaces[k]).stall;
    poses.push_back(parked_pose(car, fleet[car], lot, stall, seed));
  }
  return poses;
}

void ParkedCars::index(const Habitat& habitat) {
  parking_ = habitat.parking;
  std::vector<Box> boxes(parking_->lots.size());
  for (const LotId id : IdRange<LotId>{0, parking_->lots.count()}) {
    const Lot& lot = parking_->lots[id];
    for (const Stall& stall : parking_->stalls[lot.stalls]) boxes[id.index].add(to_vec2(stall.centre));
    if (lot.kind == LotKind::kKerb)
      boxes[id.index] =
          box_of(to_vec2(lot.at), to_vec2(lot.at)).grown(lot.pitch_m * (lot.spaces.count / 2.0 + 1));
  }
  lots_ = BoxGrid(std::move(boxes), 100);
}

Message ParkedCars::news(const Fleet& fleet, uint64_t seed, const Region& region, Sent& sent) {
  const Habitat& habitat = fleet.habitat();
  const uint64_t asked = mix(mix(fleet.hash(), hash_of_region(region)), habitat.parking->spaces);
  if (std::exchange(sent.asked, asked) == asked) return nullptr;
  if (parking_ != habitat.parking) index(habitat);

  std::vector<std::pair<double, LotId>> near;
  lots_.near(region.box, [&](uint32_t k) {
    const double away_m = distance(to_vec2(parking_->lots[k].at), region.focus);
    if (away_m < region.body_radius_m && fleet.parked_in(LotId(k)) > 0) near.emplace_back(away_m, LotId(k));
  });
  std::sort(near.begin(), near.end());
  std::vector<Figure> figures;
  std::vector<uint32_t> looks;
  uint64_t shown = 0;
  for (const auto& [away_m, id] : near) {
    for (const Pose& pose : parked_poses(fleet, id, seed)) {
      if (figures.size() == kMostBodies) break;
      figures.push_back({pose, kParkedLook});
      looks.push_back(fleet[CarId(pose.agent.index)].number);
      shown += mix(pose.agent.index, maths::bits_as<uint64_t>(pose.centre));
    }
  }
  if (std::exchange(sent.shown, shown) == shown) return nullptr;
  return bodies_message(figures, looks, MessageKind::kParked);
}

Message parking_layer(const Fleet& fleet) {
  const Parking& parking = *fleet.habitat().parking;
  std::string bytes(parking.lots_on.size(), 0);
  for (uint32_t road = 0; road < parking.lots_on.count(); ++road) {
    double spaces = 0;
    double parked = 0;
    for (const LotId lot : parking.road_lots[parking.lots_on[road]]) {
      spaces += parking.lots[lot].spaces.count;
      parked += fleet.parked_in(lot);
    }
    if (spaces > 0) bytes[road] = layer_byte(parked / spaces);
  }
  bytes += static_cast<char>(LayerKind::kParking);
  return seal(std::move(bytes), MessageKind::kLayer);
}

}  // namespace boulevard::live
