#include <algorithm>

#include "network/places/cell_sums.hpp"
#include "network/places/floors.hpp"
#include "network/places/shapes.hpp"
#include "network/places/stages.hpp"

namespace boulevard::siting {
namespace {

constexpr double kQuarterCellM = 130;
constexpr double kLargestShedM2 = 35;
constexpr double kLargestHouseM2 = 160;
constexpr double kTenantReachM = 6;  ///< A point of interest is often put just outside its building.

/// A building while its use is being worked out.
struct Premise {
  double footprint_m2 = 0;
  double floor_m2 = 0;
  double let_m2 = 0;                       ///< Wanted by the points of interest in it.
  Business district = Business::kUnknown;  ///< Of the land-use zone that it stands in.
};

class MappedPlaces {
 public:
  MappedPlaces(const StreetPlan& plan, const Box& extent, Places& places)
      : plan_(plan), blank_(extent, kQuarterCellM), all_(places.all), finder_(plan.buildings) {}

  void run() {
    for (uint32_t k = 0; k < plan_.buildings.size(); ++k) add_building(k);
    apply_zones();
    measure_floors();
    add_amenities();
    share_floors();
  }

 private:
  void add_building(uint32_t index) {
    const Building& building = plan_.buildings[index];
    const double footprint_m2 = footprint_of(building);
    Business business = building.business;
    if (business == Business::kUnknown && footprint_m2 < kLargestShedM2) business = Business::kIdle;
    all_.push_back({inner_point(building.parts.front()), {}, index, PlaceKind::kBuilding, business});
    premises_.push_back({footprint_m2});
  }

  /// The smallest zone that a building stands in decides.
  void apply_zones() {
    const std::vector<LandZone>& zones = plan_.land.zones;
    std::vector<std::pair<double, uint32_t>> by_size;
    by_size.reserve(zones.size());
    for (uint32_t k = 0; k < zones.size(); ++k) by_size.emplace_back(area_of(zones[k].shape), k);
    std::sort(by_size.begin(), by_size.end());
    for (const auto& [area_m2, index] : by_size) {
      const LandZone& zone = zones[index];
      bool built = false;
      finder_.near(box_of(zone.shape.outer), [&](uint32_t k) {
        if (!polygon_contains(zone.shape, all_[k].at)) return;
        built = true;
        if (all_[k].business != Business::kUnknown || premises_[k].district != Business::kUnknown) return;
        premises_[k].district = zone.business;
        if (!is_home(zone.business)) all_[k].business = zone.business;
      });
      if (!built && zone.single) add_grounds(index, area_m2);
    }
  }

  void add_grounds(uint32_t index, double area_m2) {
    const LandZone& zone = plan_.land.zones[index];
    const Vec2 at = inner_point(zone.shape);
    if (const uint32_t host = finder_.nearest(at, 0); host != kNoIndex) {
      premises_[host].let_m2 += area_m2;
      return add_to(all_[host].sizes, sizes_of(zone.business, area_m2));
    }
    // Most of a sports ground is open, and most of a school's is yard.
    const double floor_m2 = area_m2 * (zone.business == Business::kVenue ? 0.05 : 0.35);
    const double most_m2 = 10 * usual_floor_m2(zone.business);
    all_.push_back({at, sizes_of(zone.business, maths::min(floor_m2, most_m2)), index, PlaceKind::kGrounds,
                    zone.business});
  }

  /// Where storeys are not mapped, they are like those nearby that are, or follow from how much of the ground
  /// is built on.
  void measure_floors() {
    constexpr double kWeightOfGuess = 4;  // In mapped neighbours.
    CellSums built = blank_;
    CellSums mapped = blank_;
    CellSums storeys = blank_;
    for (uint32_t k = 0; k < premises_.size(); ++k) {
      built.add(all_[k].at, premises_[k].footprint_m2);
      if (plan_.buildings[k].storeys == 0 || all_[k].business == Business::kIdle) continue;
      mapped.add(all_[k].at, 1);
      storeys.add(all_[k].at, maths::min<double>(plan_.buildings[k].storeys, 10));
    }
    built = built.widened();
    mapped = mapped.widened();
    storeys = storeys.widened();
    for (uint32_t k = 0; k < premises_.size(); ++k) {
      const Vec2 at = all_[k].at;
      const double by_cover = 1.3 + 10 * maths::min(built.at(at) / (9 * built.cell_m2()), 0.5);
      const double usual = (storeys.at(at) + by_cover * kWeightOfGuess) / (mapped.at(at) + kWeightOfGuess);
      premises_[k].floor_m2 = premises_[k].footprint_m2 * storeys_of(k, usual);
    }
  }

  double storeys_of(uint32_t index, double usual) const {
    const Business business = all_[index].business;
    const double footprint_m2 = premises_[index].footprint_m2;
    const double mapped = plan_.buildings[index].storeys;
    // A hall is tall and has one floor.
    if (business == Business::kIndustry || business == Business::kVenue)
      return mapped > 0 ? maths::min(mapped, 2.0) : 1.2;
    if (business == Business::kStore) return mapped > 0 ? maths::min(mapped, 4.0) : 1.2;
    if (mapped > 0) return mapped;
    if (business == Business::kHouse) return 2;
    if (business == Business::kUnknown || is_shopfront(business))
      return maths::min(usual, 1 + footprint_m2 / 60);
    return maths::max(usual, 3.0);
  }

  /// The points in a building share it, up to their usual sizes.
  void add_amenities() {
    const std::vector<Amenity>& amenities = plan_.land.amenities;
    std::vector<uint32_t> hosts(amenities.size());
    for (uint32_t k = 0; k < amenities.size(); ++k) {
      const Amenity& amenity = amenities[k];
      hosts[k] = finder_.nearest(amenity.at, kTenantReachM);
      if (hosts[k] != kNoIndex) {
        premises_[hosts[k]].let_m2 += usual_floor_m2(amenity.business);
      } else if (!repeats_its_grounds(amenity)) {
        all_.push_back({amenity.at, sizes_of(amenity.business, usual_floor_m2(amenity.business)), k,
                        PlaceKind::kAmenity, amenity.business});
      }
    }
    for (uint32_t k = 0; k < amenities.size(); ++k) {
      if (hosts[k] == kNoIndex) continue;
      const Premise& host = premises_[hosts[k]];
      const double floor_m2 = usual_floor_m2(amenities[k].business) *
                              maths::min(1.0, host.floor_m2 / maths::max(host.let_m2, 1.0));
      Premises& place = all_[hosts[k]];
      add_to(place.sizes, sizes_of(amenities[k].business, floor_m2));
      if (place.business == Business::kUnknown && floor_m2 > 0.99 * host.floor_m2)
        place.business = amenities[k].business;
    }
  }

  bool repeats_its_grounds(const Amenity& amenity) const {
    if (usual_floor_m2(amenity.business) < usual_floor_m2(Business::kNursery)) return false;
    return std::any_of(plan_.land.zones.begin(), plan_.land.zones.end(), [&](const LandZone& zone) {
      return zone.single && zone.business == amenity.business && polygon_contains(zone.shape, amenity.at);
    });
  }

  /// Gives the floor that no tenant has to the building's own business. What is still unknown is split
  /// between homes and offices as the known floor around it is.
  void share_floors() {
    constexpr double kUsualHomeShare = 0.8;
    constexpr double kHomeShareOfItsDistrict = 0.85;
    constexpr double kWeightOfUsualM2 = 25'000;
    constexpr double kFloorBehindAJobM2 = 50;
    CellSums homes = blank_;
    CellSums work = blank_;
    for (uint32_t k = 0; k < premises_.size(); ++k) {
      Premise& premise = premises_[k];
      Premises& place = all_[k];
      premise.floor_m2 = maths::max(premise.floor_m2 - premise.let_m2, 0.0);
      if (is_home(place.business) || is_home(premise.district)) homes.add(place.at, premise.floor_m2);
      if (place.business != Business::kUnknown) {
        const double own_m2 = is_shopfront(place.business)
                                  ? maths::min(premise.floor_m2, premise.footprint_m2)
                                  : premise.floor_m2;
        add_to(place.sizes, sizes_of(place.business, own_m2));
        premise.floor_m2 -= own_m2;
      }
      work.add(place.at, place.sizes.jobs * kFloorBehindAJobM2);
    }
    homes = homes.widened();
    work = work.widened();
    for (uint32_t k = 0; k < premises_.size(); ++k) {
      const Premise& premise = premises_[k];
      Premises& place = all_[k];
      const double share = (homes.at(place.at) + kUsualHomeShare * kWeightOfUsualM2) /
                           (homes.at(place.at) + work.at(place.at) + kWeightOfUsualM2);
      split_floor(premise, is_home(premise.district) ? maths::max(share, kHomeShareOfItsDistrict) : share,
                  place);
    }
  }

  static void split_floor(const Premise& premise, double home_share, Premises& place) {
    constexpr double kLargestBlockOfFlatsM2 = 1500;
    if (premise.floor_m2 <= 0) return;
    const bool house = premise.floor_m2 < 2.5 * kLargestHouseM2 && premise.footprint_m2 < kLargestHouseM2;
    // A small building is likelier a home than its neighbours, and a vast one less so.
    if (house) home_share = (1 + home_share) / 2;
    home_share *= maths::min(1.0, std::sqrt(kLargestBlockOfFlatsM2 / premise.footprint_m2));
    const Business home = house ? Business::kHouse : Business::kFlats;
    const Business rest =
        premise.floor_m2 < 2.5 * premise.footprint_m2 ? Business::kIndustry : Business::kOffice;
    add_to(place.sizes, sizes_of(home, premise.floor_m2 * home_share));
    add_to(place.sizes, sizes_of(rest, premise.floor_m2 * (1 - home_share)));
    if (place.business == Business::kUnknown) place.business = home_share >= 0.5 ? home : rest;
  }

  const StreetPlan& plan_;
  const CellSums blank_;
  Table<Premises>& all_;
  BuildingFinder finder_;
  std::vector<Premise> premises_;
};

}  // namespace

void add_mapped_places(const StreetPlan& plan, const Box& extent, Places& places) {
  MappedPlaces(plan, extent, places).run();
  places.buildings = static_cast<uint32_t>(plan.buildings.size());
}

void add_parks(const StreetPlan& plan, Places& places) {
  constexpr double kSmallestM2 = 1500;
  constexpr double kLargestM2 = 200'000;
  constexpr double kGroundPerFloor = 60;  // For drawing as many visits.
  for (uint32_t k = 0; k < plan.areas.size(); ++k) {
    const Area& area = plan.areas[k];
    // One with no name is mostly a verge or a field.
    if (area.kind == AreaKind::kWater || area.name.empty() || area.level != 0) continue;
    const double area_m2 = area_of(area.shape);
    if (area_m2 < kSmallestM2) continue;
    const PlaceSizes sizes = {.leisure_m2 =
                                  static_cast<float>(maths::min(area_m2, kLargestM2) / kGroundPerFloor)};
    places.all.push_back({inner_point(area.shape), sizes, k, PlaceKind::kPark, Business::kVenue});
  }
}

}  // namespace boulevard::siting
